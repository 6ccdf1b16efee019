//! Splits a line into words and numbers, and holds the vocabulary that the readers share.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A word in lower case, without an ending such as `'s`.
    Word(String),
    Number(i64),
    /// A dash or a slash, which may join numbers into a range.
    Dash,
    /// A comma, a bracket or the like, which ends a clause.
    Pause,
    /// The end of a sentence.
    Stop,
}

impl Token {
    /// Whether this is one of the words in `list`, which has spaces between them.
    pub(super) fn is(&self, list: &str) -> bool {
        matches!(self, Self::Word(word) if list.split(' ').any(|listed| listed == word))
    }

    pub(super) fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub(super) fn is_word(&self) -> bool {
        matches!(self, Self::Word(_))
    }

    pub(super) fn side(&self) -> Option<Side> {
        if self.is("you your yours player human user u") {
            Some(Side::Player)
        } else if self
            .is("computer computers i me my mine cpu ai bot robot machine opponent pc comp")
        {
            Some(Side::Computer)
        } else {
            None
        }
    }

    /// Whether this word says that its subject won (true) or lost (false).
    pub(super) fn outcome(&self) -> Option<bool> {
        const WINNING: &str = "win wins won winner victory victories victorious beat beats \
            champion triumph triumphs outsmarted";
        const LOSING: &str = "lose loses lost loss losses loser loose looses looser defeat \
            defeats defeated beaten";
        (self.is(WINNING) || self.is(LOSING)).then(|| self.is(WINNING))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Player,
    Computer,
}

/// Whether these tokens begin with "Player 2", which is the computer, since the player moves first.
pub(super) fn is_second_player(tokens: &[Token]) -> bool {
    matches!(tokens, [first, Token::Number(2), ..] if first.is("player"))
}

pub(super) fn has(tokens: &[Token], list: &str) -> bool {
    tokens.iter().any(|token| token.is(list))
}

pub(super) fn tokens(line: &str) -> Vec<Token> {
    let line = ["(s)", "(es)", "(ies)", "/ies"]
        .iter()
        .fold(line.to_lowercase(), |line, plural| line.replace(plural, ""))
        .replace('\u{2019}', "'");
    let mut found = Vec::new();
    let mut rest = line.as_str();
    while let Some(first) = rest.chars().next() {
        let before = &line[..line.len() - rest.len()];
        let length = if first.is_ascii_digit() {
            read_number(before, rest, &mut found)
        } else if first.is_alphabetic() {
            let length = span(rest, |c| c.is_alphabetic() || c == '\'');
            found.push(word(&rest[..length]));
            length
        } else {
            let is_trailing_off = rest.starts_with("..") || before.ends_with('.');
            found.extend(match first {
                '.' if is_trailing_off => None,
                '.' | '!' | '?' => Some(Token::Stop),
                ',' | ';' | '(' | ')' | '[' | ']' | '|' => Some(Token::Pause),
                '-' | '/' | '\u{2013}' | '\u{2014}' => Some(Token::Dash),
                _ => None,
            });
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    spell_numbers(&mut found);
    found
}

fn span(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// Adds the number that starts `rest`, unless it is a percentage, a fraction or an ordinal, and
/// returns its length.
fn read_number(before: &str, rest: &str, found: &mut Vec<Token>) -> usize {
    let digits = span(rest, |c| c.is_ascii_digit());
    let decimals = rest[digits..]
        .strip_prefix('.')
        .map_or("", |tail| &tail[..span(tail, |c| c.is_ascii_digit())]);
    let length = digits + decimals.len() + usize::from(!decimals.is_empty());
    let after = &rest[length..];
    let suffix = &after[..span(after, char::is_alphabetic)];
    let is_count = decimals.bytes().all(|digit| digit == b'0')
        && !after.trim_start().starts_with('%')
        && !["st", "nd", "rd", "th"].contains(&suffix);
    if let (true, Ok(number)) = (is_count, rest[..digits].parse::<i32>()) {
        let is_negative = before == "-" || before.ends_with(" -");
        if is_negative {
            found.pop();
        }
        found.push(Token::Number(i64::from(if is_negative {
            -number
        } else {
            number
        })));
    }
    length
}

fn word(text: &str) -> Token {
    let stem = if text.ends_with("n't") || text == "cannot" {
        "not"
    } else {
        text.split('\'').next().unwrap_or(text)
    };
    Token::Word(stem.to_owned())
}

/// Turns "two", "once", "a stick" and "no games" into numbers.
fn spell_numbers(tokens: &mut [Token]) {
    const NAMES: &str = "zero one two three four five six seven eight nine ten eleven twelve \
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    for index in 0..tokens.len() {
        let token = &tokens[index];
        let next_is = |list| tokens.get(index + 1).is_some_and(|next| next.is(list));
        let is_pronoun = index > 0 && tokens[index - 1].is("last final this that the next good");
        let number = if token.is("one") && is_pronoun || token.is("once") && next_is("more again") {
            None
        } else if token.is("once") || token.is("a") && next_is("stick candy single") {
            Some(1)
        } else if token.is("twice") {
            Some(2)
        } else if token.is("none") || token.is("no") && next_is("games wins losses sticks candies")
        {
            Some(0)
        } else {
            NAMES.split(' ').position(|name| token.is(name))
        };
        if let Some(number) = number {
            tokens[index] = Token::Number(number as i64);
        }
    }
}
