//! A class and its data file under every kind of input in a seeded random order, with crashes and
//! restarts, checked against books that are kept apart from both.

mod books;
mod marks;
mod pupils;
mod scripts;
mod teacher;

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;

use books::Books;
use marks::FixedMarks;
use pupils::Pupil;

use crate::classroom::class::tests::{Room, policy};
use crate::classroom::class::{
    Changes, ClassId, ClassRecord, Deleted, Deletion, Input, PlayerId, Saved,
};
use crate::classroom::protocol::{ClassEvent, ClassNotice};
use crate::classroom::store::{DataLocation, Store};
use crate::scoreboard::Tally;

const PUPILS: usize = 12;
const STEPS: usize = 6_000;

struct Simulation {
    rng: Rng,
    room: Room,
    location: DataLocation,
    store: Store,
    pupils: Vec<Pupil>,
    books: Books,
    fixed: FixedMarks,
    /// The matches that were in progress after the last step.
    matches: Vec<[PlayerId; 2]>,
    /// What has happened at least once, to show that the run has tried it.
    happened: BTreeSet<String>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let location = DataLocation::Memory(fastrand::u64(..));
        let mut rng = Rng::with_seed(seed);
        let mut new_file = Store::open(&location, u64::MAX, "key").unwrap();
        if seed % 2 == 1 {
            add_class(&mut new_file);
        }
        let (store, room) = start(&location, &mut rng);
        Self {
            rng,
            room,
            location,
            store,
            pupils: (0..PUPILS).map(Pupil::new).collect(),
            books: Books::default(),
            fixed: FixedMarks::default(),
            matches: Vec::new(),
            happened: BTreeSet::new(),
        }
    }

    fn note(&mut self, what: &str) {
        self.happened.insert(what.to_owned());
    }

    fn step(&mut self) {
        match self.rng.u16(..1000) {
            0 => self.restart(),
            1 => self.crash(),
            2..25 => self.teacher_acts(),
            25..35 if self.store.is_untidy() => self.tidy(),
            35 | 36 => self.script_runs(),
            37..50 => self.pass(25_000),
            50..130 => self.pass(600),
            130 if self.rng.u8(..4) == 0 => self.pass(3 * 3_600_000),
            131..141 => self.check_finished_lessons(),
            _ => {
                let index = self.rng.usize(..PUPILS);
                self.pupil_acts(index);
            }
        }
        self.settle();
        self.check_finished_work();
    }

    fn pass(&mut self, most_ms: u64) {
        self.room
            .pass(Duration::from_millis(self.rng.u64(..most_ms)));
    }

    /// Does what the server does after a step: it saves, and then it delivers.
    fn settle(&mut self) {
        let changes = std::mem::take(&mut self.room.unsaved);
        if !changes.is_empty() {
            assert!(
                self.store
                    .save(&changes, Tally::default())
                    .unwrap()
                    .is_empty()
            );
        }
        let in_progress = self.room.matches();
        let mut ended = std::mem::replace(&mut self.matches, in_progress);
        ended.retain(|players| !self.matches.contains(players));
        for game in changes.games {
            if let [Some(one), Some(other)] = game.people {
                assert!(game.record.winner.is_some() && one != other);
                let index = ended.iter().position(|&players| players == [one, other]);
                ended.remove(index.expect("a match ends only once"));
                self.note(&format!("match of {}", game.record.game.variant().name));
            }
            if game.is_after_lesson {
                self.note("game between lessons");
            }
            self.books.add(game);
        }
        let is_void =
            |event: &ClassEvent| matches!(event, ClassEvent::Notice(ClassNotice::Void { .. }));
        for id in ended.into_iter().flatten() {
            self.note("void match");
            let mut told = self
                .room
                .sent
                .iter()
                .filter(|sent| sent.events.iter().any(is_void));
            let is_told = told.any(|sent| self.room.player_on(sent.connection) == Some(id));
            assert!(
                is_told || !self.room.is_connected(id),
                "the match of {id:?} ended without a word"
            );
        }
        for delivery in std::mem::take(&mut self.room.sent) {
            let listener = self
                .pupils
                .iter_mut()
                .find(|pupil| pupil.has_had(delivery.connection));
            listener
                .expect("it goes to a connection that exists")
                .hear(&delivery);
        }
        self.room.check_listings();
    }

    fn delete(&mut self, deletion: &Deletion) {
        self.check_finished_lessons();
        self.fixed.forget_lessons();
        let Ok(deleted) = self.store.delete(deletion) else {
            return assert!(
                matches!(deletion, Deletion::Lesson(_)),
                "only a lesson can be unknown to the store"
            );
        };
        let gone = match &deleted {
            Deleted::Players(ids) => ids.clone(),
            _ => Vec::new(),
        };
        self.fixed.forget_work(|_, id| gone.contains(&id));
        self.room.step(Input::Deleted(deleted));
        // A deleted player's last match ends in that step, and the store may pass it over.
        let changes = std::mem::take(&mut self.room.unsaved);
        let passed_over = self.store.save(&changes, Tally::default()).unwrap();
        changes
            .games
            .into_iter()
            .for_each(|game| self.books.add(game));
        self.room.step(Input::Deleted(Deleted::Games(passed_over)));
        self.matches = self.room.matches();
        self.settle();
        match deletion {
            Deletion::Lesson(id) => self.books.delete_lesson(*id),
            Deletion::Class(_) => unreachable!("only the owner deletes a class"),
            Deletion::Players(_) => {
                for pupil in self
                    .pupils
                    .iter_mut()
                    .filter(|pupil| pupil.id().is_some_and(|id| gone.contains(&id)))
                {
                    self.books
                        .delete_player(pupil.forget_name(), pupil.is_simulated());
                }
            }
        }
    }

    fn tidy(&mut self) {
        let erased = self.store.tidy().unwrap();
        if !erased.is_empty() {
            self.fixed.forget_lessons();
        }
        self.room.step(Input::Deleted(Deleted::Games(erased)));
    }

    fn restart(&mut self) {
        self.note("restart");
        let before = (self.room.lasting_facts(), self.room.tournament_left());
        self.start_again(before);
    }

    /// The server dies after some steps and before their save, so nobody has heard of them.
    fn crash(&mut self) {
        self.note("crash");
        let before = (self.room.lasting_facts(), self.room.tournament_left());
        for connection in self.pupils.iter().filter_map(Pupil::connection) {
            self.room.type_line(connection, "resign");
        }
        self.start_again(before);
    }

    fn start_again(&mut self, (facts, tournament_left): (Vec<String>, Duration)) {
        let now = self.room.now;
        (self.store, self.room) = start(&self.location, &mut self.rng);
        self.room.now = now;
        for (reloaded, live) in self.room.lasting_facts().iter().zip(&facts) {
            assert_eq!(reloaded, live);
        }
        assert_eq!(self.room.lasting_facts().len(), facts.len());
        assert!(self.room.tournament_left() - tournament_left < Duration::from_secs(5));
        self.matches.clear();
        for pupil in &mut self.pupils {
            pupil.lose_server(&self.books);
        }
    }

    /// Everybody leaves, the grace time passes, and they come back to hear how their games ended.
    fn finish(&mut self) {
        self.teacher_lets_everybody_play();
        (0..PUPILS).for_each(|index| self.mend_network(index));
        self.pupils
            .iter()
            .filter_map(Pupil::connection)
            .for_each(|connection| self.room.hang_up(connection));
        self.settle();
        self.room.step(Input::Elapsed(policy().rejoin_grace));
        self.settle();
        for index in 0..PUPILS {
            self.pupil_enters(index);
            self.settle();
        }
        while self.store.is_untidy() {
            self.tidy();
        }
        for pupil in &self.pupils {
            let id = pupil.id().unwrap();
            assert_eq!(
                pupil.results_heard(),
                self.books.ever(id),
                "{id:?} is told each result once"
            );
            assert_eq!(self.room.tally(id), self.books.tally(id), "{id:?}");
        }
        assert_eq!(self.room.totals(), self.books.totals());
        self.books.check_points();
        self.restart();
    }
}

/// A database in memory lasts while it is open, so the old store is dropped only after this.
fn start(location: &DataLocation, rng: &mut Rng) -> (Store, Room) {
    let mut store = Store::open(location, u64::MAX, "key").unwrap();
    let mut contents = store.load().unwrap();
    let (class, saved) = contents.classes.pop().unwrap();
    let room = Room::restored(&policy(), rng.u64(..), saved, class.salt, contents.totals);
    (store, room)
}

/// Makes a class after the first, which the simulation then runs in its place.
fn add_class(store: &mut Store) {
    let (first, _) = store.load().unwrap().classes.remove(0);
    let id = ClassId(3);
    let lesson = Saved::new(id).lesson;
    let mut changes = Changes::default();
    changes.classes.insert(id, ClassRecord { id, ..first });
    changes.lessons.insert(lesson.id, lesson);
    store.save(&changes, Tally::default()).unwrap();
}

#[test]
fn what_players_are_told_agrees_with_the_class_and_the_file() {
    let mut happened = BTreeSet::new();
    for seed in 0..12 {
        println!("seed {seed}");
        let mut simulation = Simulation::new(seed);
        (0..STEPS).for_each(|_| simulation.step());
        simulation.finish();
        assert!(
            simulation.books.matches() > 20,
            "only {} matches were played",
            simulation.books.matches()
        );
        happened.extend(simulation.happened);
    }
    let matches = teacher::GAMES.map(|game| format!("match of {game}"));
    let commands = <crate::classroom::class::TeacherCommand as strum::VariantNames>::VARIANTS;
    for expected in matches
        .iter()
        .map(String::as_str)
        .chain(commands.iter().copied())
        .chain([
            "crash",
            "restart",
            "void match",
            "script",
            "a mark of 0",
            "a mark above 0",
            "a finished lesson read again",
            "game between lessons",
        ])
    {
        assert!(
            happened.contains(expected),
            "the simulation never tried: {expected}"
        );
    }
}
