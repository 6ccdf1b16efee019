//! The checks of one game of Sticks: its start, the pile, the computer's moves and the result.

use super::{Judgement, sticks};
use crate::check::assignment::Exercise;
use crate::check::dialogue::Subject;
use crate::check::game::{Game, right_move};
use crate::check::marks::Finding;
use crate::check::reader::{Verdict, states_result};

/// That the first number sets the pile is known already, from finding the way into the game.
pub(super) fn start(subject: &Subject) -> Judgement {
    const EXPECTED: &str = "A question about how many sticks to start with.";
    let mut game = Game::open(subject)?;
    if game.opening().text().trim().is_empty() {
        return Err(game.failure(EXPECTED, "It waits for input, but prints no question."));
    }
    // A game that goes wrong, or is the only one, is for other checks to report.
    let has_played = game
        .begin(subject.pile_like(2))
        .and_then(|()| game.finish(true))
        .is_ok();
    let has_next_pile =
        has_played && game.is_over() && game.asks_for_move() && game.last().drawing().is_some();
    if has_next_pile && game.begin(14).is_ok() && game.drawn(14) != Some(14) {
        return Err(game.failure(EXPECTED, "The second game began without that question."));
    }
    Ok(())
}

pub(super) fn pile(subject: &Subject) -> Judgement {
    for (pile, moves) in [(4, &[1][..]), (19, &[2, 3, 1])] {
        let mut game = Game::at_first_move(subject, pile)?;
        judge_pile(&game)?;
        if game
            .last()
            .reply()
            .text()
            .trim_matches(|c: char| c.is_whitespace() || c == '|')
            .is_empty()
        {
            let expected = "A question about how many sticks to remove.";
            return Err(game.failure(expected, "It waits for a move, but prints no question."));
        }
        for &count in moves {
            game.take(count)?;
            if !game.is_in_play() {
                break;
            }
            judge_pile(&game)?;
        }
    }
    Ok(())
}

fn judge_pile(game: &Game) -> Judgement {
    let left = game.left();
    let expected = format!("{} ({})", vec!["|"; left as usize].join(" "), sticks(left));
    let is_game_on = game.last().reply().is_waiting() && !game.is_at_start();
    match game.last().drawing().map(|drawing| drawing.count(left)) {
        Some(drawn) if drawn == left => Ok(()),
        Some(drawn) => Err(game.failure(
            expected,
            format!("With {} left, it drew {drawn}.", sticks(left)),
        )),
        None if is_game_on && !game.last().reply().text().contains('|') => {
            Err(game.failure(expected, "Its reply has no |."))
        }
        None => Err(game.unsure(expected, "I cannot find the pile in its reply.")),
    }
}

pub(super) fn computer(subject: &Subject) -> Judgement {
    // Against the right formula, these games hand over every pile from 1 to 12, and larger ones.
    const GAMES: [(i64, &[i64]); 6] = [
        (10, &[1, 3, 2]),
        (12, &[1, 2, 2]),
        (13, &[1, 1, 1]),
        (20, &[1, 1, 3, 3]),
        (7, &[1, 2]),
        (2, &[1]),
    ];
    for (pile, moves) in GAMES {
        let mut game = Game::at_first_move(subject, pile)?;
        let mut is_first = true;
        for &count in moves {
            if !game.is_in_play() || count >= game.left() {
                break;
            }
            game.take(count).map_err(Finding::blamed)?;
            judge_computer(&game, std::mem::take(&mut is_first))?;
        }
    }
    Ok(())
}

/// After a game's first move, a line that announces the computer's would have to be a new one.
fn judge_computer(game: &Game, is_first: bool) -> Judgement {
    let faced = game.handed_over();
    let right = right_move(Exercise::Sticks, faced, 0);
    let removed = faced - game.left();
    let numbers = game.last().numbers();
    let expected = format!("With {faced} left, the computer removes {right} and says so.");
    let problem = match numbers.announced() {
        _ if numbers.says_taken(right) && removed == right => return Ok(()),
        _ if removed != right && game.drawn(game.left()) == Some(game.left()) => {
            format!(
                "With {} left, the computer removed {removed}.",
                sticks(faced)
            )
        }
        Some(said) if said != right => format!(
            "With {} left, it says that the computer removed {said}.",
            sticks(faced)
        ),
        _ if game.last().reply().is_crash() || (is_first && game.says_nothing_new()) => {
            "It does not say what the computer did.".to_owned()
        }
        _ => {
            return Err(game.unsure(
                expected,
                "I cannot tell from its reply how many the computer removed.",
            ));
        }
    };
    Err(game.failure(expected, problem))
}

pub(super) fn win(subject: &Subject) -> Judgement {
    // Leaving one more than a multiple of four wins against any computer.
    [7, 2]
        .into_iter()
        .try_for_each(|pile| play_out(subject, pile, Verdict::Won, |left| ((left - 1) % 4).max(1)))
}

pub(super) fn lose(subject: &Subject) -> Judgement {
    // Leaving a multiple of four loses against any computer.
    [7, 3, 1]
        .into_iter()
        .try_for_each(|pile| play_out(subject, pile, Verdict::Lost, |left| (left % 4).max(1)))?;
    play_out(subject, 5, Verdict::Lost, |_| 1)
}

/// Plays one game by `strategy`, and judges its ending if the sticks say that it is `wanted`.
fn play_out(subject: &Subject, pile: i64, wanted: Verdict, strategy: fn(i64) -> i64) -> Judgement {
    let mut game = Game::open(subject)?;
    game.begin(subject.pile_like(pile))?;
    if game.has_refused_pile() && pile == 1 {
        return Ok(());
    }
    while game.is_in_play() {
        let is_last_move = game.left() - strategy(game.left()) <= 1;
        game.take(strategy(game.left()))
            .map_err(|it| if is_last_move { it.blamed() } else { it })?;
    }
    if game.left() > 0 {
        let (expected, problem) = (
            "The game goes on until the last stick is taken.",
            format!("The game ended with {} left.", sticks(game.left())),
        );
        return match wanted {
            Verdict::Lost if game.left() == 1 && game.last().verdict().is_some() => {
                Err(game.failure(expected, problem))
            }
            _ => Err(game.unsure(expected, problem)),
        };
    }
    let player_took_last = game.handed_over() == 0;
    if player_took_last != (wanted == Verdict::Lost) {
        return Ok(());
    }
    judge_result(&game, wanted)?;
    if player_took_last && game.last().numbers().announced().is_some() {
        let expected = "The game ends when the player takes the last stick.";
        return Err(game.failure(expected, "The computer moved although no stick was left."));
    }
    Ok(())
}

pub(super) fn judge_result(game: &Game, wanted: Verdict) -> Judgement {
    let words = if wanted == Verdict::Won {
        "You win"
    } else {
        "You lose"
    };
    let expected = format!("\"{words}\", or words that mean the same.");
    let is_plain = states_result(game.last().reply().text());
    let problem = match game.last().verdict() {
        Some(told) if told == wanted => return Ok(()),
        Some(Verdict::Won) if is_plain => "It says that the player won.",
        Some(Verdict::Lost) if is_plain => "It says that the player lost.",
        None if game.last().reply().is_crash() || game.says_nothing_new() => {
            "It does not say who won."
        }
        Some(Verdict::Both) => {
            return Err(game.unsure(
                expected,
                "It seems to say both that the player won and that they lost.",
            ));
        }
        _ => return Err(game.unsure(expected, "I cannot tell from its reply who won.")),
    };
    Err(game.failure(expected, problem))
}
