//! What the server has done since it started, for metrics.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use strum::VariantNames;

use super::Transport;
use crate::protocol::{Actor, Event, Farewell, Outbox, Refusal, Reply};

/// Why a whole connection is refused, as opposed to one line.
const TURNED_AWAY: [&str; 5] = [
    "server_full",
    "address_full",
    "wrong_door",
    FOREIGN_ORIGIN,
    NO_PROXY_HEADER,
];

pub(crate) const FOREIGN_ORIGIN: &str = "foreign_origin";
pub(crate) const NO_PROXY_HEADER: &str = "no_proxy_header";

#[derive(Debug, Default)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    pub(crate) fn add_one(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    pub(crate) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Traffic {
    pub(crate) opened: Counter,
    pub(crate) closed: Counter,
}

#[derive(Debug)]
pub(crate) struct Counters {
    traffic: [Traffic; 2],
    /// Every reason from the start, so that no series appears out of nowhere.
    pub(crate) refusals: Vec<(&'static str, Counter)>,
    /// By people, not by the computer.
    pub(crate) moves: Counter,
    pub(crate) storage_failures: Counter,
}

impl Counters {
    pub(super) fn new() -> Self {
        let reasons = TURNED_AWAY.iter().chain(Refusal::VARIANTS);
        Self {
            traffic: Default::default(),
            refusals: reasons
                .map(|&reason| (reason, Counter::default()))
                .collect(),
            moves: Counter::default(),
            storage_failures: Counter::default(),
        }
    }

    pub(crate) fn traffic(&self, transport: Transport) -> &Traffic {
        &self.traffic[transport as usize]
    }

    pub(crate) fn count_refusal(&self, reason: &str) {
        if let Some((_, counter)) = self.refusals.iter().find(|(known, _)| *known == reason) {
            counter.add_one();
        }
    }
}

/// A reply that counts its events as they pass, so that the pure code need not.
pub(super) struct Counted<'a>(pub(super) Reply<'a>, pub(super) &'a Counters);

impl Outbox for Counted<'_> {
    fn send(&mut self, event: Event) {
        use Farewell::{AddressFull, ServerFull, WrongDoor};
        match &event {
            Event::Moved { by: Actor::You, .. } => self.1.moves.add_one(),
            Event::Refused { refusal, .. } => self.1.count_refusal(refusal.into()),
            Event::Bye(reason @ (ServerFull | AddressFull | WrongDoor)) => {
                self.1.count_refusal(reason.into())
            }
            _ => {}
        }
        self.0.send(event);
    }
}
