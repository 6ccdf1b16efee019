//! Turns what a program printed into facts, whatever its wording. Nothing here does any I/O.
//!
//! The reader knows English words for taking, being left, winning and losing. What it does not
//! recognise it leaves out, so that a check says it cannot tell instead of guessing.

mod numbers;
mod pile;
mod question;
mod screen;
mod tally;
#[cfg(test)]
mod tests;
mod verdict;
mod words;

pub(super) use numbers::Numbers;
pub(super) use pile::{Drawing, pictures};
pub(super) use question::Question;
pub(super) use screen::{harmless, plain_text};
pub(super) use tally::read_tally;
pub(super) use verdict::{Verdict, read_verdict, states_result};

/// Whether `text` holds the report that a language prints when a program fails.
pub(super) fn shows_crash(text: &str) -> bool {
    const SIGNS: [&str; 7] = [
        "Node.js v",
        "Traceback (most recent call last)",
        "Exception in thread",
        "SyntaxError",
        "Segmentation fault",
        "panicked at",
        "terminate called",
    ];
    SIGNS.iter().any(|sign| text.contains(sign))
}
