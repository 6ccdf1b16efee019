//! Rules that a player or the host makes up while the server runs.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

use itertools::Itertools;

use super::{Definition, LastStick, Piles, Rules, Take, Variant};

/// Made-up games, claims and quizzes go up to this pile. Solving that far takes microseconds, so it
/// is done wherever a game is needed, and nobody waits for anybody else's rules.
pub(crate) const LARGEST_STUDIED: u32 = 200;

/// A set of rules in one number, so that it fits in an atomic. Bit `n` says
/// that `n` may be taken, and bit 0 that the last stick wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OwnRules(NonZeroU32);

impl OwnRules {
    pub(crate) const MOST_TAKEN: u32 = 20;

    /// The name of the game that a player has made up for themselves.
    pub(crate) const PLAYERS: &str = "own";
    /// The name of the game that the host has made up for everybody.
    pub(crate) const SHARED: &str = "ours";
    pub(crate) const NAMES: [&str; 2] = [Self::PLAYERS, Self::SHARED];

    /// The counts must include 1, and be at most [`MOST_TAKEN`](Self::MOST_TAKEN).
    pub(crate) fn new(
        counts: impl IntoIterator<Item = u32>,
        last_stick: LastStick,
    ) -> Option<Self> {
        let mut bits = u32::from(last_stick == LastStick::Wins);
        for count in counts {
            bits |= (1..=Self::MOST_TAKEN)
                .contains(&count)
                .then(|| 1 << count)?;
        }
        Self::from_bits(bits)
    }

    pub(super) fn of(rules: &Rules) -> Option<Self> {
        Self::new(
            rules.take().counts(rules.take().most()?),
            rules.last_stick(),
        )
    }

    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        let is_valid = bits & 0b10 != 0 && bits >> (Self::MOST_TAKEN + 1) == 0;
        NonZeroU32::new(bits).filter(|_| is_valid).map(Self)
    }

    pub(crate) fn bits(self) -> u32 {
        self.0.get()
    }

    /// The [key](Variant::key) of the game of this name with these rules.
    pub(crate) fn key(self, name: &str) -> String {
        format!("{name} {self}")
    }

    /// Solves the rules, as a game of this name on one pile.
    pub(crate) fn game(self, name: &str) -> Arc<Variant> {
        let definition = Definition {
            name: name.to_owned(),
            rules: Rules::new(self.take(), self.last_stick()),
            piles: Piles::single(21),
        };
        let solved = Variant::new(definition, LARGEST_STUDIED).expect("its piles are small");
        Arc::new(Variant {
            is_private: name == Self::PLAYERS,
            ..solved
        })
    }

    pub(crate) fn take(self) -> Take {
        Take::from_counts((1..=Self::MOST_TAKEN).filter(|count| self.bits() >> count & 1 == 1))
            .expect("it has 1")
    }

    pub(crate) fn last_stick(self) -> LastStick {
        if self.bits() & 1 == 1 {
            LastStick::Wins
        } else {
            LastStick::Loses
        }
    }
}

/// It is written as it is typed after `rules`: "1-3,5 wins".
impl fmt::Display for OwnRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs =
            self.take()
                .runs(Self::MOST_TAKEN)
                .into_iter()
                .map(|run| match run.into_inner() {
                    (only, last) if only == last => only.to_string(),
                    (first, last) => format!("{first}-{last}"),
                });
        write!(f, "{} {}", runs.format(","), self.last_stick().as_str())
    }
}
