//! A game that the teacher plays on the board, in front of everybody.

use std::sync::Arc;

use fastrand::Rng;
use serde::Deserialize;

use crate::classroom::class::TeacherError;
use crate::game::{Game, LARGEST_STUDIED, Level, Move, Piles, Side, Variant, letter};
use crate::protocol::Refusal;

/// The teacher makes both sides' moves, or has the computer make one. It counts for nobody, and is
/// not saved.
#[derive(Default)]
pub(in crate::classroom::class) struct Demonstration(Option<Game>);

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum DemonstrationStep {
    /// This starts the lesson's game, on its usual piles unless others are given.
    Start {
        piles: Option<Vec<u32>>,
    },
    Take {
        pile: char,
        count: u32,
    },
    /// The perfect opponent makes the next move.
    Computer,
    Undo,
    End,
}

impl Demonstration {
    pub(in crate::classroom::class) fn game(&self) -> Option<&Game> {
        self.0.as_ref()
    }

    /// Starts again in `variant`, if a game with other rules is on the board.
    pub(in crate::classroom::class) fn follow(&mut self, variant: &Arc<Variant>) {
        if self
            .0
            .take_if(|game| game.variant().key != variant.key)
            .is_some()
        {
            // A game that cannot start from its usual piles leaves the board empty.
            let _ = self.apply(DemonstrationStep::Start { piles: None }, variant);
        }
    }

    pub(in crate::classroom::class) fn apply(
        &mut self,
        step: DemonstrationStep,
        variant: &Arc<Variant>,
    ) -> Result<(), TeacherError> {
        match (step, &mut self.0) {
            (DemonstrationStep::Start { piles }, _) => {
                let sizes = piles.unwrap_or_else(|| {
                    variant
                        .piles
                        .sizes()
                        .iter()
                        .map(|&size| size.min(LARGEST_STUDIED))
                        .collect()
                });
                let piles = Piles::new(&sizes, LARGEST_STUDIED)
                    .ok()
                    .filter(|_| !sizes.contains(&0));
                self.0 = Some(Game::new(
                    Arc::clone(variant),
                    piles.ok_or(TeacherError::BadPiles)?,
                    Some(Side::Player),
                ));
            }
            (DemonstrationStep::End, _) => self.0 = None,
            (DemonstrationStep::Undo, Some(game)) => game.undo(),
            (DemonstrationStep::Take { pile, count }, Some(game)) if game.winner().is_none() => {
                let index = (0..game.piles().sizes().len())
                    .find(|&index| letter(index) == pile.to_ascii_uppercase());
                play(game, Move::new(index.unwrap_or(usize::MAX), count))?;
            }
            (DemonstrationStep::Computer, Some(game)) if game.winner().is_none() => {
                // The same position gets the same move, so that undoing and asking again shows the same.
                let chosen = Level::Perfect.choose(
                    game.position(),
                    &mut Rng::with_seed(game.piles().total().into()),
                );
                play(game, chosen)?;
            }
            _ => return Err(TeacherError::NoDemonstration),
        }
        Ok(())
    }
}

fn play(game: &mut Game, chosen: Move) -> Result<(), TeacherError> {
    game.play(chosen)
        .map_err(|fault| TeacherError::BadMove(Refusal::illegal(fault, chosen, game.position())))
}
