//! The checks of a game of 21 Candies with legal moves.

use itertools::Itertools;

use super::Judgement;
use super::turns::judge_result;
use crate::check::dialogue::Subject;
use crate::check::game::{CANDIES, Game};
use crate::check::marks::Finding;
use crate::check::reader::{Verdict, states_result};

/// Each game has every legal move. The last move ends it, so the two end differently.
const GAMES: [[i64; 4]; 2] = [[1, 2, 3, 4], [4, 3, 2, 1]];

/// A banner may say 21 whatever the game has, or not say it at all, so the first move has the last word.
pub(super) fn start(subject: &Subject) -> Judgement {
    const EXPECTED: &str = "21 candies, and a question about how many to take.";
    let mut game = Game::open(subject)?;
    if game.opening().text().trim().is_empty() {
        return Err(game.failure(EXPECTED, "It waits for input, but prints no question."));
    }
    let says_21 = game
        .last()
        .numbers()
        .left()
        .iter()
        .rfind(|&&left| left != 1)
        .map_or(game.opening().text().contains("21"), |&left| {
            left == CANDIES
        });
    game.take(2)?;
    match [CANDIES]
        .into_iter()
        .chain(10..=30)
        .find(|&pile| game.shows_move(pile, 2))
    {
        Some(CANDIES) => Ok(()),
        Some(pile) => Err(game.failure(
            EXPECTED,
            format!("The player's first move is with {pile} candies."),
        )),
        None if says_21
            || game.last().shows_left(CANDIES - 2)
            || game.last().shows_left(CANDIES - 5) =>
        {
            Ok(())
        }
        None => Err(game.unsure(EXPECTED, "I cannot tell how many candies it starts with.")),
    }
}

/// Opens a game, and follows the number that the program starts with, which `start` judges.
fn open(subject: &Subject) -> Result<Game<'_>, Finding> {
    Game::at_first_move(subject, CANDIES)
}

pub(super) fn count(subject: &Subject) -> Judgement {
    for moves in GAMES {
        let mut game = open(subject)?;
        let mut has_counted = false;
        for count in moves {
            if game.left() <= count + 1 || game.is_over() && game.handed_over() > 0 {
                break;
            }
            game.take(count)?;
            // Other mistakes may have the computer take none, or more than there is.
            let taken = game.last().numbers().announced();
            if game.left() < 1 || taken.is_some_and(|it| !(1..game.handed_over()).contains(&it)) {
                break;
            }
            judge_counts(&game, std::mem::replace(&mut has_counted, true))?;
        }
    }
    Ok(())
}

/// `has_counted` is whether this run has shown counts that could be read.
fn judge_counts(game: &Game, has_counted: bool) -> Judgement {
    let (seen, due) = (game.last(), [game.handed_over(), game.left()]);
    // "The last candy" is a count too, and `lose` judges the ending.
    let is_told =
        |&left: &i64| seen.shows_left(left) || left <= 1 && seen.numbers().left().len() < 2;
    let Some(missing) = due.into_iter().find(|left| !is_told(left)) else {
        return Ok(());
    };
    let expected = format!(
        "{} left after the player's move, and {} after the computer's.",
        due[0], due[1]
    );
    // The count may be there in some form that is not known, such as a picture with a caption.
    let may_be_there = seen.reply().text().lines().any(|line| {
        line.split(|c: char| !c.is_ascii_digit())
            .contains(&&*missing.to_string())
            || line
                .chars()
                .filter(|c| !c.is_whitespace())
                .counts()
                .values()
                .any(|&copies| copies as i64 == missing)
    });
    let is_readable = has_counted || due.iter().any(is_told) || seen.shows_left(due[1] + 5);
    if is_readable && !may_be_there && !seen.reply().is_crash() {
        Err(game.failure(
            expected,
            format!("It does not say that {missing} are left."),
        ))
    } else {
        Err(game.unsure(
            expected,
            format!("I cannot find that {missing} are left in its reply."),
        ))
    }
}

pub(super) fn computer(subject: &Subject) -> Judgement {
    for moves in GAMES {
        let mut game = open(subject)?;
        for (round, count) in moves.into_iter().enumerate() {
            if round > 0 && (game.left() <= 5 || game.is_over()) {
                break;
            }
            let before = game.left();
            game.take(count).map_err(Finding::blamed)?;
            judge_computer(&game, before, count)?;
        }
    }
    Ok(())
}

/// The player has taken `count` from `before`.
fn judge_computer(game: &Game, before: i64, count: i64) -> Judgement {
    let (numbers, right) = (game.last().numbers(), 5 - count);
    let expected = format!("After {count}, the computer takes {right} and says so.");
    let handed_over = before - count;
    let by_counts = (1..=4).find(|taken| {
        game.last().shows_left(handed_over) && game.last().shows_left(handed_over - taken)
    });
    let problem = match (numbers.announced(), by_counts) {
        _ if numbers.says_taken(right) => return Ok(()),
        (Some(said), _) => format!("It says that the computer took {said}."),
        (None, Some(taken)) if taken != right => format!("The computer took {taken}."),
        _ if game.last().reply().is_crash() => String::new(),
        _ => {
            return Err(game.unsure(
                expected,
                "I cannot tell from its reply how many the computer took.",
            ));
        }
    };
    Err(game.failure(expected, problem))
}

pub(super) fn lose(subject: &Subject) -> Judgement {
    const EXPECTED: &str =
        "The player is told that they lose, once the game has come to the last candy.";
    for moves in GAMES {
        let mut game = open(subject)?;
        let mut is_on_course = game.left() % 5 == 1;
        for count in moves.into_iter().cycle() {
            let before = game.left();
            game.take(count.min(before - 1).max(1))
                .map_err(|it| if before <= 6 { it.blamed() } else { it })?;
            let has_result = game.last().verdict().is_some();
            if game.asks_for_move() && !has_result {
                game.trust_count_below(before);
            }
            is_on_course &= game.left() == before - 5;
            if has_result && is_on_course && game.left() > 1 {
                let is_plain = states_result(game.last().reply().text());
                let finding = game.unsure(
                    EXPECTED,
                    format!("It gives a result with {} candies left.", game.left()),
                );
                return Err(if is_plain { finding.failed() } else { finding });
            }
            // A program may have the player take the last candy.
            let takes_last = game.left() == 1 && before > 1 && game.asks_for_move();
            if !game.last().reply().is_waiting() || has_result || (game.left() <= 1 && !takes_last)
            {
                break;
            }
        }
        // Other mistakes may keep the game from its proper ending. A result must still be told.
        let is_at_end = is_on_course || game.handed_over() == 0;
        if game.left() > 1 && game.last().verdict().is_none() {
            return Err(game.unsure(
                EXPECTED,
                format!("It ended with {} candies left.", game.left()),
            ));
        } else if is_at_end || game.last().verdict().is_none() {
            judge_result(&game, Verdict::Lost)?;
        }
    }
    Ok(())
}
