//! A person's turn in a game or a quiz, whoever the opponent is.

use crate::game::{Attempt, Game, Move, Position, Side};
use crate::protocol::{Command, Refusal};

/// Applies a move, or the choice of who starts, for `side`, whom the game is waiting for.
/// Returns the move, if it was one.
pub(crate) fn take_turn(
    game: &mut Game,
    side: Side,
    command: &Command,
) -> Result<Option<Move>, Refusal> {
    match (command, game.is_choosing()) {
        (&Command::Answer(goes_first), true) => {
            game.choose_first(if goes_first { side } else { side.other() });
            Ok(None)
        }
        (_, true) => Err(Refusal::AnswerNeeded),
        _ => {
            let chosen = meant_move(game.position(), command)?;
            game.play(chosen)
                .map_err(|fault| Refusal::illegal(fault, chosen, game.position()))?;
            Ok(Some(chosen))
        }
    }
}

/// What `command` would show of the player whom `game` is waiting for, if it is a legal move.
pub(crate) fn attempt_in<'g>(game: &'g Game, command: &Command) -> Option<Attempt<'g>> {
    let chosen = legal_move(game.position(), command)
        .ok()
        .filter(|_| !game.is_choosing())?;
    Attempt::of_move(game.position(), chosen, game.is_dealt())
}

/// A legal move, or none for "nothing wins".
pub(super) fn quiz_answer(
    position: Position<'_>,
    command: &Command,
) -> Result<Option<Move>, Refusal> {
    match command {
        Command::Number(0) | Command::Remove(0) => Ok(None),
        _ => legal_move(position, command).map(Some),
    }
}

fn legal_move(position: Position<'_>, command: &Command) -> Result<Move, Refusal> {
    let chosen = meant_move(position, command)?;
    position
        .play(chosen)
        .map_err(|fault| Refusal::illegal(fault, chosen, position))?;
    Ok(chosen)
}

/// The move that a command stands for, legal or not.
fn meant_move(position: Position<'_>, command: &Command) -> Result<Move, Refusal> {
    let (pile, count) = match *command {
        Command::Number(count) | Command::Remove(count) if position.piles().len() == 1 => {
            (0, count)
        }
        Command::Number(_) | Command::Remove(_) => return Err(Refusal::pile_needed(position)),
        Command::Take { pile, count } => (pile, count),
        _ => return Err(Refusal::NoQuestion),
    };
    Ok(Move::new(pile, u32::try_from(count).unwrap_or(0)))
}
