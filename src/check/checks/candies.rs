//! The checks of a game of 21 Candies with legal moves.

use super::Outcome;
use super::turns::judge_result;
use crate::check::dialogue::Subject;
use crate::check::game::{CANDIES, Game};
use crate::check::marks::Failure;
use crate::check::reader::Verdict;

/// Each game has every legal move. The last move ends it, so the two end differently.
const GAMES: [[i64; 4]; 2] = [[1, 2, 3, 4], [4, 3, 2, 1]];

pub(super) fn start(subject: &Subject) -> Outcome {
    const EXPECTED: &str = "21 candies, and a question about how many to take.";
    let mut game = Game::open(subject)?;
    if !game.last().reply().question().asks() {
        return Err(game.failure(
            EXPECTED,
            "It waits for input, but I cannot find a question.",
        ));
    }
    let opening = game.last().clone();
    let first = opening
        .numbers()
        .left()
        .last()
        .copied()
        .filter(|&left| left != 1);
    let unclear = game.failure(
        EXPECTED,
        match first {
            Some(left) => format!("The player's first move is with {left} candies."),
            None => "I cannot find the number 21 before the first question.".to_owned(),
        },
    );
    // A banner may say 21 whatever the game has, so the first move has the last word.
    let has_moved = game.take(2).is_ok();
    let mentions_21 = opening.numbers().says_left(CANDIES) || opening.reply().text().contains("21");
    let is_borne_out = has_moved && game.shows_move(CANDIES, 2);
    let other_start =
        (10..=30).find(|&pile| pile != CANDIES && has_moved && game.shows_move(pile, 2));
    match other_start {
        _ if mentions_21 && is_borne_out => Ok(()),
        Some(pile) => Err(game.failure(
            EXPECTED,
            format!("The player's first move is with {pile} candies."),
        )),
        None if mentions_21 && first.is_none_or(|left| left == CANDIES) => Ok(()),
        None => Err(unclear),
    }
}

/// Opens a game, and follows the number that the program starts with, which `start` judges.
fn open(subject: &Subject) -> Result<Game<'_>, Failure> {
    Game::at_first_move(subject, CANDIES)
}

pub(super) fn count(subject: &Subject) -> Outcome {
    for moves in GAMES {
        let mut game = open(subject)?;
        for count in moves {
            if game.left() <= count + 1 || game.is_over() && game.handed_over() > 0 {
                break;
            }
            game.take(count)?;
            let numbers = game.last().numbers();
            // "The last candy" is a count too, and `lose` judges the ending.
            let is_told = |left| numbers.says_left(left) || left <= 1 && numbers.left().len() < 2;
            let due = [game.handed_over(), game.left()];
            if let Some(missing) = due.into_iter().find(|&left| !is_told(left)) {
                let expected = format!(
                    "{} left after the player's move, and {} after the computer's.",
                    due[0], due[1]
                );
                return Err(game.failure(
                    expected,
                    format!("I cannot find that {missing} are left in its reply."),
                ));
            }
        }
    }
    Ok(())
}

pub(super) fn computer(subject: &Subject) -> Outcome {
    for moves in GAMES {
        let mut game = open(subject)?;
        for (round, count) in moves.into_iter().enumerate() {
            if round > 0 && (game.left() <= 5 || game.is_over()) {
                break;
            }
            game.take(count)?;
            if let Err(failure) = judge_computer(&game, count) {
                drop(game);
                let mut shortest = open(subject)?;
                shortest.take(count)?;
                return judge_computer(&shortest, count).and(Err(failure));
            }
        }
    }
    Ok(())
}

fn judge_computer(game: &Game, count: i64) -> Outcome {
    let numbers = game.last().numbers();
    let problem = match numbers.taken() {
        _ if numbers.says_taken(5 - count) => return Ok(()),
        Some(said) => format!("It says that the computer took {said}."),
        None => "I cannot tell from its reply how many the computer took.".to_owned(),
    };
    Err(game.failure(
        format!(
            "After {count}, the computer takes {} and says so.",
            5 - count
        ),
        problem,
    ))
}

pub(super) fn lose(subject: &Subject) -> Outcome {
    const EXPECTED: &str = "The game ends when one candy is left, and the player has lost.";
    for moves in GAMES {
        let mut game = open(subject)?;
        let mut is_on_course = game.left() % 5 == 1;
        for count in moves.into_iter().cycle() {
            let before = game.left();
            game.take(count.min(before - 1).max(1))?;
            if game.asks_for_move() && game.last().verdict().is_none() {
                game.trust_count_below(before);
            }
            is_on_course &= game.left() == before - 5;
            let has_ended = !game.last().reply().is_waiting()
                || game.last().verdict().is_some() && !game.asks_for_move();
            if game.left() <= 1 || has_ended {
                break;
            }
        }
        // Other mistakes may keep the game from its proper ending. A result must still be told.
        if !is_on_course && game.last().verdict().is_some() {
            continue;
        }
        if game.left() > 1 {
            return Err(game.failure(
                EXPECTED,
                format!("It ended with {} candies left.", game.left()),
            ));
        }
        let goes_on = game.asks_for_move() && !game.last().reply().text().contains("21");
        if goes_on {
            return Err(game.failure(EXPECTED, "It asks for another move."));
        }
        judge_result(&game, Verdict::Lost)?;
        if game.last().reply().is_crash() {
            return Err(game.failure(EXPECTED, "It crashed."));
        }
    }
    Ok(())
}
