//! The checks of input that must be asked for again.
//!
//! A refusal may say anything, so it is judged by what follows it: the next legal move must do
//! what it would have done without the wrong ones.

use std::time::Duration;

use itertools::Itertools;

use super::{Judgement, sticks};
use crate::check::assignment::Exercise;
use crate::check::dialogue::Subject;
use crate::check::game::Game;
use crate::check::marks::Finding;

/// The position in which wrong input is typed.
#[derive(Clone, Copy)]
enum Position {
    /// A first pile, and the moves made since.
    After(i64, &'static [i64]),
    /// The player has one or two sticks left, from this first pile.
    Endgame(i64),
}

/// This stands for one more than is left.
const ONE_TOO_MANY: &str = "left + 1";

/// With this many sticks, no wrong number below is also more than is left.
const ROOMY: Position = Position::After(10, &[]);

pub(super) fn range(subject: &Subject) -> Judgement {
    for wrong in ["4", "0", "-1"] {
        refuses(subject, ROOMY, &[wrong])?;
    }
    refuses(subject, Position::After(17, &[1]), &["7"])
}

pub(super) fn remaining(subject: &Subject) -> Judgement {
    refuses(subject, Position::Endgame(2), &["3"])?;
    refuses(subject, Position::Endgame(4), &[ONE_TOO_MANY])
}

pub(super) fn retry(subject: &Subject) -> Judgement {
    // Only what is refused the first time can show whether it is refused again.
    let refused = |position, candidates: [&'static str; 2]| -> Vec<_> {
        candidates
            .into_iter()
            .filter(|wrong| refuses(subject, position, &[wrong]).is_ok())
            .collect()
    };
    let out_of_range = refused(ROOMY, ["4", "0"]);
    refuses_repeatedly(subject, ROOMY, &out_of_range)?;
    let too_many = refused(Position::Endgame(2), ["3", "0"]);
    refuses_repeatedly(subject, Position::Endgame(2), &too_many)?;
    if out_of_range.is_empty() && too_many.is_empty() {
        refuses(subject, ROOMY, &["4"]).map_err(Finding::into_obstacle)?;
    }
    Ok(())
}

pub(super) fn candy_range(subject: &Subject) -> Judgement {
    for wrong in ["5", "0", "-1"] {
        refuses(subject, ROOMY, &[wrong])?;
    }
    refuses(subject, Position::After(0, &[3]), &["12"])?;
    refuses_repeatedly(subject, ROOMY, &["5", "0"])
}

pub(super) fn candy_integer(subject: &Subject) -> Judgement {
    refuses(subject, ROOMY, &["abc"])?;
    // After a move, a variable may still hold the last number.
    refuses(subject, Position::After(0, &[3]), &["abc"])?;
    refuses_repeatedly(subject, ROOMY, &["abc"])?;
    if refuses(subject, ROOMY, &["5", "5"]).is_ok() {
        refuses(subject, ROOMY, &["5", "abc"])?;
        refuses(subject, ROOMY, &["abc", "5"])?;
    }
    Ok(())
}

/// Sticks need not refuse words, so this only advises.
pub(super) fn advice_on_words(subject: &Subject) -> Option<String> {
    let mut game = Game::at_first_move(subject, 10).ok()?;
    game.dialogue().shorten_timeout(Duration::from_secs(2));
    let effect = match game.say("abc") {
        Ok(()) if game.last().reply().is_waiting() => return None,
        Ok(()) if game.last().reply().is_crash() => "crash",
        Ok(()) => "end",
        Err(_) => "loop",
    };
    Some(format!(
        "Typing abc for a move makes it {effect}. That costs no mark, but a friendly program would ask again."
    ))
}

/// Types a dozen wrong lines in which each of `wrong` follows each. If one is let through, it
/// reports the fewest that do the same.
fn refuses_repeatedly(subject: &Subject, position: Position, wrong: &[&str]) -> Judgement {
    let many: Vec<_> = wrong
        .iter()
        .flat_map(|&line| [line, line])
        .cycle()
        .take(12)
        .collect();
    if many.is_empty() {
        return Ok(());
    }
    refuses(subject, position, &many).or_else(|failure| {
        for pair in many.windows(2).unique() {
            refuses(subject, position, pair)?;
        }
        Err(failure)
    })
}

fn reach(subject: &Subject, position: Position) -> Result<Game<'_>, Finding> {
    let (Position::After(pile, _) | Position::Endgame(pile)) = position;
    let mut game = Game::at_first_move(subject, pile)?;
    match position {
        Position::After(_, moves) => moves.iter().try_for_each(|&count| game.take(count))?,
        Position::Endgame(_) => {
            while game.is_in_play() && game.left() > 2 {
                game.take(1)?;
            }
        }
    }
    Ok(game)
}

/// Types the `wrong` lines in `position`, and then a legal move.
fn refuses(subject: &Subject, position: Position, wrong: &[&str]) -> Judgement {
    let is_sticks = subject.exercise() == Exercise::Sticks;
    let mut game = reach(subject, position)?;
    let left = game.left();
    let wrong = wrong
        .iter()
        .map(|line| line.replace(ONE_TOO_MANY, &(left + 1).to_string()))
        .collect_vec();
    if !game.is_in_play() {
        // The computer's own moves have ended the game, so a shorter scenario has to do.
        let is_shortest = matches!(position, Position::After(_, []) | Position::Endgame(2));
        return if is_shortest {
            Err(game.unsure(
                "A game that goes on.",
                "The game ended before I could try this.",
            ))
        } else {
            Ok(())
        };
    }
    let pile = if is_sticks {
        sticks(left)
    } else {
        format!("{left} candies")
    };
    let expected = format!("The question again, with {pile} still left.");
    let first_doubt = type_wrong_lines(&mut game, &wrong, &expected, is_sticks)?;
    let count = if left > 3 { 2 } else { 1 };
    game.take(count)?;
    let ends_as_it_should = left <= 2 && first_doubt.is_none() && game.last().verdict().is_some();
    let has_own_count = !is_sticks && first_doubt.is_none() && game.last().shows_left(left - count);
    if game.shows_move(left, count) || ends_as_it_should || has_own_count {
        return Ok(());
    }
    // The program may have other mistakes, so the measure is its own reply to the same move.
    let seen = game.last().clone();
    let problem = format!(
        "After {}, taking {count} did not do what it does otherwise.",
        wrong.iter().unique().join(" and ")
    );
    let finding = first_doubt
        .clone()
        .unwrap_or_else(|| game.unsure(expected, problem));
    drop(game);
    let plain_reply = || {
        let mut plain = reach(subject, position)?;
        plain.take(count)?;
        Ok(plain.last().clone())
    };
    let plain = plain_reply()?;
    if seen.agrees_with(&plain) {
        let shows_position =
            seen.drawing().is_some() || !seen.numbers().left().is_empty() || left <= 2;
        return if shows_position || first_doubt.is_none() {
            Ok(())
        } else {
            Err(finding)
        };
    }
    // A difference is evidence only in a program that does the same each time.
    let is_steady = (0..3).all(|_| plain_reply().is_ok_and(|again| again.agrees_with(&plain)));
    Err(if is_steady { finding.failed() } else { finding })
}

/// Fails if one of the lines was plainly let through, and returns a finding if one may have been.
fn type_wrong_lines(
    game: &mut Game,
    wrong: &[String],
    expected: &str,
    is_sticks: bool,
) -> Result<Option<Finding>, Finding> {
    let left = game.left();
    let drawing = game.last().drawing().map(|drawing| drawing.count(left));
    let mut first_doubt = None;
    for (index, line) in wrong.iter().enumerate() {
        game.say(line).map_err(Finding::blamed)?;
        let seen = game.last();
        let accepted = match index {
            0 => format!("It went on after {line}, and did not ask again."),
            _ => format!(
                "It went on after {line}, which was wrong answer number {} in a row.",
                index + 1
            ),
        };
        let redrawn = seen.drawing().map(|drawing| drawing.count(left));
        if seen.reply().is_crash() {
            return Err(game.failure(expected, "It crashed."));
        } else if !seen.reply().is_waiting()
            || is_sticks && redrawn.is_some() && drawing.is_some() && redrawn != drawing
        {
            return Err(game.failure(expected, accepted));
        } else if seen.reply().text().trim().is_empty() {
            return Err(game.unsure(expected, "It waits for input, but does not ask for it."));
        } else if seen.verdict().is_some()
            || seen.numbers().announced().is_some()
            || game.is_at_start()
        {
            first_doubt.get_or_insert_with(|| game.unsure(expected, accepted));
        }
    }
    Ok(first_doubt)
}
