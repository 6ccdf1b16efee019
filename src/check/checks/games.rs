//! The checks of what happens between games of Sticks: playing again, quitting and the tally.

use super::Outcome;
use crate::check::dialogue::Subject;
use crate::check::game::Game;
use crate::check::marks::Failure;
use crate::check::reader::{Verdict, read_tally};

/// Plays a game of one move, whose result does not depend on the computer's formula.
pub(super) fn finish_short_game(game: &mut Game, to_win: bool) -> Outcome {
    game.begin(2)?;
    game.take(if to_win { 1 } else { 2 })
}

fn is_ready_for_more(game: &Game) -> bool {
    game.is_over() && game.last().reply().is_waiting()
}

pub(super) fn replay(subject: &Subject) -> Outcome {
    const EXPECTED: &str = "A new game, with the number of sticks that was typed.";
    let mut game = Game::open(subject)?;
    let mut draws_well = None;
    // Most of these are lost, since a lost game has no computer's move to wait for.
    for (played, pile) in [2, 3, 2, 3, 3, 2, 3, 3, 3, 3, 3, 3].into_iter().enumerate() {
        game.begin(pile)?;
        let is_drawn = game.drawn(pile) == Some(pile);
        if !game.last().reply().is_waiting() || *draws_well.get_or_insert(is_drawn) && !is_drawn {
            return Err(game.failure(EXPECTED, format!("Game {} did not begin.", played + 1)));
        }
        game.take(if pile == 2 { 1 } else { pile })?;
        if !game.last().reply().is_waiting() {
            let problem = format!(
                "{} That was after game {}.",
                game.last().reply().how_it_ended(),
                played + 1
            );
            return Err(game.failure(EXPECTED, problem));
        }
        if !game.is_over() {
            // An ending that is missed is for `win` or `lose` to report, if any game can end.
            return match played {
                0 => Err(game.failure(EXPECTED, "The first game did not end.")),
                _ => Ok(()),
            };
        }
    }
    Ok(())
}

pub(super) fn quit(subject: &Subject) -> Outcome {
    leave(&mut Game::open(subject)?, 0)?;
    leave_after_game(subject, 0)
}

pub(super) fn negative(subject: &Subject) -> Outcome {
    leave(&mut Game::open(subject)?, -1)?;
    leave(&mut Game::open(subject)?, -7)?;
    leave_after_game(subject, -2)
}

fn leave_after_game(subject: &Subject, number: i64) -> Outcome {
    let mut game = Game::open(subject)?;
    if finish_short_game(&mut game, true).is_ok()
        && is_ready_for_more(&game)
        && !game.asks_for_move()
    {
        leave(&mut game, number)?;
    }
    Ok(())
}

/// Types `number` at the start question, after which the program must end.
fn leave(game: &mut Game, number: i64) -> Outcome {
    game.say(number)?;
    let reply = game.last().reply().clone();
    // Some programs hold their window open with a silent wait for Enter.
    if reply.is_waiting() && !game.is_at_start() && read_tally(reply.text()).is_some() {
        let still_waiting = game.failure("The program ends.", "It waits for more input.");
        let next = game.dialogue().type_line("")?;
        if next.is_waiting() || next.is_crash() {
            return Err(still_waiting);
        }
        game.look_at(reply.followed_by(next));
    }
    match game.last().reply() {
        reply if reply.is_waiting() => {
            Err(game.failure("The program ends.", "It waits for more input."))
        }
        reply if reply.is_crash() => {
            Err(game.failure("The program ends without an error.", "It crashed."))
        }
        _ => Ok(()),
    }
}

pub(super) fn tally(subject: &Subject) -> Outcome {
    const LONG: [bool; 5] = [true, false, false, true, false];
    const SHORT: [&[bool]; 6] = [
        &[true],
        &[false],
        &[true, true],
        &[false, false],
        &[true, false],
        &[false, true],
    ];
    let mut endings = Vec::new();
    for (ending, games) in [(0, &LONG[..]), (-1, &LONG[..1])] {
        // If 0 does not quit, the other ending has to show the whole tally.
        let games = if endings.is_empty() { &LONG } else { games };
        match tally_after(subject, games, ending) {
            Ok(true) => endings.push(ending),
            Ok(false) => {}
            Err(failure) => {
                for shorter in SHORT.iter().filter(|shorter| shorter.len() < games.len()) {
                    tally_after(subject, shorter, ending)?;
                }
                return Err(failure);
            }
        }
    }
    if endings.is_empty() {
        let mut game = Game::open(subject)?;
        finish_short_game(&mut game, true)?;
        game.say(0)?;
        return Err(game.failure(
            "Won 1, lost 0.",
            "It does not end, so there is no tally to read.",
        ));
    }
    Ok(())
}

/// Wins and loses `games`, quits with `ending` and judges the tally. False means that the program
/// could not be made to end, which other checks report.
fn tally_after(subject: &Subject, games: &[bool], ending: i64) -> Result<bool, Failure> {
    let mut game = Game::open(subject)?;
    let mut real = (0, 0);
    let mut told = (0, 0);
    let count = |tally: &mut (i64, i64), won| *(if won { &mut tally.0 } else { &mut tally.1 }) += 1;
    for &to_win in games {
        finish_short_game(&mut game, to_win)?;
        if !game.is_over() && game.left() == 0 && !to_win {
            // It refused a move that takes all the sticks, so one stick ends this game instead.
            game.say(1)?;
            count(&mut real, true);
            count(&mut told, true);
            continue;
        }
        count(&mut real, to_win);
        count(
            &mut told,
            match game.last().verdict() {
                Some(Verdict::Won) => true,
                Some(Verdict::Lost) => false,
                _ => to_win,
            },
        );
        if !game.last().reply().is_waiting() {
            break;
        }
    }
    if game.last().reply().is_waiting()
        && leave(&mut game, ending).is_err()
        && !game.last().reply().is_crash()
    {
        return Ok(false);
    }
    // A tally that agrees with wrong announcements is right in itself.
    let problem = match read_tally(game.last().reply().text()) {
        Some(read) if read == real || read == told => return Ok(true),
        Some((won, lost)) => format!("It says that the player won {won} and lost {lost}."),
        None => "I cannot find both the games won and the games lost in its last words.".to_owned(),
    };
    Err(game.failure(format!("Won {}, lost {}.", real.0, real.1), problem))
}
