//! Chooses what to type and knows what must come back.
//!
//! It restates the rules and wording of Sticks instead of sharing the server's code: a check that
//! used the same code would share its mistakes.

use std::io::Write;

use fastrand::Rng;

use crate::scoreboard::Tally;

pub(super) const START: &[u8] = b"How many sticks do you want to start with (0 to quit): ";
const REMOVE: &[u8] = b"How many sticks do you wish to remove: ";

/// One move in this many is illegal on purpose.
const ILLEGAL_ONE_IN: u32 = 50;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Right,
    Wrong,
    Incomplete,
}

/// One request and the reply that it must get.
#[derive(Debug, Default)]
pub(super) struct Exchange {
    pub(super) line: Vec<u8>,
    pub(super) expected: Vec<u8>,
    /// A refusal's first line may say anything; `expected` is what follows it.
    refused: bool,
    /// Whether the player won, if this ends a game.
    pub(super) result: Option<bool>,
}

impl Exchange {
    pub(super) fn judge(&self, mut reply: &[u8]) -> Verdict {
        if self.refused {
            match reply.windows(2).position(|pair| pair == b"\r\n") {
                Some(end) => reply = &reply[end + 2..],
                None if reply.len() > 200 || reply.ends_with(REMOVE) => return Verdict::Wrong,
                None => return Verdict::Incomplete,
            }
        }
        match self.expected.strip_prefix(reply) {
            Some([]) => Verdict::Right,
            Some(_) => Verdict::Incomplete,
            None => Verdict::Wrong,
        }
    }
}

#[derive(Debug)]
pub(super) struct Referee {
    rng: Rng,
    max_pile: u32,
    /// Zero between games.
    sticks: u32,
    exchange: Exchange,
}

impl Referee {
    pub(super) fn new(rng: Rng, max_pile: u32) -> Self {
        Self {
            rng,
            max_pile,
            sticks: 0,
            exchange: Exchange::default(),
        }
    }

    pub(super) fn in_game(&self) -> bool {
        self.sticks > 0
    }

    pub(super) fn next_exchange(&mut self) -> &Exchange {
        self.exchange.line.clear();
        self.exchange.expected.clear();
        self.exchange.refused = self.in_game() && self.rng.u32(..ILLEGAL_ONE_IN) == 0;
        self.exchange.result = None;
        let typed = if self.exchange.refused {
            self.exchange.expected.extend(REMOVE);
            self.rng.u32(self.sticks.min(3) + 1..=9)
        } else if self.in_game() {
            let count = self.rng.u32(1..=self.sticks.min(3));
            self.expect_round(count);
            count
        } else {
            self.sticks = self.rng.u32(1..=self.max_pile);
            self.expect_pile();
            self.sticks
        };
        let _ = writeln!(self.exchange.line, "{typed}");
        &self.exchange
    }

    fn expect_round(&mut self, count: u32) {
        self.sticks -= count;
        let removed = match self.sticks {
            0 => return self.expect_end(false),
            1 => 1,
            2..=5 => (self.sticks + 1) % 3 + 1,
            _ => self.sticks % 3 + 1,
        };
        self.sticks -= removed;
        let _ = write!(
            self.exchange.expected,
            "The computer removes {removed} sticks.\r\n"
        );
        if self.in_game() {
            self.expect_pile();
        } else {
            self.expect_end(true);
        }
    }

    fn expect_pile(&mut self) {
        let expected = &mut self.exchange.expected;
        (1..self.sticks).for_each(|_| expected.extend(b"| "));
        expected.extend(b"|\r\n");
        expected.extend(REMOVE);
    }

    fn expect_end(&mut self, won: bool) {
        let verdict = if won {
            b"You win!!\r\n"
        } else {
            b"You lose!\r\n"
        };
        self.exchange.expected.extend(verdict);
        self.exchange.expected.extend(START);
        self.exchange.result = Some(won);
    }
}

/// Everybody's totals, if `reply` is exactly a tally, and right about the player's `own` games.
pub(super) fn read_tally(reply: &[u8], own: Tally) -> Option<Tally> {
    let first = format!("You won {} games and lost {} games.\r\n", own.won, own.lost);
    let second = str::from_utf8(reply).ok()?.strip_prefix(&first)?;
    let (won, rest) = second.strip_prefix("All players: ")?.split_once(" won, ")?;
    let (lost, rest) = rest.split_once(" lost, ")?;
    let online: u64 = rest.strip_suffix(" online.\r\n")?.parse().ok()?;
    let (won, lost) = (won.parse().ok()?, lost.parse().ok()?);
    (online > 0).then_some(Tally { won, lost })
}
