//! What must hold for any names. The seeded tests and the fuzzer both check it.

use icu_properties::props::{BidiControl, BinaryProperty};
use unicode_normalization::UnicodeNormalization;

use super::index::MOST_ALIKE;
use super::invisible::is_invisible;
use super::likeness::{Appearance, spelling};
use super::{MOST_BYTES, Name, NameIndex, plain_text};
use crate::classroom::class::PlayerId;
use crate::classroom::protocol::ClassRefusal;

/// Offers each line of `text` as a name to one class, and panics if a rule is broken.
pub(crate) fn check_names(text: &str) {
    check_plain_text(text);
    let mut index = NameIndex::default();
    let mut taken: Vec<Name> = Vec::new();
    for typed in text.lines().take(MOST_ALIKE) {
        let Ok(name) = Name::parse(typed) else {
            continue;
        };
        check_allowed(&name);
        let id = PlayerId(taken.len() as u64);
        let verdict = index.check_free(name.text(), id, |id| taken[id.0 as usize].text());
        assert_eq!(verdict, compare_with_each(name.text(), &taken), "{name:?}");
        if verdict.is_ok() {
            index.insert(id, name.text());
            taken.push(name);
        }
    }
    let name_of = |id: PlayerId| Some(&**taken[id.0 as usize].text());
    for (id, name) in (0..).map(PlayerId).zip(&taken) {
        assert_eq!(index.find(name.text(), name_of), Some(id), "{name:?}");
        index.remove(id, name.text());
        assert_ne!(index.find(name.text(), name_of), Some(id), "{name:?}");
    }
}

fn check_allowed(name: &Name) {
    let text = &**name.text();
    assert!(text.len() <= MOST_BYTES && is_safe(text), "{name:?}");
    assert_eq!(Name::parse(text).as_ref(), Ok(name));
    assert_eq!(plain_text(text, usize::MAX).as_deref(), Some(text));
    assert_ne!(spelling(text), "", "{name:?}");
    for same in [
        text.to_lowercase(),
        text.to_ascii_uppercase(),
        text.nfd().collect(),
        text.replace(is_invisible, ""),
    ] {
        assert_eq!(spelling(&same), spelling(text), "{name:?}");
    }
}

fn check_plain_text(text: &str) {
    let plain = plain_text(text, usize::MAX).expect("there is no limit");
    assert!(is_safe(&plain), "{plain:?}");
    assert_eq!(plain_text(&plain, usize::MAX), Some(plain));
}

/// Whether `text` leaves a terminal and the rest of its line as they were.
fn is_safe(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() || BidiControl::for_char(c))
}

/// The verdict that the index must reach, found without it.
fn compare_with_each(name: &str, taken: &[Name]) -> Result<(), ClassRefusal> {
    let appearance = Appearance::of(name);
    let resembles = |other: &Name| Appearance::of(other.text()).resembles(&appearance);
    if taken
        .iter()
        .any(|other| spelling(other.text()) == spelling(name))
    {
        Err(ClassRefusal::NameTaken)
    } else if taken.iter().any(resembles) {
        Err(ClassRefusal::NameLooksTaken)
    } else {
        Ok(())
    }
}
