//! What a reply ends by asking.

use super::words::{Token, has, tokens};

const ASKING: &str = "how enter type choose pick input give number select many please take \
    remove start starting size again";

/// The end of a reply, from its last line with words in it.
#[derive(Clone, Debug, Default)]
pub(in crate::check) struct Question {
    tokens: Vec<Token>,
    /// The last character that is not white space.
    mark: Option<char>,
    /// Whether the cursor was left on the same line.
    is_open: bool,
    /// Whether one of the last lines has the punctuation or the words of a question.
    asks: bool,
    /// Its word for yes as it is printed, since a program may take it in no other case.
    yes: Option<&'static str>,
}

impl Question {
    pub(in crate::check) fn read(text: &str) -> Self {
        let mut worded = text
            .lines()
            .rev()
            .filter(|line| line.contains(char::is_alphabetic));
        let last = worded.next().unwrap_or_default();
        let above = worded.next().unwrap_or_default();
        let words = tokens(last);
        let mark = text.trim_end().chars().last();
        let open_line = text.rsplit('\n').next().unwrap_or_default();
        let is_open = open_line.contains(|c: char| !c.is_whitespace() && c != '|');
        let is_statement = last.trim_end().ends_with(['.', '!']);
        let asks = is_open
            || last.contains('?')
            || matches!(mark, Some(':' | '>'))
            || has(
                &words,
                if is_statement {
                    "how enter type input choose"
                } else {
                    ASKING
                },
            )
            || above.trim_end().ends_with(['?', ':']);
        Self {
            tokens: words,
            mark,
            is_open,
            asks,
            yes: ["yes", "Yes", "YES", "y", "Y"].into_iter().find(|yes| {
                last.split(|c: char| !c.is_alphabetic())
                    .any(|word| word == *yes)
            }),
        }
    }

    /// It only sets how long silence must last. No check is judged by it.
    pub(in crate::check) fn asks(&self) -> bool {
        self.asks
    }

    /// Whether the cursor stands right after a prompt's usual punctuation.
    pub(in crate::check) fn is_plain_prompt(&self) -> bool {
        self.is_open && matches!(self.mark, Some(':' | '?' | '>'))
    }

    /// Whether this looks like a program that is pausing for effect.
    pub(in crate::check) fn trails_off(&self) -> bool {
        matches!(self.mark, Some('.' | '\u{2026}')) && !has(&self.tokens, "how enter type press")
    }

    /// Whether both have the same words, apart from numbers and the plurals that follow them.
    pub(in crate::check) fn is_like(&self, other: &Self) -> bool {
        self.fixed_words().eq(other.fixed_words())
    }

    /// The answer to a question that is no part of the game: "Press Enter" or "Again (y/n)?".
    pub(in crate::check) fn courtesy(&self) -> Option<&'static str> {
        let mut sentences = self.tokens.rsplit(|token| *token == Token::Stop);
        let last = sentences.find(|sentence| sentence.iter().any(Token::is_word))?;
        let wants_number = has(last, "how many number amount count size")
            || last.iter().any(|token| token.number().is_some());
        let is_pause = has(last, "press hit push") && has(last, "enter return key")
            || last
                .windows(2)
                .any(|pair| pair[0].is("enter") && pair[1].is("to"));
        if has(last, "yes y") && has(last, "no n") {
            self.yes
        } else {
            (is_pause && !wants_number && !has(last, "then type")).then_some("")
        }
    }

    /// The letters and digits that it offers as answers, as in "(s/n)" or "1 to play again".
    pub(in crate::check) fn offers(&self) -> impl Iterator<Item = String> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Word(word) if word.chars().count() == 1 => Some(word.clone()),
            Token::Number(number @ 0..=9) => Some(number.to_string()),
            _ => None,
        })
    }

    fn fixed_words(&self) -> impl Iterator<Item = &Token> {
        let varies = |token: &Token| token.is("stick sticks candy candies is are or");
        self.tokens
            .iter()
            .filter(move |token| token.is_word() && !varies(token))
    }
}
