//! The checks that only a server gets. Each compares the server with itself: lines that arrive
//! awkwardly must do what the same lines do when they arrive one by one.

use super::Judgement;
use crate::check::assignment::Exercise;
use crate::check::dialogue::{ProgramOutput, Subject};
use crate::check::game::{CANDIES, Game, Seen};
use crate::check::marks::Finding;

/// Two legal lines that end with a move, with the pile from which that move is made.
#[derive(Clone, Copy)]
struct Script {
    first: i64,
    pile: i64,
    count: i64,
}

fn scripts(subject: &Subject) -> [Script; 2] {
    let script = |first, pile, count| Script { first, pile, count };
    match subject.exercise() {
        Exercise::Sticks => [script(12, 12, 2), script(19, 19, 1)],
        Exercise::Candies => [script(2, CANDIES - 5, 1), script(4, CANDIES - 5, 3)],
    }
}

/// The replies to both lines of `script`, when they are sent in the ordinary way.
fn ordinary(subject: &Subject, script: Script) -> Result<[Seen; 2], Finding> {
    let mut game = Game::open(subject)?;
    game.say(script.first)?;
    let first = game.last().clone();
    game.say(script.count)?;
    Ok([first, game.last().clone()])
}

fn is_as_usual(game: &Game, script: Script, usual: &Seen) -> bool {
    game.last().agrees_with(usual) || game.shows_move(script.pile, script.count)
}

/// How often `reply` asks its last question. Once more than usual shows a phantom blank line.
fn times_asked(reply: &ProgramOutput) -> usize {
    let words = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
    let question = reply
        .text()
        .lines()
        .map(words)
        .rfind(|line| !line.is_empty())
        .unwrap_or_default();
    let text = words(reply.text());
    // A question that is repeated on one line overlaps itself, so only its end is counted.
    let ending = question
        .char_indices()
        .rev()
        .take(16)
        .last()
        .map_or("", |(at, _)| &question[at..]);
    text.matches(ending).count() * usize::from(!ending.is_empty())
}

/// Sends each line of a script as the packets that `cut` makes of it.
fn sent_as(subject: &Subject, how: &str, cut: fn(i64) -> Vec<String>) -> Judgement {
    let [script, _] = scripts(subject);
    let usual = ordinary(subject, script)?;
    let mut game = Game::open(subject)?;
    let expected = format!("The usual replies, with each line sent {how}.");
    for (line, usual) in [script.first, script.count].into_iter().zip(&usual) {
        let packets = cut(line);
        let packets: Vec<_> = packets.iter().map(String::as_str).collect();
        // The same line was answered when it was sent in the ordinary way.
        let reply = game
            .dialogue()
            .send_packets(&packets)
            .map_err(Finding::failed)?;
        let is_whole = reply.is_waiting() && times_asked(&reply) <= times_asked(usual.reply());
        game.look_at(reply);
        if !is_whole {
            return Err(game.failure(
                expected,
                format!("It did not take {packets:?} as one line."),
            ));
        }
    }
    if !is_as_usual(&game, script, &usual[1]) {
        return Err(game.failure(expected, "The game did not go as it does otherwise."));
    }
    Ok(())
}

pub(super) fn split(subject: &Subject) -> Judgement {
    sent_as(subject, "in two packets", |number| {
        let line = format!("{number}\n");
        vec![line[..1].to_owned(), line[1..].to_owned()]
    })
}

pub(super) fn crlf(subject: &Subject) -> Judgement {
    sent_as(subject, "with CR LF at its end", |number| {
        vec![format!("{number}\r\n")]
    })
}

pub(super) fn together(subject: &Subject) -> Judgement {
    let [script, _] = scripts(subject);
    let [first, second] = ordinary(subject, script)?;
    let mut game = Game::open(subject)?;
    let packet = format!("{}\n{}\n", script.first, script.count);
    let mut both = game
        .dialogue()
        .send_packets(&[&packet])
        .map_err(Finding::failed)?;
    for attempt in 0..2 {
        game.look_at(both.after(first.reply()));
        if is_as_usual(&game, script, &second) {
            return Ok(());
        }
        // The second reply may come a while after the first.
        match (attempt == 0 && both.is_waiting()).then(|| game.dialogue().hear()) {
            Some(Ok(more)) => both = both.followed_by(more),
            _ => break,
        }
    }
    Err(game.failure(
        "A reply to each of the two lines.",
        format!("It did not take {packet:?} as two lines."),
    ))
}

pub(super) fn two_players(subject: &Subject) -> Judgement {
    const EXPECTED: &str = "Each of two players is answered, and has their own game.";
    let scripts = scripts(subject);
    let usual = [
        ordinary(subject, scripts[0])?,
        ordinary(subject, scripts[1])?,
    ];
    let mut first = Game::open(subject)?;
    first.say(scripts[0].first)?;
    let mut second = Game::open(subject).map_err(|failure| {
        let problem = format!(
            "A second player was not served while the first was playing. {}",
            failure.problem()
        );
        first.failure(EXPECTED, problem)
    })?;
    second.say(scripts[1].first).map_err(Finding::failed)?;
    for ((game, script), usual) in [&mut first, &mut second]
        .into_iter()
        .zip(scripts)
        .zip(&usual)
    {
        game.say(script.count).map_err(Finding::failed)?;
        if !is_as_usual(game, script, &usual[1]) {
            return Err(game.failure(
                EXPECTED,
                "This player's game was changed by another's, on a second connection.",
            ));
        }
    }
    Ok(())
}
