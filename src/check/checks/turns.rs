//! The checks of one game of Sticks: its start, the pile, the computer's moves and the result.

use super::games::finish_short_game;
use super::{Outcome, sticks};
use crate::check::assignment::Exercise;
use crate::check::dialogue::Subject;
use crate::check::game::{Game, right_move};
use crate::check::reader::{Question, Verdict};

pub(super) fn start(subject: &Subject) -> Outcome {
    const EXPECTED: &str = "A question about how many sticks to start with.";
    let mut game = Game::open(subject)?;
    if !game.last().reply().question().asks() {
        return Err(game.failure(
            EXPECTED,
            "It waits for input, but I cannot find a question.",
        ));
    }
    game.begin(2)?;
    if game.last().numbers().announced().is_some() && game.drawn(2) != Some(2) {
        let problem =
            "The computer moved after the first number, so that was not the start of a game.";
        return Err(game.failure(EXPECTED, problem));
    }
    // A game that goes wrong, or is the only one, is for other checks to report.
    if game.take(1).is_err() || !game.is_over() || !game.last().reply().is_waiting() {
        return Ok(());
    }
    if !game.last().reply().question().asks() {
        return Err(game.failure(EXPECTED, "I cannot find a question before the second game."));
    }
    if game.asks_for_move()
        && game.last().drawing().is_some()
        && game.begin(9).is_ok()
        && game.drawn(9) != Some(9)
    {
        return Err(game.failure(EXPECTED, "The second game began without that question."));
    }
    Ok(())
}

pub(super) fn pile(subject: &Subject) -> Outcome {
    for (pile, moves) in [(4, &[1][..]), (23, &[2, 3, 1])] {
        let mut game = Game::at_first_move(subject, pile)?;
        judge_pile(&game)?;
        let mut lines = game.last().reply().text().split_inclusive('\n');
        if !lines.any(|line| {
            Question::read(line).asks()
                && line.contains(|c: char| c.is_alphabetic() || "?>".contains(c))
        }) {
            let problem = "It waits for a move, but I cannot find a question.";
            return Err(game.failure("A question about how many sticks to remove.", problem));
        }
        for &count in moves {
            game.take(count)?;
            if !game.is_in_play() && !game.last().reply().is_crash() {
                break;
            }
            judge_pile(&game)?;
        }
    }
    Ok(())
}

fn judge_pile(game: &Game) -> Outcome {
    let left = game.left();
    let problem = match game.last().drawing().map(|drawing| drawing.count(left)) {
        Some(drawn) if drawn == left => return Ok(()),
        Some(drawn) => format!("With {} left, it drew {drawn}.", sticks(left)),
        None => "I cannot find a row of | in its reply.".to_owned(),
    };
    Err(game.failure(
        format!("{} ({})", vec!["|"; left as usize].join(" "), sticks(left)),
        problem,
    ))
}

pub(super) fn computer(subject: &Subject) -> Outcome {
    // Against the right formula, these games hand over every pile from 1 to 12, and larger ones.
    const GAMES: [(i64, &[i64]); 5] = [
        (2, &[1]),
        (10, &[1, 3, 2]),
        (12, &[1, 2, 2]),
        (13, &[1, 1, 1]),
        (22, &[1, 1, 3, 3]),
    ];
    for (pile, moves) in GAMES {
        let mut game = Game::at_first_move(subject, pile)?;
        for (round, &count) in moves.iter().enumerate() {
            if round > 0 && (!game.is_in_play() || count >= game.left()) {
                break;
            }
            game.take(count)?;
            if let Err(failure) = judge_computer(&game) {
                let handed_over = game.handed_over();
                drop(game);
                return computer_faces(subject, handed_over).and(Err(failure));
            }
        }
    }
    Ok(())
}

/// The shortest game in which the computer has to move with `left` sticks.
fn computer_faces(subject: &Subject, left: i64) -> Outcome {
    let mut game = Game::at_first_move(subject, left + 1)?;
    game.take(1)?;
    judge_computer(&game)
}

fn judge_computer(game: &Game) -> Outcome {
    let faced = game.handed_over();
    let right = right_move(Exercise::Sticks, faced, 0);
    let removed = faced - game.left();
    let numbers = game.last().numbers();
    let problem = match numbers.taken() {
        _ if numbers.says_taken(right) && removed == right => return Ok(()),
        Some(said) if said == right => {
            format!("It says {said}, but the pile went down by {removed}.")
        }
        Some(said) => format!(
            "With {} left, it says that the computer removed {said}.",
            sticks(faced)
        ),
        None => "I cannot tell from its reply how many the computer removed.".to_owned(),
    };
    Err(game.failure(
        format!("With {faced} left, the computer removes {right} and says so."),
        problem,
    ))
}

pub(super) fn win(subject: &Subject) -> Outcome {
    let mut game = Game::open(subject)?;
    finish_short_game(&mut game, true)?;
    judge_result(&game, Verdict::Won)?;
    drop(game);
    // Leaving one more than a multiple of four wins against any computer.
    play_out(subject, 7, Verdict::Won, |left| ((left - 1) % 4).max(1))
}

pub(super) fn lose(subject: &Subject) -> Outcome {
    play_out(subject, 3, Verdict::Lost, |left| left.min(3))?;
    play_out(subject, 1, Verdict::Lost, |_| 1)?;
    play_out(subject, 5, Verdict::Lost, |_| 1)
}

/// Plays one game by `strategy`, and judges its ending if the sticks say that it is `wanted`.
fn play_out(subject: &Subject, pile: i64, wanted: Verdict, strategy: fn(i64) -> i64) -> Outcome {
    let mut game = Game::at_first_move(subject, pile)?;
    game.take(strategy(pile))?;
    while game.is_in_play() {
        game.take(strategy(game.left()))?;
    }
    if game.left() > 0 && wanted == Verdict::Lost {
        let problem = format!("The game ended with {} left.", sticks(game.left()));
        return Err(game.failure("The game goes on until the last stick is taken.", problem));
    }
    let player_took_last = game.handed_over() == 0;
    if game.left() > 0 || player_took_last != (wanted == Verdict::Lost) {
        return Ok(());
    }
    judge_result(&game, wanted)?;
    if player_took_last && game.last().numbers().announced().is_some() {
        let problem = "The computer moved although no stick was left.";
        return Err(game.failure(
            "The game ends when the player takes the last stick.",
            problem,
        ));
    }
    Ok(())
}

pub(super) fn judge_result(game: &Game, wanted: Verdict) -> Outcome {
    let problem = match game.last().verdict() {
        Some(told) if told == wanted => return Ok(()),
        Some(Verdict::Won) => "It says that the player won.",
        Some(Verdict::Lost) => "It says that the player lost.",
        Some(Verdict::Both) => "It seems to say both that the player won and that they lost.",
        None => "I cannot tell from its reply who won.",
    };
    let words = if wanted == Verdict::Won {
        "You win"
    } else {
        "You lose"
    };
    Err(game.failure(
        format!("\"{words}\", or words that mean the same."),
        problem,
    ))
}
