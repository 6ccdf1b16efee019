//! From a line to what it asks for.

use super::{Line, Refusal};
use crate::game::{Level, Side};

/// The first word of every command, for suggesting the nearest.
const WORDS: &[&str] = &[
    "help",
    "score",
    "resign",
    "quit",
    "exit",
    "candies",
    "games",
    "play",
    "level",
    "first",
    "hint",
    "review",
    "challenge",
    "json",
    "join",
    "rejoin",
    "who",
    "top",
    "match",
    "cancel",
];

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
    Who,
    Top,
    Match(Option<String>),
    Cancel,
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
            Blank | Help | Score | Games | Level(_) | First(_) | Json | Invalid(_)
        )
    }

    pub(crate) fn parse(line: &Line) -> Self {
        line.text().and_then(parse).unwrap_or_else(Self::Invalid)
    }
}

fn parse(text: &str) -> Result<Command, Refusal> {
    if let Some(command) = number(text)
        .map(Command::Number)
        .or_else(|| lettered_move(text))
    {
        return Ok(command);
    }
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let (word, rest) = (word.to_ascii_lowercase(), rest.trim_start());
    let argument = rest.to_ascii_lowercase();
    let usage = |usage| Err(Refusal::BadArguments(usage));
    let class = |command| Ok(Command::Class(command));
    match (word.as_str(), argument.as_str()) {
        ("help" | "?", _) => Ok(Command::Help),
        ("play", _) => play(&argument).map_or(
            usage("Name a game, and piles if you like: play nim 3 4 5"),
            Ok,
        ),
        ("level", level) => level
            .parse()
            .map(Command::Level)
            .or(usage("Choose level easy, level classic or level perfect.")),
        ("first", "me") => Ok(Command::First(Side::Player)),
        ("first", "computer") => Ok(Command::First(Side::Rival)),
        ("first", _) => usage("Choose first me or first computer."),
        ("challenge", "") => Ok(Command::Challenge(None)),
        ("challenge", _) if argument.contains(char::is_whitespace) => {
            usage("Name only the game: in a challenge, I deal the piles.")
        }
        ("challenge", _) => Ok(Command::Challenge(Some(argument))),
        ("join", "") => usage("Type join and your name, like this: join Sam"),
        ("join", _) => class(ClassCommand::Join(rest.to_owned())),
        ("rehearse", _) if !rest.is_empty() => class(ClassCommand::Rehearse(rest.to_owned())),
        ("rejoin", "") => usage("Type rejoin and the code that you were given when you joined."),
        ("rejoin", _) => class(ClassCommand::Rejoin(rest.to_owned())),
        ("match", "") => class(ClassCommand::Match(None)),
        ("match", _) => class(ClassCommand::Match(Some(rest.to_owned()))),
        (word, rest) => match (single_word(word), rest) {
            (Some(command), "") => Ok(command),
            (Some(_), _) => usage("That command takes nothing after it."),
            (None, _) => Err(Refusal::UnknownCommand {
                nearest: nearest(word, WORDS.iter().copied()),
            }),
        },
    }
}

fn single_word(word: &str) -> Option<Command> {
    Some(match word {
        "" => Command::Blank,
        "yes" | "y" => Command::Answer(true),
        "no" | "n" => Command::Answer(false),
        "score" => Command::Score,
        "resign" => Command::Resign,
        "quit" | "exit" | "q" => Command::Quit,
        "candies" => Command::Candies,
        "games" => Command::Games,
        "hint" => Command::Hint,
        "review" => Command::Review,
        "json" => Command::Json,
        "who" => Command::Class(ClassCommand::Who),
        "top" => Command::Class(ClassCommand::Top),
        "cancel" => Command::Class(ClassCommand::Cancel),
        _ => return None,
    })
}

fn play(arguments: &str) -> Option<Command> {
    let mut words = arguments
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !word.is_empty());
    Some(Command::Play {
        game: words.next()?.to_owned(),
        piles: words.map(number).collect::<Option<_>>()?,
    })
}

/// `b 3` or `B3`.
fn lettered_move(text: &str) -> Option<Command> {
    let (letter, count) = text.split_at_checked(1)?;
    let letter = letter.chars().next()?.to_ascii_lowercase();
    Some(Command::Take {
        pile: ('a'..='z').position(|candidate| candidate == letter)?,
        count: number(count.trim_start())?,
    })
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

/// A whole number in ASCII or full-width digits. It saturates, so any length keeps its sign.
fn number(text: &str) -> Option<i64> {
    let (sign, digits) = match text.strip_prefix(['-', '－', '−']) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix(['+', '＋']).unwrap_or(text)),
    };
    let mut value: Option<i64> = None;
    for c in digits.chars() {
        let digit = match c {
            '0'..='9' => c as i64 - '0' as i64,
            '０'..='９' => c as i64 - '０' as i64,
            _ => return None,
        };
        value = Some(value.unwrap_or(0).saturating_mul(10).saturating_add(digit));
    }
    value.map(|value| sign * value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_whole_and_decimal() {
        for seven in ["7", "+7", "07", "７", "＋０７"] {
            assert_eq!(number(seven), Some(7), "{seven}");
        }
        for other in [
            "", "+", "-", "7.0", "1e1", "seven", "0x7", "1 0", "+-7", "²",
        ] {
            assert_eq!(number(other), None, "{other}");
        }
    }

    #[test]
    fn every_suggested_word_is_a_command() {
        for word in WORDS {
            assert!(
                !matches!(parse(word), Err(Refusal::UnknownCommand { .. })),
                "{word}"
            );
        }
    }

    #[test]
    fn slips_are_near_and_other_words_are_not() {
        let suggestion = |typed| nearest(typed, WORDS.iter().copied());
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

    #[test]
    fn huge_numbers_keep_their_sign() {
        let digits = "9".repeat(255);
        assert_eq!(number(&digits), Some(i64::MAX));
        assert_eq!(number(&format!("-{digits}")), Some(-i64::MAX));
    }
}
