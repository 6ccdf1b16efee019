//! A game being played, and the record that it leaves.

use std::sync::Arc;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Ending {
    LastStick,
    Resigned,
    OutOfTime,
    Quit,
    /// Away for longer than the grace time.
    Absent,
}

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Kind {
    /// On piles of the player's own choosing.
    Practice,
    Challenge,
    Match,
}

/// A game and every move so far. Each move takes a stick, so the piles bound the history.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    variant: Arc<Variant>,
    piles: Piles,
    /// Nobody, while that is still being chosen.
    first: Option<Side>,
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

/// A game that is over.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) game: Game,
    /// Nobody, if the game was abandoned.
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
            // Room for a usual game, so that its history is not moved as it grows.
            moves: Vec::with_capacity(piles.total().min(16) as usize),
        }
    }

    pub(crate) fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    pub(crate) fn is_choosing(&self) -> bool {
        self.first.is_none()
    }

    /// Has no effect once the choice is made.
    pub(crate) fn choose_first(&mut self, first: Side) {
        self.first.get_or_insert(first);
    }

    pub(crate) fn first(&self) -> Side {
        self.first.unwrap_or(Side::Player)
    }

    pub(crate) fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.moves.iter().map(|packed| packed.get())
    }

    /// The piles before the first move.
    pub(crate) fn start(&self) -> Piles {
        self.moves().fold(self.piles, Piles::before)
    }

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

    /// Who has won on the table, if anybody has.
    pub(crate) fn winner(&self) -> Option<Side> {
        match (self.piles.total(), self.position().rules().last_stick()) {
            _ if self.is_choosing() => None,
            (0, LastStick::Wins) => Some(self.to_move().other()),
            (0, LastStick::Loses) => Some(self.to_move()),
            (1, _) if self.family() == Family::Candies => Some(self.to_move().other()),
            _ => None,
        }
    }

    /// The only way to a [`Record`]. It consumes the game, so none can be counted twice.
    pub(crate) fn end(self, winner: Option<Side>, ending: Ending) -> Record {
        Record {
            game: self,
            winner,
            ending,
        }
    }
}

impl Record {
    /// `won`, `lost` or `abandoned`.
    pub(crate) fn result(&self, side: Side) -> &'static str {
        match self.winner {
            Some(winner) if winner == side => "won",
            Some(_) => "lost",
            None => "abandoned",
        }
    }
}
