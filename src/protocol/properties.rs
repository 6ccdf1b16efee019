//! What must hold for any line. The seeded tests and the fuzzer both check it.

use std::sync::LazyLock;

use super::phrases::COLUMNS;
use super::{Command, LONGEST_LINE, Line, Vocabulary};
use crate::game::Catalog;

static GAMES: LazyLock<Catalog> = LazyLock::new(|| Catalog::new([], 1).unwrap());
const EXTENSION: Vocabulary = Vocabulary {
    commands: &["join", "match"],
    ..Vocabulary::NONE
};

/// Parses `bytes` as a command, and panics if a rule is broken.
pub(crate) fn check_line(bytes: &[u8]) {
    let line = Line::from_bytes(bytes);
    let command = Command::parse(&line, &GAMES, &EXTENSION);
    if let Command::Invalid(refusal) = &command {
        let message = refusal.to_string();
        assert!(message.is_ascii() && message.len() <= COLUMNS, "{message}");
    }
    let Line::Text(text) = line else {
        assert!(matches!(command, Command::Invalid(_)), "{command:?}");
        return;
    };
    if let Ok(number @ -999_999_999..) = text.parse() {
        assert_eq!(command, Command::Number(number));
    }
    match &command {
        Command::Extension(passed_on) => assert_eq!(*passed_on, text),
        _ => assert_eq!(parse(&text.to_ascii_uppercase()), command, "{text:?}"),
    }
    if let Some(plain) = plainly(&command).filter(|plain| plain.len() <= LONGEST_LINE) {
        assert_eq!(parse(&plain), command, "{text:?}");
    }
}

fn parse(text: &str) -> Command {
    Command::parse(&Line::from_bytes(text.as_bytes()), &GAMES, &EXTENSION)
}

/// How a program would write a command that has numbers in it.
fn plainly(command: &Command) -> Option<String> {
    match command {
        Command::Number(number) => Some(number.to_string()),
        Command::Take { pile, count } => Some(format!("{} {count}", ('a'..='z').nth(*pile)?)),
        Command::Play { game, piles } if !piles.is_empty() => {
            let piles: Vec<String> = piles.iter().map(i64::to_string).collect();
            Some(format!("play {game} {}", piles.join(" ")))
        }
        _ => None,
    }
}

#[test]
fn the_rules_hold_for_random_lines() {
    let starts = [
        "",
        "",
        "b",
        "play nim ",
        "PLAY",
        "join ",
        "match",
        "level ",
        "hlep",
        "claim ",
        "rules 1",
        "take ",
    ];
    let parts = [
        "1", "0", "000", "٧", "𝟩", "-", "+", ",", "，", ".", " ", " ", "\t", "é", "easy", "n",
        " wins", "\u{feff}",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut line = rng.choice(starts).unwrap().to_owned();
        line.extend((0..rng.u8(..7)).filter_map(|_| rng.choice(parts)));
        check_line(line.as_bytes());
    }
}
