//! A person's turn in a game, whoever the opponent is.

use crate::game::{Game, Move, Side};
use crate::protocol::{Command, Refusal};

/// Applies a move, or the choice of who starts, for `side`, whom the game is waiting for.
/// Returns the move, if it was one.
pub(crate) fn take_turn(
    game: &mut Game,
    side: Side,
    command: &Command,
) -> Result<Option<Move>, Refusal> {
    let (pile, count) = match (command, game.is_choosing()) {
        (&Command::Answer(goes_first), true) => {
            game.choose_first(if goes_first { side } else { side.other() });
            return Ok(None);
        }
        (_, true) => return Err(Refusal::AnswerNeeded),
        (&Command::Number(count), _) if game.piles().is_single() => (0, count),
        (Command::Number(_), _) => return Err(Refusal::pile_needed(game)),
        (&Command::Take { pile, count }, _) => (pile, count),
        _ => return Err(Refusal::NoQuestion),
    };
    let chosen = Move::new(pile, u32::try_from(count).unwrap_or(0));
    game.play(chosen)
        .map_err(|fault| Refusal::illegal(fault, chosen, game))?;
    Ok(Some(chosen))
}
