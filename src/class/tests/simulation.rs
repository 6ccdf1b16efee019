//! Many players who join, play, stall, drop and rejoin in a seeded random order.

use super::*;
use crate::scoreboard::Tally;

const PUPILS: usize = 12;
const STEPS: usize = 6_000;

const LINES: [&str; 14] = [
    "match",
    "match",
    "match",
    "match",
    "cancel",
    "challenge",
    "challenge nim",
    "7",
    "resign",
    "quit",
    "hint",
    "who",
    "1",
    "no",
];

/// What the pupils were told, which the class's own books must agree with.
#[derive(Default)]
struct Heard {
    owners: HashMap<ConnectionId, usize>,
    results: [Tally; PUPILS],
    open: [bool; PUPILS],
}

impl Heard {
    fn listen(&mut self, deliveries: &[Delivery], links: &[ConnectionId]) {
        for Delivery { link, events, .. } in deliveries {
            let (pupil, (last, before)) = (self.owners[link], events.split_last().unwrap());
            assert!(matches!(last, Event::Prompt(_) | Event::Bye(_)));
            if links[pupil] == *link {
                self.open[pupil] = matches!(last, Event::Prompt(_));
            }
            for event in before {
                assert!(!matches!(event, Event::Prompt(_) | Event::Bye(_)));
                if let Event::Over { won, .. } = event {
                    self.results[pupil].count(*won);
                }
            }
        }
    }
}

impl Room {
    pub(crate) fn ledger(&self) -> &Ledger {
        &self.class.ledger
    }

    pub(crate) fn totals(&self) -> Tally {
        self.class.shared.scoreboard.totals()
    }

    /// The teacher does something.
    fn interfere(&mut self, rng: &mut Rng) {
        let aliases = Some(rng.u8(..4) == 0);
        match rng.u8(..8) {
            0 => self.class.pause("Listen").unwrap(),
            1 => self
                .class
                .adjust(Adjustment {
                    aliases,
                    ..Adjustment::default()
                })
                .unwrap(),
            2 if !self.class.lesson.tournament.is_running() => {
                self.class.start_tournament(3.0).unwrap()
            }
            3 => {
                let id = PlayerId(rng.u32(1..=PUPILS as u32));
                self.class.set_removed(id, true).unwrap();
                self.class.set_removed(id, false).unwrap();
            }
            _ => self.class.resume(),
        }
    }

    fn act(&mut self, link: &mut ConnectionId, is_open: bool, rng: &mut Rng) {
        let line = match (rng.u8(..100), self.best_line(*link)) {
            (0..2, _) => return self.class.advance(Duration::from_secs(rng.u64(..25))),
            (2..10, _) => return self.class.advance(Duration::from_millis(300)),
            (10..12, _) => return self.drop_link(*link),
            (12, _) => return *link = self.rejoin(*link),
            (13..25, _) if !is_open => return *link = self.rejoin(*link),
            (13..17, _) => format!("match Pupil {}", rng.usize(..PUPILS)),
            (17..85, Some(best)) => best,
            (17..75, None)
                if self
                    .class
                    .roster
                    .on_link(*link)
                    .is_some_and(|id| self.class.roster[id].is_playing()) =>
            {
                return;
            }
            _ => rng.choice(LINES).unwrap().to_owned(),
        };
        self.class
            .line(*link, Command::parse(&Line::from_bytes(line.as_bytes())));
        let answers = self
            .class
            .deliveries
            .iter()
            .filter(|sent| sent.cause == Cause::Asked);
        assert_eq!(
            answers.map(|sent| sent.link).collect::<Vec<_>>(),
            is_open.then_some(*link).as_slice()
        );
    }
}

/// Plays to the end of every game, handing each step's changes to `save`. Returns the room, and
/// the results that each pupil was told.
pub(crate) fn simulate(seed: u64, mut save: impl FnMut(&Changes, Tally)) -> (Room, Vec<Tally>) {
    let (mut room, mut rng) = (Room::new(policy(), seed), Rng::with_seed(seed));
    let game = ["sticks", "candies", "nim", "marienbad"][seed as usize % 4];
    room.class.shared.set_work(game, true);
    let mut links: Vec<_> = (0..PUPILS)
        .map(|pupil| room.join(&format!("Pupil {pupil}")))
        .collect();
    let mut heard = Heard {
        open: [true; PUPILS],
        ..Heard::default()
    };
    let (mut running, mut begun, mut kept) = (Vec::new(), 0, 0);
    for step in 0..STEPS + 3 * PUPILS {
        heard.owners.extend(links.iter().copied().zip(0..));
        // At the end everybody leaves, the grace time passes, and they come back to hear of it.
        let pupil = if step < STEPS {
            rng.usize(..PUPILS)
        } else {
            step % PUPILS
        };
        match step.checked_sub(STEPS).map(|closing| closing / PUPILS) {
            None if rng.u8(..50) == 0 => room.interfere(&mut rng),
            None => room.act(&mut links[pupil], heard.open[pupil], &mut rng),
            Some(0) => {
                room.class.resume();
                room.drop_link(links[pupil]);
            }
            Some(1) => room.class.advance(policy().rejoin_grace),
            Some(_) => links[pupil] = room.rejoin(links[pupil]),
        }
        heard.owners.insert(links[pupil], pupil);
        heard.listen(&std::mem::take(&mut room.class.deliveries), &links);

        let now: Vec<_> = room
            .class
            .matches
            .values()
            .map(|bout| bout.players)
            .collect();
        begun += now
            .iter()
            .filter(|players| !running.contains(*players))
            .count();
        running = now;
        let changes = std::mem::take(&mut room.class.unsaved);
        for played in changes
            .games
            .iter()
            .filter(|played| played.computer.is_none())
        {
            assert!(played.record.winner.is_some() && played.people[0] != played.people[1]);
            kept += 1;
        }
        save(&changes, room.totals());
    }
    assert!(begun > 20, "only {begun} matches were played");
    assert_eq!(kept, begun, "every match ends exactly once");
    (room, heard.results.into())
}

#[test]
fn what_players_are_told_agrees_with_the_books() {
    for seed in 0..12 {
        let mut kept = [Tally::default(); PUPILS];
        let (room, heard) = simulate(seed, |changes, _| {
            for played in changes
                .games
                .iter()
                .filter(|played| played.record.winner.is_some())
            {
                for (id, side) in played.sides() {
                    kept[id.0 as usize - 1].count(played.record.winner == Some(side));
                }
            }
        });
        assert_eq!(heard, kept, "seed {seed}");
        let mut all = Tally::default();
        for (player, heard) in room.class.roster.iter().zip(heard) {
            let progress = room.ledger().of(player.entry.id);
            assert_eq!(
                (player.session.tally(), progress.games),
                (heard, heard),
                "seed {seed}"
            );
            all = all + heard;
        }
        assert_eq!(all, room.totals(), "seed {seed}");
    }
}
