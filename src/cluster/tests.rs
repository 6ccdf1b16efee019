//! Servers around a store in memory, on virtual time.

use std::collections::HashMap;

use super::runs::{LONGEST_SILENCE, Run};
use super::*;
use crate::scoreboard::{Scoreboard, Tally};

#[derive(Default)]
struct World {
    stored: HashMap<String, Run>,
    now: u64,
    starts: u64,
}

struct Server {
    local: Scoreboard,
    exchange: Exchange,
}

impl Server {
    fn win(&self, games: u64) {
        (0..games).for_each(|_| self.local.count_guest(true));
    }

    fn shown(&self) -> u64 {
        self.local.totals_everywhere().won
    }
}

impl World {
    /// A server on the data file of this number, which holds so many won games.
    fn start(&mut self, file: usize, won: u64) -> Server {
        self.starts += 1;
        let local = Scoreboard::default();
        local.carry_over(Tally { won, lost: 0 });
        let exchange = Exchange::new(self.starts.to_string(), DataId::of(&file.to_le_bytes()));
        Server { local, exchange }
    }

    fn round(&mut self, server: &mut Server) {
        self.now += INTERVAL.as_millis() as u64;
        let corrections = (server.exchange).compare(&self.stored, self.now, &server.local);
        self.stored.extend(corrections.write);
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
    let (mut killed, mut other) = (world.start(1, 100), world.start(2, 0));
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
    let (mut here, mut other) = (world.start(1, 0), world.start(2, 7));
    other.local.try_enter(9);
    world.settle([&mut other, &mut here]);
    here.win(1);
    here.exchange.show(LONGEST_SILENCE, &here.local);
    assert_eq!((here.shown(), here.local.online_everywhere()), (8, 0));
}

#[test]
fn games_that_a_crash_kept_out_of_the_file_survive_an_empty_store() {
    let mut world = World::default();
    let (mut killed, mut other) = (world.start(1, 100), world.start(2, 0));
    killed.win(5);
    world.settle([&mut killed, &mut other]);
    world.stored.clear();
    let mut restarted = world.start(1, 102);
    restarted.win(10);
    world.settle([&mut restarted]);
    world.settle([&mut restarted, &mut other]);
    assert_eq!((restarted.shown(), other.shown()), (115, 115));
    assert_eq!(world.stored.len(), 2);
}

#[test]
fn deleted_games_leave_the_sums_for_good() {
    let mut world = World::default();
    let (mut first, mut other) = (world.start(1, 100), world.start(2, 1));
    first.local.strike_off(Tally { won: 30, lost: 0 });
    world.settle([&mut first, &mut other]);
    let mut restarted = world.start(1, 70);
    world.settle([&mut restarted, &mut other]);
    assert_eq!((restarted.shown(), other.shown()), (71, 71));
}

#[test]
fn copies_of_one_data_file_count_its_old_games_once() {
    let mut world = World::default();
    let mut servers = [world.start(1, 100), world.start(1, 100)];
    servers[0].win(1);
    servers[1].win(2);
    world.settle(&mut servers);
    assert_eq!(servers.map(|server| server.shown()), [103, 103]);
}

#[test]
fn no_order_of_restarts_and_losses_of_the_store_miscounts() {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut world = World::default();
        let mut servers = [0, 1, 2].map(|file| world.start(file, 0));
        let (mut played, mut snapshot) = (0, HashMap::new());
        for _ in 0..300 {
            let file = rng.usize(..3);
            match rng.u8(..20) {
                0 => servers[file] = world.start(file, servers[file].local.totals().won),
                1 => world.stored.clear(),
                2 => snapshot.clone_from(&world.stored),
                3 => world.stored.clone_from(&snapshot),
                4 => world.now += 6_000,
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
