//! Pupils who join, play, stall, drop and rejoin.

use super::books::Books;
use super::{PUPILS, Simulation};
use crate::classroom::class::{ConnectionId, Delivery, PlayerId};
use crate::classroom::protocol::{ClassCommand, ClassEvent, Welcome};
use crate::protocol::{Cause, Event, Farewell, Notice};
use crate::scoreboard::Tally;

#[rustfmt::skip]
const LINES: [&str; 37] = [
    "match", "match", "match", "match", "match", "cancel", "challenge", "challenge nim", "7",
    "resign", "quit", "hint", "who", "top", "score", "review", "1", "no", "decline", "status",
    "match", "quiz", "claim 4n+1", "claim 1 4", "try", "again", "rules 1,3 loses", "challenge own",
    "task", "task", "task", "task 2", "tasks", "match", "match", "match", "match",
];

/// What one pupil knows, which is only what they have been told.
#[derive(Default)]
pub(super) struct Pupil {
    number: usize,
    id: Option<PlayerId>,
    code: Option<String>,
    /// Those of the present run of the server, the latest last.
    connections: Vec<ConnectionId>,
    is_connected: bool,
    is_cut_off: bool,
    deliveries: usize,
    results_heard: Tally,
}

impl Pupil {
    pub(super) fn new(number: usize) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    pub(super) fn id(&self) -> Option<PlayerId> {
        self.id
    }

    pub(super) fn is_simulated(&self) -> bool {
        self.number < 2
    }

    pub(super) fn connection(&self) -> Option<ConnectionId> {
        self.connections
            .last()
            .copied()
            .filter(|_| self.is_connected)
    }

    pub(super) fn has_had(&self, connection: ConnectionId) -> bool {
        self.connections.contains(&connection)
    }

    pub(super) fn results_heard(&self) -> Tally {
        self.results_heard
    }

    pub(super) fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    pub(super) fn deliveries(&self) -> usize {
        self.deliveries
    }

    pub(super) fn hear(&mut self, delivery: &Delivery) {
        self.deliveries += 1;
        let (last, before) = delivery.events.split_last().unwrap();
        let ClassEvent::Session(last) = last else {
            panic!("{last:?} cannot end a delivery")
        };
        assert!(matches!(last, Event::Prompt(_) | Event::Bye(_)));
        if self.connections.last() == Some(&delivery.connection) {
            self.is_connected = matches!(last, Event::Prompt(_));
        }
        let is_counted = !before.iter().any(|event| {
            matches!(
                event,
                ClassEvent::Session(Event::Notice(Notice::NotCounted))
            )
        });
        for event in before {
            match event {
                ClassEvent::Session(Event::Prompt(_) | Event::Bye(_)) => {
                    panic!("{event:?} is not the last event")
                }
                ClassEvent::Session(Event::Over { won, .. }) if is_counted => {
                    self.results_heard.count(*won)
                }
                ClassEvent::Joined(Welcome {
                    code: Some(code), ..
                }) => self.code = Some(code.clone()),
                _ => {}
            }
        }
    }

    pub(super) fn take_code(&mut self, code: String) {
        self.code = Some(code);
    }

    pub(super) fn forget_name(&mut self) -> PlayerId {
        std::mem::replace(self, Self::new(self.number)).id.unwrap()
    }

    /// A pupil who was away misses the result that was being kept for them, and no other.
    pub(super) fn lose_server(&mut self, books: &Books) {
        let saved = self.id.map(|id| books.ever(id)).unwrap_or_default();
        let missed = saved - self.results_heard;
        assert_eq!(
            self.results_heard + missed,
            saved,
            "nothing is told before it is saved"
        );
        assert!(missed.won + missed.lost <= u64::from(!self.is_connected));
        self.results_heard = saved;
        self.connections.clear();
        self.is_connected = false;
        self.is_cut_off = false;
    }
}

impl Simulation {
    pub(super) fn pupil_acts(&mut self, index: usize) {
        let pupil = &self.pupils[index];
        let (Some(id), Some(connection)) = (pupil.id, pupil.connection()) else {
            if self.rng.u8(..4) == 0 {
                self.pupil_enters(index);
            }
            return;
        };
        if pupil.is_cut_off {
            if self.rng.u8(..8) == 0 {
                self.mend_network(index);
            }
            return;
        }
        let line = match (self.rng.u8(..100), self.room.best_line(connection)) {
            (0..2, _) => {
                let ways = [Farewell::EndOfInput, Farewell::Interrupted, Farewell::Idle];
                return self.room.leave(connection, self.rng.choice(ways).unwrap());
            }
            (2, _) => return self.pupil_enters(index),
            (3, _) => {
                self.pupils[index].is_cut_off = true;
                return self.room.cut(connection);
            }
            (4..8, _) => format!("match Pupil {}", self.rng.usize(..PUPILS)),
            (8..85, Some(best)) => best,
            (8..80, None) if self.room.has_game(id) => return,
            _ => self.rng.choice(LINES).unwrap().to_owned(),
        };
        self.room.type_line(connection, &line);
        let answers = self
            .room
            .sent
            .iter()
            .filter(|sent| sent.cause == Cause::Asked);
        assert_eq!(
            answers.map(|sent| sent.connection).collect::<Vec<_>>(),
            [connection],
            "{line}"
        );
    }

    /// What was sent meanwhile has been held up and not lost, so the pupil hears all of it.
    pub(super) fn mend_network(&mut self, index: usize) {
        let pupil = &mut self.pupils[index];
        if let Some(connection) = pupil
            .connection()
            .filter(|_| std::mem::take(&mut pupil.is_cut_off))
        {
            self.room.mend(connection);
        }
    }

    /// The teacher may have closed the door or removed the pupil, and then nothing happens.
    pub(super) fn pupil_enters(&mut self, index: usize) {
        let pupil = &mut self.pupils[index];
        let name = format!("Pupil {index}");
        let command = match &pupil.code {
            Some(code) => ClassCommand::Rejoin(code.clone()),
            None if pupil.is_simulated() => ClassCommand::Rehearse(name),
            None => ClassCommand::Join(name),
        };
        if let Ok(connection) = self.room.enter(command) {
            pupil.connections.push(connection);
            pupil.is_cut_off = false;
            let id = self.room.player_on(connection).unwrap();
            assert_eq!(*pupil.id.get_or_insert(id), id);
        }
    }
}
