//! From a line to what it asks for.

#[cfg(test)]
mod tests;

use super::keyword::Keyword;
use super::number::{has_thousands, is_punctuated, is_separator, items, number};
use super::refusal::{Suggestion, Usage};
use super::{HelpTopic, Line, Refusal, Vocabulary, conjecture};
use crate::game::{Catalog, Claim, Level, OwnRules, Side};

/// What one line asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Blank,
    Number(i64),
    Take {
        pile: usize,
        count: i64,
    },
    /// `take 2`, which unlike `2` never starts a game.
    Remove(i64),
    /// Yes or no.
    Answer(bool),
    Help(Option<HelpTopic>),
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
    /// A terminal always gets a hint in steps. A program asks for that with `hint step`.
    Hint {
        in_steps: bool,
    },
    Review,
    Rules(Option<OwnRules>),
    Claim(Option<String>, Claim),
    /// This plays the pile that the last claim got wrong.
    Try,
    Quiz(Option<String>),
    Again,

    Challenge(Option<String>),
    Json,
    Status,
    /// A whole line that begins with a word of the extension's [`Vocabulary`].
    Extension(String),
    /// Not understood. It is a command so that it gets a reply and a prompt like any other.
    Invalid(Refusal),
}

impl Command {
    /// Whether it is a move, or the choice of who starts.
    pub(crate) fn is_turn(&self) -> bool {
        matches!(
            self,
            Self::Number(_) | Self::Take { .. } | Self::Remove(_) | Self::Answer(_)
        )
    }

    /// Whether it neither starts a game nor depends on one.
    pub(crate) fn is_aside(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Blank
                | Help(_)
                | Rules(_)
                | Score
                | Games
                | Level(_)
                | First(_)
                | Json
                | Status
                | Invalid(_)
        )
    }

    /// Parses a line. The name of one of the `games`, typed alone, starts that game.
    pub(crate) fn parse(line: &Line, games: &Catalog, extension: &Vocabulary) -> Self {
        line.text()
            .and_then(|text| parse(text, games, extension))
            .unwrap_or_else(Self::Invalid)
    }
}

fn parse(text: &str, games: &Catalog, extension: &Vocabulary) -> Result<Command, Refusal> {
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
    if let Ok(keyword) = word.parse() {
        if keyword == Keyword::Play && names_an_opponent(rest, games) {
            let nearest = Some(Suggestion::PlayPerson(extension.play_person));
            return Err(Refusal::UnknownCommand { nearest });
        }
        return with_arguments(keyword, rest.trim_start()).map_err(Refusal::BadArguments);
    }
    if extension.has(word) {
        return Ok(Command::Extension(text.to_owned()));
    }
    let game = text.to_ascii_lowercase();
    if games.find(&game).is_some() || OwnRules::NAMES.contains(&game.as_str()) {
        return Ok(Command::Play {
            game,
            piles: Vec::new(),
        });
    }
    Err(unknown(text, word, extension))
}

/// The command that begins with `keyword` and goes on with `rest`.
fn with_arguments(keyword: Keyword, rest: &str) -> Result<Command, Usage> {
    let lower_case = rest.to_ascii_lowercase();
    let given = || (!rest.is_empty()).then(|| rest.to_owned());
    let alone = |command| rest.is_empty().then_some(command).ok_or(Usage::Alone);

    match keyword {
        Keyword::Help => Ok(Command::Help(lower_case.parse().ok())),
        Keyword::Yes => alone(Command::Answer(true)),
        Keyword::No => alone(Command::Answer(false)),
        Keyword::Score => alone(Command::Score),
        Keyword::Resign => alone(Command::Resign),
        Keyword::Quit | Keyword::Exit => alone(Command::Quit),
        Keyword::Candies => alone(Command::Candies),
        Keyword::Games => alone(Command::Games),
        Keyword::Hint if lower_case == "step" => Ok(Command::Hint { in_steps: true }),
        Keyword::Hint => alone(Command::Hint { in_steps: false }),
        Keyword::Try => alone(Command::Try),
        Keyword::Again => alone(Command::Again),
        Keyword::Take => take(&lower_case).ok_or(Usage::Take),
        Keyword::Rules => given()
            .as_deref()
            .map(conjecture::own_rules)
            .transpose()
            .map(Command::Rules),
        Keyword::Claim => {
            conjecture::claim(&lower_case).map(|(game, claim)| Command::Claim(game, claim))
        }
        Keyword::Quiz if rest.contains(char::is_whitespace) => Err(Usage::Quiz),
        Keyword::Quiz => Ok(Command::Quiz((!rest.is_empty()).then_some(lower_case))),
        Keyword::Review => alone(Command::Review),
        Keyword::Json => alone(Command::Json),
        Keyword::Status => alone(Command::Status),
        Keyword::Play => play(&lower_case),
        Keyword::Level => lower_case.parse().map(Command::Level).or(Err(Usage::Level)),
        Keyword::First => match lower_case.as_str() {
            "me" => Ok(Command::First(Side::Player)),
            "computer" => Ok(Command::First(Side::Rival)),
            _ => Err(Usage::First),
        },
        Keyword::Challenge if rest.contains(char::is_whitespace) => Err(Usage::Challenge),
        Keyword::Challenge => Ok(Command::Challenge((!rest.is_empty()).then_some(lower_case))),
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

/// Whether these words after `play` are like "with Tom".
fn names_an_opponent(words: &str, games: &Catalog) -> bool {
    let first = words
        .split_whitespace()
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    matches!(&*first, "with" | "against" | "vs" | "versus") && games.find(&first).is_none()
}

/// What follows `take`: `2`, `2 sticks`, `b 2` or `2 from b`.
fn take(lower_case: &str) -> Option<Command> {
    let is_filler =
        |word: &&str| ["stick", "sticks", "candy", "candies", "from", "pile"].contains(word);
    match lower_case
        .split_whitespace()
        .filter(|word| !is_filler(word))
        .collect::<Vec<_>>()[..]
    {
        [only] => number(only)
            .map(Command::Remove)
            .or_else(|| lettered_move(only)),
        [one, other] => lettered_move(&format!("{one} {other}"))
            .or_else(|| lettered_move(&format!("{other} {one}"))),
        _ => None,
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
fn unknown(text: &str, word: &str, extension: &Vocabulary) -> Refusal {
    let count = split_pile(text).map_or(text, |(_, count)| count);
    let word = word.to_ascii_lowercase();
    let in_words = ["one", "two", "three"]
        .iter()
        .zip(1..)
        .find(|(name, _)| **name == word);
    let number = number(&word)
        .filter(|_| text.contains(char::is_alphabetic))
        .or(in_words.map(|(_, number)| number));
    let nearest = if is_punctuated(count) {
        Some(Suggestion::WholeNumber)
    } else if let Some(number) = number.and_then(|it| it.try_into().ok()) {
        Some(Suggestion::Digits(number))
    } else if matches!(
        &*word,
        "stop" | "bye" | "goodbye" | "end" | "leave" | "logout"
    ) {
        Some(Suggestion::Leave)
    } else {
        nearest_command(&word, extension).map(Suggestion::Command)
    };
    Refusal::UnknownCommand { nearest }
}

fn nearest_command(typed: &str, extension: &Vocabulary) -> Option<&'static str> {
    let built_in = Keyword::suggested().map(Keyword::as_str);
    nearest(typed, built_in.chain(extension.commands.iter().copied()))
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
