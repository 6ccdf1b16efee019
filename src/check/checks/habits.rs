//! The first runs, which find the way into a program's game. They judge nothing.

use std::slice;

use itertools::Itertools;

use crate::check::assignment::Exercise;
use crate::check::dialogue::Subject;
use crate::check::game::Game;
use crate::check::marks::Finding;
use crate::check::reader::pictures;

/// A program is offered these first piles, until it takes one. From each the player can force either result.
const PILES: [i64; 5] = [2, 6, 10, 14, 22];

/// These are tried on a question after a game, along with what the question itself offers.
const WAYS_TO_PLAY_AGAIN: [&str; 5] = ["y", "Y", "yes", "1", ""];

/// Fills in the subject's habits. If no game can be found, no check can be made, and this says why.
pub(super) fn learn(subject: &mut Subject, answers: &[String]) -> Result<(), Finding> {
    // In a class, one program asks for a name, another has a menu, and a third has neither.
    let in_order = (0..=answers.len()).map(|count| &answers[..count]);
    let choices = in_order.chain(answers.iter().skip(1).map(slice::from_ref));
    for choice in choices {
        subject.habits.answers = choice.to_vec();
        let has_game = match subject.exercise() {
            Exercise::Sticks => [14, 22, 10]
                .into_iter()
                .any(|pile| plays_sticks(subject, pile)),
            Exercise::Candies => plays_candies(subject),
        };
        if has_game && subject.exercise() == Exercise::Sticks {
            let takes = |&pile: &i64| {
                Game::at_first_move(subject, pile).is_ok_and(|game| shows_pile(&game, pile))
            };
            let smallest = PILES
                .into_iter()
                .find(takes)
                .filter(|&pile| pile > 2)
                .unwrap_or(0);
            let largest = [20, 14, 10]
                .into_iter()
                .find(takes)
                .filter(|&pile| pile < 20);
            (subject.habits.smallest_pile, subject.habits.largest_pile) = (smallest, largest);
            learn_to_play_again(subject);
        }
        if has_game {
            return Ok(());
        }
    }
    subject.habits.answers.clear();
    let mut game = Game::open(subject)?;
    let question = game
        .opening()
        .text()
        .trim_end()
        .lines()
        .last()
        .unwrap_or_default()
        .trim()
        .to_owned();
    game.say(if subject.exercise() == Exercise::Sticks {
        14
    } else {
        3
    })?;
    let problem = format!(
        "It first asks {:?}, and I cannot find the game after that. If that asks for a name or a choice, give it with --answer.",
        question.chars().take(80).collect::<String>()
    );
    Err(game.unsure("The game's own first question.", problem))
}

/// A drawing may be one out, which is for `pile` to report.
fn shows_pile(game: &Game, pile: i64) -> bool {
    let seen = game.last();
    let is_drawn = seen
        .drawing()
        .is_some_and(|it| (it.count(pile) - pile).abs() <= 1);
    let asks_anew = !seen.reply().question().is_like(&game.opening().question());
    is_drawn || (asks_anew && seen.drawing().is_none() && seen.shows_left(pile))
}

/// A name is echoed, so a number that comes back proves nothing until a move has made it smaller.
fn plays_sticks(subject: &Subject, pile: i64) -> bool {
    let Ok(mut game) = Game::at_first_move(subject, pile) else {
        return false;
    };
    let is_near = |game: &Game, count: i64| {
        game.last()
            .drawing()
            .is_some_and(|it| (it.count(count) - count).abs() <= 1)
    };
    let has_moved = |game: &Game| {
        is_near(game, pile - 4) || (pile - 5..=pile - 2).any(|left| game.last().shows_left(left))
    };
    // A program that ignores the number draws the same for any, and cannot be followed.
    let is_fixed = |game: &Game| {
        Game::at_first_move(subject, pile + 8)
            .is_ok_and(|other| other.last().drawing() == game.last().drawing())
    };
    if game.last().drawing().is_some() && is_fixed(&game) {
        return false;
    }
    is_near(&game, pile)
        || (game.take(2).is_ok()
            && (has_moved(&game) || game.last().numbers().announced().is_some()))
}

fn plays_candies(subject: &Subject) -> bool {
    let Ok(mut game) = Game::open(subject) else {
        return false;
    };
    let before = game.last().numbers().all().collect_vec();
    if game.take(3).is_err() {
        return false;
    }
    let seen = game.last();
    let has_new_count = seen
        .numbers()
        .all()
        .any(|number| number > 4 && !before.contains(&number));
    let is_pictured = (10..21).any(|left| pictures(seen.reply().text(), left));
    seen.shows_left(18)
        || seen.shows_left(16)
        || (game.asks_for_move()
            && (has_new_count || is_pictured || seen.numbers().taken().is_some()))
}

/// Finds the answer that leads from a question after a game back to the opening one, in any language.
fn learn_to_play_again(subject: &mut Subject) {
    let play = |subject: &Subject| {
        let mut game = Game::at_first_move(subject, 2).ok()?;
        game.finish(false).ok()?;
        Some((
            game.is_at_start() || game.asks_for_move(),
            game.last().reply().clone(),
        ))
    };
    let Some((false, reply)) = play(subject).filter(|(_, reply)| reply.is_waiting()) else {
        return;
    };
    let question = reply.question();
    for answer in question
        .offers()
        .chain(WAYS_TO_PLAY_AGAIN.map(String::from))
        .unique()
        .take(10)
    {
        subject.habits.again = Some((question.clone(), answer));
        let mut game = Game::at_first_move(subject, 2).ok();
        if game
            .as_mut()
            .is_some_and(|game| game.finish(false).is_ok() && game.is_at_start())
        {
            return;
        }
    }
    subject.habits.again = None;
}
