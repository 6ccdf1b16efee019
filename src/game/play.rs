//! A game being played, and the record that it leaves.

use std::sync::Arc;

use serde::Serialize;
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{Family, IllegalMove, LastStick, MOST_PILES, Move, Piles, Position, Variant};

/// One of the two players. Against the computer, the computer is the rival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Side {
    Player,
    Rival,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Player => Self::Rival,
            Self::Rival => Self::Player,
        }
    }
}

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, EnumString, VariantNames, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Ending {
    /// The game was played out.
    LastStick,
    Resigned,
    OutOfTime,
    Quit,
    /// The loser was away for longer than the grace time.
    Absent,
}

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, EnumString, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Kind {
    /// The player chooses the piles and the computer's level.
    Practice,
    /// The piles are dealt, the computer is perfect, and a win extends a streak.
    Challenge,
    /// The piles are dealt, and the opponent is a person or the computer standing in for one.
    Match,
}

/// A game in progress, with every move so far.
///
/// The sides alternate, and only legal moves get in, through [`play`](Self::play). The game does
/// not end by itself: after each move its owner asks for the [`winner`](Self::winner), and calls
/// [`end`](Self::end) when there is one, or when somebody gives up.
///
/// Each move takes a stick, so the history is no longer than the piles were large. That can be
/// millions of moves, all of which cloning the game copies.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    variant: Arc<Variant>,
    piles: Piles,
    /// The side that moves first, or `None` while that is still being chosen.
    first: Option<Side>,
    is_dealt: bool,
    moves: Vec<Packed>,
}

/// A legal move in four bytes, so that the history of a usual game is one cache line.
#[derive(Clone, Copy, Debug)]
struct Packed(u32);

impl Packed {
    const PILES: u32 = MOST_PILES as u32;

    fn new(legal: Move) -> Self {
        Self(legal.count() * Self::PILES + legal.pile() as u32)
    }

    fn get(self) -> Move {
        Move::new((self.0 % Self::PILES) as usize, self.0 / Self::PILES)
    }
}

/// A game that is over, with its result.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) game: Game,
    /// There is no winner if the game was abandoned.
    pub(crate) winner: Option<Side>,
    pub(crate) ending: Ending,
}

impl Game {
    /// The piles must be within the limit that the variant's solver was built for. Without a
    /// `first`, the player is to [choose](Self::choose_first).
    pub(crate) fn new(variant: Arc<Variant>, piles: Piles, first: Option<Side>) -> Self {
        Self {
            variant,
            piles,
            first,
            is_dealt: first.is_none(),
            // Room for a usual game, so that its history is not moved as it grows.
            moves: Vec::with_capacity(piles.total().min(16) as usize),
        }
    }

    pub(crate) fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    /// Whether it has yet to be decided who moves first.
    pub(crate) fn is_choosing(&self) -> bool {
        self.first.is_none()
    }

    /// Whether the server chose the piles. Only such a game begins with the choice of who starts.
    pub(crate) fn is_dealt(&self) -> bool {
        self.is_dealt
    }

    /// Decides who moves first. It has no effect once that is decided.
    pub(crate) fn choose_first(&mut self, first: Side) {
        self.first.get_or_insert(first);
    }

    /// The side that moves first. Until that is decided, it is taken to be the player.
    pub(crate) fn first(&self) -> Side {
        self.first.unwrap_or(Side::Player)
    }

    /// Every move so far, by both sides, in the order of play.
    pub(crate) fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.last_moves(usize::MAX)
    }

    /// The last `count` moves in the order of play, or all of them if there are fewer.
    pub(crate) fn last_moves(&self, count: usize) -> impl ExactSizeIterator<Item = Move> {
        let skipped = self.moves.len().saturating_sub(count);
        self.moves[skipped..].iter().map(|packed| packed.get())
    }

    /// How many moves `side` has made.
    pub(crate) fn moves_by(&self, side: Side) -> usize {
        (self.moves.len() + usize::from(side == self.first())) / 2
    }

    /// The piles before the first move. Finding them takes back every move, one by one.
    pub(crate) fn start(&self) -> Piles {
        self.moves().fold(self.piles, Piles::before)
    }

    /// The exercise that this game is. With several piles it is neither, whatever its name.
    pub(crate) fn family(&self) -> Family {
        if self.piles.is_single() {
            self.variant.family
        } else {
            Family::Other
        }
    }

    pub(crate) fn piles(&self) -> Piles {
        self.piles
    }

    pub(crate) fn position(&self) -> Position<'_> {
        Position::new(&self.variant.solver, self.piles)
    }

    pub(crate) fn to_move(&self) -> Side {
        if self.moves.len().is_multiple_of(2) {
            self.first()
        } else {
            self.first().other()
        }
    }

    /// Plays for whoever is to move. A refused move changes nothing.
    pub(crate) fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.position().play(chosen)?;
        self.piles = self.piles.after(chosen);
        self.moves.push(Packed::new(chosen));
        Ok(())
    }

    /// Takes the last move back, if there is one.
    pub(crate) fn undo(&mut self) {
        if let Some(last) = self.moves.pop() {
            self.piles = self.piles.before(last.get());
        }
    }

    /// The winner, if the game has been played out. Candies stops when one is left.
    pub(crate) fn winner(&self) -> Option<Side> {
        match (self.piles.total(), self.position().rules().last_stick()) {
            _ if self.is_choosing() => None,
            (0, LastStick::Wins) => Some(self.to_move().other()),
            (0, LastStick::Loses) => Some(self.to_move()),
            (1, _) if self.family() == Family::Candies => Some(self.to_move().other()),
            _ => None,
        }
    }

    /// Ends the game. This consumes it, so that no game can be counted twice.
    pub(crate) fn end(self, winner: Option<Side>, ending: Ending) -> Record {
        Record {
            game: self,
            winner,
            ending,
        }
    }
}

impl Record {
    /// The result as `side` sees it: `won`, `lost` or `abandoned`.
    pub(crate) fn result(&self, side: Side) -> &'static str {
        match self.winner {
            Some(winner) if winner == side => "won",
            Some(_) => "lost",
            None => "abandoned",
        }
    }
}
