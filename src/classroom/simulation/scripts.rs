//! The loops that a pupil who cheats would run, as fast as the server answers.

use super::{PUPILS, Simulation};

const ROUNDS: usize = 20;

/// However long a script runs, no other pupil gets more deliveries from it than this.
const A_HANDFUL: usize = 8;

impl Simulation {
    pub(super) fn script_runs(&mut self) {
        let [cheat, friend] = [(); 2].map(|()| self.rng.usize(..PUPILS));
        if cheat == friend
            || [cheat, friend]
                .iter()
                .any(|&index| self.pupils[index].is_cut_off())
        {
            return;
        }
        self.note("script");
        let script = self.rng.u8(..4);
        let heard_before: Vec<_> = self.pupils.iter().map(|pupil| pupil.deliveries()).collect();
        let [invite_friend, invite_cheat] =
            [friend, cheat].map(|index| format!("match Pupil {index}"));
        for _ in 0..ROUNDS {
            let lines: &[(usize, &str)] = match script {
                0 => &[
                    (cheat, &invite_friend),
                    (friend, &invite_cheat),
                    (cheat, "yes"),
                    (friend, "no"),
                    (cheat, "a 1"),
                    (friend, "resign"),
                ],
                1 => &[(cheat, "match"), (cheat, "resign")],
                2 => &[(cheat, "rejoin"), (cheat, "drop")],
                _ => &[(cheat, "rejoin"), (cheat, &invite_friend), (cheat, "drop")],
            };
            for &(index, line) in lines {
                match (line, self.pupils[index].connection()) {
                    ("rejoin", _) => self.pupil_enters(index),
                    ("drop", Some(connection)) => self.room.hang_up(connection),
                    (_, Some(connection)) => self.room.type_line(connection, line),
                    (_, None) => {}
                }
                self.settle();
            }
        }
        let bystanders =
            (0..PUPILS).filter(|&index| index != cheat && (script != 0 || index != friend));
        for index in bystanders {
            let heard = self.pupils[index].deliveries() - heard_before[index];
            assert!(
                heard <= A_HANDFUL,
                "script {script} sent {heard} deliveries to a pupil"
            );
        }
    }
}
