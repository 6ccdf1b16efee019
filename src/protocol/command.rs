//! From a line to what it asks for.

use std::num::NonZeroU64;

use super::keyword::Keyword;
use super::number::{has_thousands, is_punctuated, is_separator, items, number};
use super::refusal::{Suggestion, Usage};
use super::{Line, Refusal};
use crate::game::{Level, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Blank,
    Number(i64),
    Take {
        pile: usize,
        count: i64,
    },
    /// Yes or no.
    Answer(bool),
    Help,
    Score,
    Resign,
    Quit,
    Candies,
    Games,
    Play {
        game: String,
        piles: Vec<i64>,
    },
    Level(Level),
    First(Side),
    Hint,
    Review,
    Challenge(Option<String>),
    Json,
    Status,
    Device(Device),
    Class(ClassCommand),
    /// Not understood. It is a command so that it gets a reply and a prompt like any other.
    Invalid(Refusal),
}

/// A command that involves other people. Names and codes are as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClassCommand {
    Join(String),
    /// `join`, for a simulated pupil.
    Rehearse(String),
    Rejoin(String),
    /// `rejoin`, unless the player is connected from another [`Device`].
    Resume(String),
    /// This names the class that a guest's later commands are for, by its code.
    Choose(String),
    Who,
    Top,
    Match(Option<String>),
    Cancel,
    /// This turns down that player's invitation, or with no name, all of them.
    Decline(Option<String>),
}

/// A secret random number by which a program that has lost its connection is known again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Device(NonZeroU64);

impl Device {
    /// It takes 16 hexadecimal digits, so that nobody chooses one that can be guessed.
    pub(crate) fn parse(digits: &str) -> Option<Self> {
        let number = u64::from_str_radix(digits, 16)
            .ok()
            .filter(|_| digits.len() == 16);
        NonZeroU64::new(number?).map(Self)
    }
}

impl Command {
    /// Whether it is a move, or the choice of who starts.
    pub(crate) fn is_turn(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Take { .. } | Self::Answer(_))
    }

    /// Whether it neither starts a game nor depends on one.
    pub(crate) fn is_aside(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Blank
                | Help
                | Score
                | Games
                | Level(_)
                | First(_)
                | Json
                | Status
                | Device(_)
                | Invalid(_)
        )
    }

    pub(crate) fn parse(line: &Line) -> Self {
        line.text().and_then(parse).unwrap_or_else(Self::Invalid)
    }
}

fn parse(text: &str) -> Result<Command, Refusal> {
    if let Some(number) = number(text) {
        return Ok(Command::Number(number));
    }
    if let Some(take) = lettered_move(text) {
        return Ok(take);
    }
    if text.is_empty() {
        return Ok(Command::Blank);
    }
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let rest = rest.trim_start();
    match word.parse::<Keyword>() {
        Ok(keyword) if keyword.is_for_programs() && rest.is_empty() => Err(unknown(text, word)),
        Ok(keyword) => with_arguments(keyword, rest).map_err(Refusal::BadArguments),
        Err(_) => Err(unknown(text, word)),
    }
}

/// The command that begins with `keyword` and goes on with `rest`.
fn with_arguments(keyword: Keyword, rest: &str) -> Result<Command, Usage> {
    let lower_case = rest.to_ascii_lowercase();
    let given = || (!rest.is_empty()).then(|| rest.to_owned());
    let alone = |command| rest.is_empty().then_some(command).ok_or(Usage::Alone);
    let class = |command| Ok(Command::Class(command));
    match keyword {
        Keyword::Help => Ok(Command::Help),
        Keyword::Yes => alone(Command::Answer(true)),
        Keyword::No => alone(Command::Answer(false)),
        Keyword::Score => alone(Command::Score),
        Keyword::Resign => alone(Command::Resign),
        Keyword::Quit | Keyword::Exit => alone(Command::Quit),
        Keyword::Candies => alone(Command::Candies),
        Keyword::Games => alone(Command::Games),
        Keyword::Hint => alone(Command::Hint),
        Keyword::Review => alone(Command::Review),
        Keyword::Json => alone(Command::Json),
        Keyword::Status => alone(Command::Status),
        Keyword::Device => Device::parse(rest)
            .map(Command::Device)
            .ok_or(Usage::Device),
        Keyword::Who => alone(Command::Class(ClassCommand::Who)),
        Keyword::Top => alone(Command::Class(ClassCommand::Top)),
        Keyword::Cancel => alone(Command::Class(ClassCommand::Cancel)),
        Keyword::Play => play(&lower_case),
        Keyword::Level => lower_case.parse().map(Command::Level).or(Err(Usage::Level)),
        Keyword::First => match lower_case.as_str() {
            "me" => Ok(Command::First(Side::Player)),
            "computer" => Ok(Command::First(Side::Rival)),
            _ => Err(Usage::First),
        },
        Keyword::Challenge if rest.contains(char::is_whitespace) => Err(Usage::Challenge),
        Keyword::Challenge => Ok(Command::Challenge((!rest.is_empty()).then_some(lower_case))),
        Keyword::Join => class(ClassCommand::Join(given().ok_or(Usage::Join)?)),
        Keyword::Rehearse => class(ClassCommand::Rehearse(rest.to_owned())),
        Keyword::Rejoin => class(ClassCommand::Rejoin(given().ok_or(Usage::Rejoin)?)),
        Keyword::Class => class(ClassCommand::Choose(given().ok_or(Usage::Class)?)),
        Keyword::Resume => class(ClassCommand::Resume(rest.to_owned())),
        Keyword::Decline => class(ClassCommand::Decline(given())),
        Keyword::Match => class(ClassCommand::Match(given())),
    }
}

fn play(arguments: &str) -> Result<Command, Usage> {
    let arguments = arguments.trim_start_matches(is_separator);
    let (game, list) = arguments
        .split_once(is_separator)
        .unwrap_or((arguments, ""));
    if has_thousands(list) || items(list).any(is_punctuated) {
        return Err(Usage::WholePiles);
    }
    match items(list).map(number).collect() {
        Some(piles) if !game.is_empty() => Ok(Command::Play {
            game: game.to_owned(),
            piles,
        }),
        _ => Err(Usage::Play),
    }
}

/// `b 3` or `B3`.
fn lettered_move(text: &str) -> Option<Command> {
    let (pile, count) = split_pile(text)?;
    Some(Command::Take {
        pile,
        count: number(count)?,
    })
}

/// The pile whose letter begins `text`, and what follows the letter.
fn split_pile(text: &str) -> Option<(usize, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let letter = letter.chars().next()?.to_ascii_lowercase();
    let pile = ('a'..='z').position(|candidate| candidate == letter)?;
    Some((pile, rest.trim_start()))
}

/// The refusal of `text`, whose first word is `word`, with a guess at what was meant.
fn unknown(text: &str, word: &str) -> Refusal {
    let count = split_pile(text).map_or(text, |(_, count)| count);
    let nearest = if is_punctuated(count) {
        Some(Suggestion::WholeNumber)
    } else {
        nearest_keyword(&word.to_ascii_lowercase()).map(Suggestion::Command)
    };
    Refusal::UnknownCommand { nearest }
}

fn nearest_keyword(typed: &str) -> Option<Keyword> {
    let word = nearest(typed, Keyword::suggested().map(Keyword::as_str))?;
    word.parse().ok()
}

/// The known word that `typed` is a slip for, or the start of.
pub(crate) fn nearest<'w>(
    typed: &str,
    known: impl IntoIterator<Item = &'w str>,
) -> Option<&'w str> {
    // Longer than any known word by more than a slip; comparing it would only cost time.
    if typed.len() > 32 {
        return None;
    }
    let slips = |word: &str| match strsim::osa_distance(typed, word) {
        _ if typed.len() >= 3 && word.starts_with(typed) => Some(1),
        // Too many everyday words are one slip from a short command: two and who, to and top.
        _ if word.len() <= 3 && typed.len() <= 3 => None,
        slips => (slips <= 1 + usize::from(word.len().min(typed.len()) > 5)).then_some(slips),
    };
    let close = known
        .into_iter()
        .filter_map(|word| Some((slips(word)?, word)));
    // Of two that are equally near, the one with the letters that were typed: jion is not json.
    let strangers = |word: &str| typed.chars().filter(|&c| !word.contains(c)).count();
    close
        .min_by_key(|&(slips, word)| (slips, strangers(word)))
        .map(|(_, word)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nim(piles: &[i64]) -> Result<Command, Refusal> {
        Ok(Command::Play {
            game: "nim".to_owned(),
            piles: piles.to_vec(),
        })
    }

    #[test]
    fn piles_are_listed_with_any_digits_and_any_commas() {
        for list in [
            "3 4 5",
            "3,4,5",
            "3, 4, 5,",
            "3，4，5",
            "３、４、５",
            "٣،٤،٥",
            "3;4;5",
        ] {
            assert_eq!(
                parse(&format!("play nim {list}")),
                nim(&[3, 4, 5]),
                "{list}"
            );
        }
        assert_eq!(parse("play nim 100,200,300"), nim(&[100, 200, 300]));
        assert_eq!(parse("play nim 50,100"), nim(&[50, 100]));
        assert_eq!(parse("play nim 1, 500"), nim(&[1, 500]));
        assert_eq!(parse("B٣"), Ok(Command::Take { pile: 1, count: 3 }));
    }

    #[test]
    fn thousands_and_fractions_are_not_taken_for_other_numbers() {
        let piles = Err(Refusal::BadArguments(Usage::WholePiles));
        let count = Err(Refusal::UnknownCommand {
            nearest: Some(Suggestion::WholeNumber),
        });
        for typed in [
            "1,000",
            "1,001",
            "1,500",
            "10,000",
            "1，000",
            "1 000",
            "1'000",
            "١٬٠٠٠",
            "1.000",
            "1.5",
            ".5",
        ] {
            assert_eq!(parse(&format!("play sticks {typed}")), piles, "{typed}");
            assert_eq!(parse(&format!("play nim 3 {typed}")), piles, "{typed}");
            assert_eq!(parse(typed), count, "{typed}");
            assert_eq!(parse(&format!("b {typed}")), count, "{typed}");
        }
        assert_eq!(parse("2 3"), Err(Refusal::UnknownCommand { nearest: None }));
        assert_eq!(
            parse("play nim three"),
            Err(Refusal::BadArguments(Usage::Play))
        );
    }

    #[test]
    fn every_suggested_word_is_a_command() {
        for word in Keyword::suggested().map(Keyword::as_str) {
            assert!(
                !matches!(parse(word), Err(Refusal::UnknownCommand { .. })),
                "{word}"
            );
        }
    }

    #[test]
    fn slips_are_near_and_other_words_are_not() {
        let suggestion = |typed| nearest_keyword(typed).map(Keyword::as_str);
        for (typed, meant) in [
            ("hlep", "help"),
            ("chalange", "challenge"),
            ("rev", "review"),
            ("hints", "hint"),
            ("jion", "join"),
            ("jsno", "json"),
        ] {
            assert_eq!(suggestion(typed), Some(meant));
        }
        for typed in ["seven", "two", "7.0", "x", "banana"] {
            assert_eq!(suggestion(typed), None, "{typed}");
        }
    }
}
