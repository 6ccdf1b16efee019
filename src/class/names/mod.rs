//! Names: which are allowed, and which count as the same.

mod index;

use std::sync::Arc;

use caseless::Caseless;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup as Group, UnicodeGeneralCategory};
use unicode_security::skeleton;
use unicode_segmentation::UnicodeSegmentation;

pub(super) use index::NameIndex;

use crate::protocol::Refusal;

/// In characters as a reader counts them: a letter with its accents is one.
const LONGEST_NAME: usize = 24;

/// Enough for a Tibetan stack, and too few to scribble over the lines around.
const MOST_MARKS: usize = 5;

/// Names that would make a line of the dialogue say something else.
const RESERVED: [&str; 4] = ["computer", "the computer", "you", "teacher"];

/// A name as it is shown: composed, and with single spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name(Arc<str>);

impl Name {
    pub(crate) fn parse(typed: &str) -> Result<Self, Refusal> {
        let text: String = typed.split_whitespace().join(" ").nfc().collect();
        let marks = |run: &str| run.chars().count();
        let longest_run = text.split(|c| !is_mark(c)).map(marks).max().unwrap_or(0);
        let fault = if !(1..=LONGEST_NAME).contains(&text.graphemes(true).count()) {
            "A name has 1 to 24 characters."
        } else if text.chars().any(is_unseen) {
            "A name cannot have invisible or control characters in it."
        } else if longest_run > MOST_MARKS || text.split(' ').any(|word| word.starts_with(is_mark))
        {
            "That name has accents with no letter to sit on."
        } else if RESERVED.iter().any(|reserved| look_alike(reserved, &text)) {
            "That name is kept for the game itself. Please choose another."
        } else {
            return Ok(Self(text.into()));
        };
        Err(Refusal::BadName(fault))
    }

    /// A name that was allowed once. It stays so, whatever a later Unicode says.
    pub(crate) fn trusted(text: &str) -> Self {
        Self(text.into())
    }

    pub(crate) fn text(&self) -> &Arc<str> {
        &self.0
    }
}

/// A teacher's title or message as one line that is safe on a terminal. Invisible characters, which
/// come with pasting, are dropped. It is `None` if more than `limit` characters remain.
pub(super) fn plain_text(text: &str, limit: usize) -> Option<String> {
    let text = text.split_whitespace().join(" ").replace(is_unseen, "");
    (text.chars().count() <= limit).then_some(text)
}

fn is_mark(c: char) -> bool {
    c.general_category_group() == Group::Mark
}

/// Controls, format characters (the bidirectional ones among them), private and unassigned code
/// points, and the letters, marks and symbols that draw nothing.
fn is_unseen(c: char) -> bool {
    c.general_category_group() == Group::Other
        || matches!(c,
            '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}'
            | '\u{ffa0}' | '\u{fffc}' | '\u{1d159}' | '\u{e0100}'..='\u{e01ef}')
}

/// Equal for names that differ only in case, spacing or Unicode form.
fn key(text: &str) -> String {
    let folded = text.nfkd().default_case_fold().nfkd();
    folded.filter(|c| !c.is_whitespace()).collect()
}

/// Two names look alike if they share one of these. One is not enough: folding case first hides
/// that I looks like l, and folding it last hides that I is i.
fn shapes(text: &str) -> [String; 2] {
    let shape = |text: &str| skeleton(text).collect::<String>();
    let as_written = shape(&text.nfkc().collect::<String>());
    [shape(&key(text)), shape(&key(&as_written))]
}

fn look_alike(one: &str, other: &str) -> bool {
    let others = shapes(other);
    shapes(one).iter().any(|shape| others.contains(shape))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_are_kept_as_written() {
        for name in [
            "O'Brien",
            "D’Arcy",
            "Anne-Marie",
            "Nguyễn Thị Ánh",
            "李明",
            "محمد",
            "שרה",
            "प्रिया",
            "สมศักดิ์",
            "བསྒྲུབས",
            "Σοφία",
            "김민준",
            "7",
            "<b>&amp;",
            "🦊",
        ] {
            assert_eq!(&**Name::parse(name).unwrap().text(), name);
        }
        assert_eq!(Name::parse(" Zoe\u{308} \u{a0}\tLi"), Name::parse("Zoë Li"));
        assert!(Name::parse(&"q\u{301}".repeat(24)).is_ok());
    }

    #[test]
    fn unseen_and_misleading_names_are_refused() {
        for name in [
            "",
            " ",
            &"a".repeat(25),
            "a\u{200b}b",
            "\u{202e}nna",
            "a\u{2066}",
            "a\u{ad}b",
            "\u{3164}",
            "\u{2800}",
            "a\u{fe0f}",
            "a\u{1b}[2J",
            "a\u{9b}",
            "\u{e000}",
            "a\u{e0041}",
            "\u{301}a",
            &format!("q{}", "\u{301}".repeat(6)),
            "The  Computer",
            "c0mputer",
            "YOU",
        ] {
            assert!(
                matches!(Name::parse(name), Err(Refusal::BadName(_))),
                "{name:?}"
            );
        }
    }

    #[test]
    fn case_spacing_and_form_make_no_new_name() {
        for (one, other) in [
            ("Ann Lee", "ANNLEE"),
            ("Zoë", "zoe\u{308}"),
            ("Straße", "STRASSE"),
            ("Ａｎｎ", "ann"),
            ("ΟΔΟΣ", "οδος"),
        ] {
            assert_eq!(key(one), key(other));
            assert!(look_alike(one, other));
        }
    }

    #[test]
    fn look_alikes_are_found_and_different_names_are_not() {
        for (one, other) in [
            ("Ann", "Аnn"),
            ("Bob", "Вob"),
            ("Bob", "B0b"),
            ("Ian", "lan"),
            ("Amy", "Arny"),
            ("O'Neil", "O’Neil"),
        ] {
            assert!(look_alike(one, other), "{one} {other}");
        }
        for (one, other) in [
            ("Ann", "Anna"),
            ("Zoe", "Zoë"),
            ("Sam 1", "Sam 2"),
            ("Eli", "Ell a"),
        ] {
            assert!(!look_alike(one, other), "{one} {other}");
        }
    }
}
