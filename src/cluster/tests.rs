//! Servers around a store in memory, on virtual time.

use std::collections::HashMap;

use super::exchange::LONGEST_SILENCE;
use super::run::{LONGEST_HISTORY, Run, RunId};
use super::*;
use crate::scoreboard::{Counts, Scoreboard, Tally};

#[derive(Default)]
struct World {
    stored: HashMap<RunId, Run>,
    names: u64,
}

/// A data file: its runs, with its own latest one last.
type File = Vec<(String, Counts)>;

struct Server {
    history: History,
    local: Scoreboard,
    exchange: Exchange,
}

fn won(won: u64) -> Tally {
    Tally { won, lost: 0 }
}

impl Server {
    fn win(&self, games: u64) {
        (0..games).for_each(|_| self.local.count_guest(true));
    }

    fn shown(&self) -> u64 {
        self.local.totals_everywhere().won
    }

    /// A copy of its data file as it is now.
    fn file(&self) -> File {
        let (played, deleted) = (self.local.since_start(), self.local.deleted());
        let own = (self.history.current.clone(), Counts { played, deleted });
        [&self.history.earlier[..], &[own]].concat()
    }
}

impl World {
    fn name(&mut self) -> String {
        self.names += 1;
        self.names.to_string()
    }

    /// A server on a data file of its own, which holds so many won games.
    fn start(&mut self, games: u64) -> Server {
        let (played, deleted) = (won(games), won(0));
        let file = vec![(self.name(), Counts { played, deleted })];
        self.start_on(file)
    }

    fn start_on(&mut self, file: File) -> Server {
        let local = Scoreboard::default();
        local.carry_over(file.iter().map(|run| run.1).sum::<Counts>().net());
        let history = History {
            previous: file.last().unwrap().0.clone(),
            earlier: file,
            current: self.name(),
        };
        let exchange = Exchange::new(&history);
        Server {
            history,
            local,
            exchange,
        }
    }

    fn round(&mut self, server: &mut Server) {
        let corrections = server.exchange.compare(&self.stored, &server.local);
        self.stored
            .extend(corrections.write.into_iter().map(|run| (run.id, run)));
        self.stored.retain(|id, _| !corrections.remove.contains(id));
    }

    fn settle<'a>(&mut self, servers: impl IntoIterator<Item = &'a mut Server>) {
        let mut servers = Vec::from_iter(servers);
        for _ in 0..30 {
            servers.iter_mut().for_each(|server| self.round(server));
        }
    }
}

#[test]
fn a_killed_servers_games_stay_and_its_players_leave() {
    let mut world = World::default();
    let (mut killed, mut other) = (world.start(100), world.start(0));
    killed.win(5);
    killed.local.try_enter(9);
    world.settle([&mut killed, &mut other]);
    assert_eq!((other.shown(), other.local.online_everywhere()), (105, 1));
    world.settle([&mut other]);
    assert_eq!((other.shown(), other.local.online_everywhere()), (105, 0));
}

#[test]
fn while_the_store_is_away_own_games_count_and_other_players_leave() {
    let mut world = World::default();
    let (mut here, mut other) = (world.start(0), world.start(7));
    other.local.try_enter(9);
    world.settle([&mut other, &mut here]);
    here.win(1);
    here.exchange.show(LONGEST_SILENCE, &here.local);
    assert_eq!((here.shown(), here.local.online_everywhere()), (8, 0));
}

#[test]
fn deleted_games_leave_the_sums_even_if_the_store_missed_the_deletion() {
    let mut world = World::default();
    let (mut first, mut other) = (world.start(100), world.start(1));
    world.settle([&mut first, &mut other]);
    first.local.strike_off(won(30));
    let mut restarted = world.start_on(first.file());
    world.settle([&mut restarted, &mut other]);
    assert_eq!((restarted.shown(), other.shown()), (71, 71));
}

#[test]
fn a_restored_backup_takes_the_place_of_the_later_file() {
    for restarts in 0..3 {
        let mut world = World::default();
        let (mut first, mut other) = (world.start(100), world.start(60));
        first.win(20);
        let backup = first.file();
        for _ in 0..restarts {
            first = world.start_on(first.file());
        }
        first.win(40);
        first.local.strike_off(won(10));
        world.settle([&mut first, &mut other]);
        assert_eq!(other.shown(), 210);
        let snapshot = world.stored.clone();

        let mut restored = world.start_on(backup);
        world.settle([&mut restored, &mut other]);
        assert_eq!((restored.shown(), other.shown()), (180, 180));

        let mut restarted = world.start_on(restored.file());
        world.stored = snapshot;
        world.settle([&mut restarted, &mut other]);
        assert_eq!((restarted.shown(), other.shown()), (180, 180));
        assert_eq!(world.stored.len(), 2);
    }
}

#[test]
fn an_imported_files_games_count_once() {
    let mut world = World::default();
    let (mut kept, mut retired) = (world.start(150), world.start(50));
    retired.win(10);
    world.settle([&mut kept, &mut retired]);
    let mut file = kept.file();
    file.splice(1..1, retired.file());
    let mut merged = world.start_on(file);
    world.settle([&mut merged]);
    assert_eq!(merged.shown(), 210);
}

#[test]
fn clones_count_their_old_games_once_and_keep_their_own() {
    let mut world = World::default();
    let original = world.start(10);
    original.win(10);
    let clone = world.start_on(original.file());
    let mut servers = [original, clone];
    servers[0].win(5);
    servers[1].win(3);
    world.settle(&mut servers);
    assert_eq!(servers.each_ref().map(Server::shown), [28, 28]);

    // One is gone for good, and the other restarts.
    world.settle([&mut servers[1]]);
    servers[1] = world.start_on(servers[1].file());
    world.settle([&mut servers[1]]);
    assert_eq!(servers[1].shown(), 28);

    world.stored.clear();
    let mut servers = servers.map(|server| world.start_on(server.file()));
    world.settle(&mut servers);
    assert_eq!(servers.map(|server| server.shown()), [28, 28]);
}

#[test]
fn a_run_that_was_cut_off_when_its_clone_started_counts_again() {
    let mut world = World::default();
    let mut original = world.start(10);
    let mut clone = world.start_on(original.file());
    original.win(5);
    world.settle([&mut original]);
    world.settle([&mut clone]);
    world.settle([&mut original, &mut clone]);
    assert_eq!((original.shown(), clone.shown()), (15, 15));
}

#[test]
fn a_long_history_keeps_its_sum_in_a_bounded_field() {
    let mut world = World::default();
    let (played, deleted) = (won(2), won(1));
    let file = (0..3 * LONGEST_HISTORY).map(|_| (world.name(), Counts { played, deleted }));
    let file = file.collect();
    let run = Run::new(&world.start_on(file).history);
    assert_eq!(run.counts.len(), LONGEST_HISTORY + 1);
    assert_eq!(run::games([&run]).won, 3 * LONGEST_HISTORY as u64);
}

#[test]
fn a_field_that_is_edited_misnamed_or_huge_is_not_read() {
    let read = |games, edit: fn(String) -> String| {
        let run = Run::new(&World::default().start(games).history);
        let value = edit(field::encode(&run).unwrap());
        assert_eq!(field::decode(b"other", value.as_bytes()), None);
        field::decode(field::name(run.id).as_bytes(), value.as_bytes())
    };
    assert!(read(1_000_000_000_000, |value| value).is_some());
    assert_eq!(read(1_000_000_000_001, |value| value), None);
    assert_eq!(read(7, |value| value.replace(":7,", ":7000,")), None);
    assert_eq!(read(7, |_| "{}".into()), None);
}

#[test]
fn no_order_of_restarts_and_losses_of_the_store_miscounts() {
    for seed in 0..50 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut world = World::default();
        // The first two are clones.
        let first = world.start(0).file();
        let mut servers = [
            world.start_on(first.clone()),
            world.start_on(first),
            world.start(0),
        ];
        let (mut played, mut snapshot) = (0, HashMap::new());
        for _ in 0..300 {
            let file = rng.usize(..3);
            match rng.u8(..20) {
                0 => servers[file] = world.start_on(servers[file].file()),
                1 => world.stored.clear(),
                2 => snapshot.clone_from(&world.stored),
                3 => world.stored.clone_from(&snapshot),
                4 => world.settle([&mut servers[file]]),
                5..12 => {
                    servers[file].win(1);
                    played += 1;
                }
                _ => world.round(&mut servers[file]),
            }
            assert!(servers[file].shown() <= played, "seed {seed}");
        }
        world.settle(&mut servers);
        assert_eq!(servers.map(|it| it.shown()), [played; 3], "seed {seed}");
        assert_eq!(world.stored.len(), 3, "seed {seed}");
    }
}
