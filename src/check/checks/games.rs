//! The checks of what happens between games of Sticks: playing again, quitting and the tally.

use super::Judgement;
use crate::check::dialogue::Subject;
use crate::check::game::Game;
use crate::check::marks::Finding;
use crate::check::reader::{Verdict, read_tally};

/// Plays the shortest game that the program allows. Its result does not depend on the computer's formula.
fn play_short_game(subject: &Subject, game: &mut Game, to_win: bool) -> Judgement {
    game.begin(subject.pile_like(2))?;
    game.finish(to_win)
}

pub(super) fn replay(subject: &Subject) -> Judgement {
    const EXPECTED: &str = "A new game, with the number of sticks that was typed.";
    let pile = subject.pile_like(2);
    let mut game = Game::open(subject)?;
    let mut draws_well = None;
    for played in 0..12 {
        let was_at_start = played == 0 || game.is_at_start();
        game.begin(pile)?;
        let is_drawn = game.drawn(pile) == Some(pile);
        if !game.last().reply().is_waiting() || *draws_well.get_or_insert(is_drawn) && !is_drawn {
            let finding = game.unsure(EXPECTED, format!("Game {} did not begin.", played + 1));
            return Err(if was_at_start {
                finding.failed()
            } else {
                finding
            });
        }
        // Most of these are lost, since a lost game has no computer's move to wait for.
        game.finish(played % 4 == 0)?;
        let reply = game.last().reply().clone();
        if !reply.is_waiting() {
            let finding = game.unsure(EXPECTED, format!("It ended after game {}.", played + 1));
            // An answer to "Play again?" may have been one that it does not understand.
            let ended_by_itself =
                matches!(game.dialogue().last_typed(), "1" | "2" | "3") && !reply.is_crash();
            return Err(if ended_by_itself && game.left() == 0 {
                finding.failed()
            } else {
                finding
            });
        } else if !game.is_over() {
            // An ending that is missed is for `win` or `lose` to report, if any game can end.
            return match played {
                0 => Err(game.unsure(EXPECTED, "The first game did not end.")),
                _ => Ok(()),
            };
        }
    }
    Ok(())
}

pub(super) fn quit(subject: &Subject) -> Judgement {
    ends_with(subject, &[0], -1)
}

pub(super) fn negative(subject: &Subject) -> Judgement {
    ends_with(subject, &[-1, -7], 0)
}

/// Each of the `numbers` must end the program, at once and after a game. The `other` way to end it shows
/// whether a crash has to do with the number.
fn ends_with(subject: &Subject, numbers: &[i64], other: i64) -> Judgement {
    let end = |number, after_game: bool| {
        let mut game = Game::open(subject)?;
        let is_ready = !after_game
            || (play_short_game(subject, &mut game, true).is_ok() && game.is_at_start());
        if is_ready {
            leave(&mut game, number)
        } else {
            Ok(())
        }
    };
    for (number, after_game) in numbers
        .iter()
        .map(|&it| (it, false))
        .chain([(numbers[0], true)])
    {
        if let Err(finding) = end(number, after_game) {
            let is_general = finding.breakdown().is_some()
                && end(other, after_game).is_err_and(|it| it.breakdown() == finding.breakdown());
            return Err(if is_general {
                finding
            } else {
                finding.blamed()
            });
        }
    }
    Ok(())
}

/// Types `number` at the start question, after which the program must end.
fn leave(game: &mut Game, number: i64) -> Judgement {
    const EXPECTED: &str = "The program ends without an error.";
    game.say(number)?;
    let reply = game.last().reply().clone();
    if reply.is_waiting() {
        let still_waiting = game.unsure(EXPECTED, "It waits for more input.");
        if reply.question().is_like(&game.opening().question()) {
            return Err(still_waiting.failed());
        }
        // Some programs hold their window open until any line is typed.
        let next = game.dialogue().type_line(&number.to_string())?;
        if next.is_waiting() {
            let goes_round = [&reply, game.opening()]
                .iter()
                .any(|it| it.question().is_like(&next.question()));
            return Err(if goes_round {
                still_waiting.failed()
            } else {
                still_waiting
            });
        }
        game.look_at(reply.followed_by(next));
    }
    if game.last().reply().is_crash() {
        return Err(game.unsure(EXPECTED, "It crashed."));
    }
    Ok(())
}

pub(super) fn tally(subject: &Subject) -> Judgement {
    const GAMES: [bool; 5] = [true, false, false, true, false];
    let mut is_read = false;
    let mut obstacle = None;
    for ending in [0, -1] {
        // If 0 does not quit, the other ending has to show the whole tally.
        let games = if is_read { &GAMES[..1] } else { &GAMES };
        let closing = match Closing::after(subject, games, ending) {
            Ok(closing) => closing,
            Err(finding) => {
                obstacle.get_or_insert(finding);
                continue;
            }
        };
        match read_tally(&closing.text) {
            Some(read) if closing.right.contains(&read) => is_read = true,
            Some((won, lost)) => {
                return Err(closing
                    .finding(format!(
                        "It says that the player won {won} and lost {lost}."
                    ))
                    .failed());
            }
            // Last words that do not depend on the games have no tally, in whatever language.
            None if closing.is_crash
                || Closing::after(subject, &[false], ending)
                    .is_ok_and(|other| other.text == closing.text) =>
            {
                return Err(closing
                    .finding("Its last words have no tally.".into())
                    .failed());
            }
            None => {
                return Err(closing.finding(
                    "I cannot find both the games won and the games lost in its last words.".into(),
                ));
            }
        }
    }
    obstacle.filter(|_| !is_read).map_or(Ok(()), Err)
}

/// How a program ended after some games.
struct Closing {
    text: String,
    is_crash: bool,
    /// The real tally, and the one that the program's own results add up to, which is right in itself.
    right: [(i64, i64); 2],
    /// This shows the run, and has yet to be given its problem.
    transcript: Finding,
}

impl Closing {
    /// Wins and loses `games`, and quits with `ending`.
    fn after(subject: &Subject, games: &[bool], ending: i64) -> Result<Self, Finding> {
        let mut game = Game::open(subject)?;
        let (mut real, mut told) = ((0, 0), (0, 0));
        let count =
            |tally: &mut (i64, i64), won| *(if won { &mut tally.0 } else { &mut tally.1 }) += 1;
        for &to_win in games {
            play_short_game(subject, &mut game, to_win)?;
            let (is_waiting, has_ended) = (
                game.last().reply().is_waiting(),
                game.is_over() && !game.last().reply().is_crash(),
            );
            if !has_ended {
                return Err(game.unsure(
                    "A game that ends.",
                    "I could not finish a game, so there is no tally to read.",
                ));
            }
            count(&mut real, to_win);
            count(
                &mut told,
                game.last()
                    .verdict()
                    .filter(|it| *it != Verdict::Both)
                    .map_or(to_win, |it| it == Verdict::Won),
            );
            if !is_waiting {
                break;
            }
        }
        if game.last().reply().is_waiting()
            && let Err(finding) = leave(&mut game, ending)
            && !game.last().reply().is_crash()
        {
            return Err(finding.into_obstacle());
        }
        let reply = game.last().reply();
        Ok(Self {
            text: reply
                .text()
                .split("Traceback (most")
                .next()
                .unwrap_or_default()
                .to_owned(),
            is_crash: reply.is_crash(),
            right: [real, told],
            transcript: game.unsure(format!("Won {}, lost {}.", real.0, real.1), ""),
        })
    }

    fn finding(self, problem: String) -> Finding {
        if self.is_crash {
            self.transcript
        } else {
            self.transcript.with_problem(problem)
        }
    }
}
