//! Reading the piles and formulas of a claim, written as pupils write them in an exercise book.

use std::iter::Peekable;

use itertools::Itertools;

use super::number::{is_separator, number};
use crate::game::Term;

/// No term needs a larger number than this. Every result is clamped to it, so none can overflow.
const LARGEST_NUMBER: i64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Number(i64),
    /// `n`, `k` or `x`.
    Variable(char),
    Plus,
    Minus,
    Times,
    Open,
    Close,
    /// A comma, "and" or "or". A space alone also parts two terms, if nothing joins them.
    Separator,
}

/// `step * n + offset`.
#[derive(Clone, Copy)]
struct Linear {
    step: i64,
    offset: i64,
}

/// The terms of `1 5 9`, `4 x n + 1` or `7n or 7n+2`. The text must be in lower case.
pub(super) fn terms(text: &str) -> Option<Vec<Term>> {
    let mut tokens = tokens(text)?.into_iter().peekable();
    let mut terms = Vec::new();
    loop {
        while tokens.next_if_eq(&Token::Separator).is_some() {}
        let before = tokens.len();
        if before == 0 {
            return Some(terms);
        }
        let Linear { step, offset } = sum(&mut tokens)?;
        // A pile is one number: `1-3` and `1+4` are likelier a range and a slip than sums.
        if step < 0 || (step == 0 && before - tokens.len() > 1) {
            return None;
        }
        terms.push(Term {
            step: step as i32,
            offset: offset as i32,
        });
    }
}

/// Whether `word` could be part of a formula, and so is not the name of a game.
pub(super) fn is_formula(word: &str) -> bool {
    tokens(word).is_some()
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let mut chars = text.chars().map(half_width).peekable();
    let mut tokens = Vec::new();
    while let Some(first) = chars.next() {
        let is_before_digit = chars.peek().is_some_and(|c| c.is_numeric());
        let mut run = |belongs: fn(char) -> bool| -> String {
            std::iter::once(first)
                .chain(chars.peeking_take_while(|&c| belongs(c)))
                .collect()
        };
        tokens.push(match first {
            '+' => Token::Plus,
            '-' | '–' | '−' => Token::Minus,
            '*' | '×' | '·' | '⋅' => Token::Times,
            '(' => Token::Open,
            ')' => Token::Close,
            '&' => Token::Separator,
            'n' | 'k' | 'x' if is_before_digit => (first == 'x').then_some(Token::Times)?,
            'n' | 'k' | 'x' => Token::Variable(first),
            _ if first.is_whitespace() => continue,
            _ if is_separator(first) => Token::Separator,
            _ if first.is_numeric() => {
                Token::Number(number(&run(char::is_numeric))?.min(LARGEST_NUMBER))
            }
            _ => matches!(run(char::is_alphabetic).as_str(), "and" | "or")
                .then_some(Token::Separator)?,
        });
    }
    // Beside another letter, x is the sign for times.
    if tokens
        .iter()
        .any(|token| matches!(token, Token::Variable('n' | 'k')))
    {
        tokens
            .iter_mut()
            .filter(|it| **it == Token::Variable('x'))
            .for_each(|x| *x = Token::Times);
    }
    Some(tokens)
}

/// A Chinese or Japanese keyboard types the full-width forms of ASCII.
fn half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8).to_ascii_lowercase(),
        _ => c,
    }
}

type Tokens = Peekable<std::vec::IntoIter<Token>>;

/// It recurses once for each bracket, and a line has at most 256 bytes.
fn sum(tokens: &mut Tokens) -> Option<Linear> {
    let mut total = match tokens.peek()? {
        Token::Minus => Linear::new(0, 0),
        _ => product(tokens)?,
    };
    while let Some(sign) = tokens.next_if(|token| matches!(token, Token::Plus | Token::Minus)) {
        let sign = if sign == Token::Plus { 1 } else { -1 };
        let next = product(tokens).filter(|next| next.step == 0 || total.step == 0)?;
        total = Linear::new(
            total.step + sign * next.step,
            total.offset + sign * next.offset,
        );
    }
    Some(total)
}

fn product(tokens: &mut Tokens) -> Option<Linear> {
    let mut total = factor(tokens)?;
    // A number needs no sign before a letter or a bracket.
    while tokens.next_if_eq(&Token::Times).is_some()
        || (total.step == 0 && matches!(tokens.peek(), Some(Token::Variable(_) | Token::Open)))
    {
        let next = factor(tokens).filter(|next| next.step == 0 || total.step == 0)?;
        total = Linear::new(
            total.step * next.offset + next.step * total.offset,
            total.offset * next.offset,
        );
    }
    Some(total)
}

fn factor(tokens: &mut Tokens) -> Option<Linear> {
    match tokens.next()? {
        Token::Number(number) => Some(Linear::new(0, number)),
        Token::Variable(_) => Some(Linear::new(1, 0)),
        Token::Open => sum(tokens).filter(|_| tokens.next() == Some(Token::Close)),
        _ => None,
    }
}

impl Linear {
    fn new(step: i64, offset: i64) -> Self {
        let [step, offset] = [step, offset].map(|it| it.clamp(-LARGEST_NUMBER, LARGEST_NUMBER));
        Self { step, offset }
    }
}

#[test]
fn a_formula_is_read_however_it_is_written() {
    let read = |text| terms(text).map(|terms| crate::game::Claim::new(terms).to_string());
    for text in [
        "4n+1",
        "4 n + 1",
        "4 x n + 1",
        "4xn+1",
        "4 × n + 1",
        "n*4+1",
        "n x 4 + 1",
        "1 + 4k",
        "4x + 1",
        "４ｎ＋１",
        "４Ｎ＋１",
        "4·n+1",
        "4(n) + 1",
        "(4 x n) + 1",
        "4(n+1) − 3",
    ] {
        assert_eq!(read(text).as_deref(), Some("4n+1"), "{text}");
    }
    for text in [
        "7n or 7n+2",
        "7n 7n + 2",
        "7 n, 7 n + 2",
        "7n+2 and 7n",
        "7n & 7n+2",
    ] {
        assert_eq!(read(text).as_deref(), Some("7n 7n+2"), "{text}");
    }
    assert_eq!(read("9, 1，５ and 13").as_deref(), Some("1 5 9 13"));
    assert_eq!(read("-3+4n").as_deref(), Some("4n-3"));
    for text in [
        "1-3", "4n1", "4x1", "1+4", "-1", "n*n", "4n+", "1-4n", "(4n", "4n)", "1.5", "four", "4n=1",
    ] {
        assert_eq!(read(text), None, "{text}");
    }
}
