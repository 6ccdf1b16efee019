//! A move as players know it: by the letter of its pile.

use serde::Serialize;

use super::phrases::either;
use crate::game::{Move, Piles, letter};

/// More moves than this in one sentence would bury the explanation.
const MOST_NAMED: usize = 4;

/// Taking `count` sticks from the pile with the letter `pile`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Taking {
    pile: char,
    count: u32,
}

impl From<Move> for Taking {
    fn from(chosen: Move) -> Self {
        Self {
            pile: letter(chosen.pile()),
            count: chosen.count(),
        }
    }
}

impl Taking {
    /// Words the move as "2 from B", or just as "2" if there is only one pile.
    pub(super) fn phrase(self, piles: Piles) -> String {
        if piles.is_single() {
            self.count.to_string()
        } else {
            format!("{} from {}", self.count, self.pile)
        }
    }
}

/// Words the first few of `moves` as a choice, such as "1 from A or 2 from B".
pub(super) fn choice_of(moves: &[Taking], piles: Piles) -> String {
    let named = moves.iter().take(MOST_NAMED);
    either(named.map(|taking| taking.phrase(piles)))
}
