use std::cell::Cell;

use super::index::MOST_ALIKE;
use super::properties::check_names;
use super::*;
use crate::classroom::class::PlayerId;

const SCOTLAND: &str = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";

/// Texts in which every invisible character does something.
const JOINED: [&str; 13] = [
    "علی\u{200c}رضا",
    "محمد\u{200c}رضا",
    "ශ්\u{200d}රියා",
    "র\u{200d}্যাব",
    "അര്\u{200d}ജുന്\u{200d}",
    "Mia ❤\u{fe0f}",
    "👩🏽\u{200d}🚀",
    "🏳\u{fe0f}\u{200d}🌈",
    "👨\u{200d}👩\u{200d}👧",
    "7\u{fe0f}\u{20e3}",
    "葛\u{e0100}城",
    "ᠨᠠᠷ\u{180e}ᠠ",
    SCOTLAND,
];

/// An index of names, in which each player's id is their name's position.
struct Names {
    names: Vec<String>,
    index: NameIndex,
}

impl Names {
    fn stored(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let mut index = NameIndex::default();
        for (id, name) in (0..).zip(&names) {
            index.insert(PlayerId(id), name);
        }
        Self { names, index }
    }

    fn name(&self, id: PlayerId) -> &str {
        &self.names[id.0 as usize]
    }

    fn check_free(&self, name: &str) -> Result<(), ClassRefusal> {
        self.index
            .check_free(name, PlayerId(u64::MAX), |id| self.name(id))
    }

    fn find(&self, typed: &str) -> Option<&str> {
        let id = self.index.find(typed, |id| Some(self.name(id)))?;
        Some(self.name(id))
    }
}

#[track_caller]
fn assert_second_gets(verdict: Result<(), ClassRefusal>, pairs: &[(&str, &str)]) {
    for &(one, other) in pairs {
        assert_eq!(
            Names::stored([one]).check_free(other),
            verdict,
            "{other} after {one}"
        );
        assert_eq!(
            Names::stored([other]).check_free(one),
            verdict,
            "{one} after {other}"
        );
    }
}

#[track_caller]
fn assert_refused(fault: NameFault, names: &[&str]) {
    for name in names {
        assert_eq!(
            Name::parse(name),
            Err(ClassRefusal::BadName(fault)),
            "{name:?}"
        );
    }
}

#[test]
fn names_in_any_script_are_kept_as_written() {
    let names = [
        "O'Brien",
        "D’Arcy",
        "Anne-Marie",
        "Mohammed Abdul Rahman Al-Farsi",
        "Nguyễn Thị Ánh",
        "李明",
        "محمد",
        "שרה",
        "प्रिया",
        "สมศักดิ์",
        "བསྒྲུབས",
        "Σοφία",
        "김민준",
        "Yóu",
        "7",
        "<b>&amp;",
        "🦊",
    ];
    for name in names.into_iter().chain(JOINED) {
        assert_eq!(Name::parse(name), Ok(Name::trusted(name)));
    }
    assert_eq!(Name::parse(" Zoe\u{308} \u{a0}\tLi"), Name::parse("Zoë Li"));
}

#[test]
fn a_name_has_48_characters_and_fits_on_a_line() {
    for character in ["a", "q\u{301}", "क", "ก", "李", "🦊"] {
        assert!(Name::parse(&character.repeat(48)).is_ok(), "{character}");
        assert_refused(NameFault::Length { most: 48 }, &[&character.repeat(49)]);
    }
    assert_refused(NameFault::Length { most: 48 }, &["", " "]);
    assert!(Name::parse(&"कि".repeat(41)).is_ok());
    let one_endless_emoji = ["👩"; 99].join("\u{200d}");
    assert_refused(
        NameFault::TooManyBytes { most: 250 },
        &[&"कि".repeat(42), &one_endless_emoji],
    );
}

#[test]
fn invisible_characters_that_do_nothing_are_refused() {
    assert_refused(
        NameFault::Invisible,
        &[
            "a\u{200b}b",
            "\u{202e}nna",
            "a\u{2066}",
            "a\u{ad}b",
            "\u{3164}",
            "\u{2800}",
            "a\u{fe0f}",
            "7\u{fe0f}",
            "a\u{1b}[2J",
            "a\u{9b}",
            "\u{e000}",
            "a\u{e0041}",
            "a\u{200c}b",
            "a\u{200d}b",
            "\u{200d}",
            "🦊\u{200d}",
            "a\u{200d}🦊",
            "❤\u{fe0f}\u{fe0f}",
            "علی\u{200c}\u{200c}رضا",
        ],
    );
}

#[test]
fn misleading_names_are_refused() {
    assert_refused(
        NameFault::LooseMarks,
        &[
            "\u{301}a",
            &format!("q{}", "\u{301}".repeat(6)),
            &format!("क{}", "\u{94d}\u{200d}".repeat(6)),
        ],
    );
    assert_refused(
        NameFault::Reserved,
        &[
            "The  Computer",
            "TheComputer",
            "c0mputer",
            "Cornputer",
            "YOU",
            "Теacher",
        ],
    );
}

#[test]
fn case_form_and_joiners_make_no_new_name() {
    assert_second_gets(
        Err(ClassRefusal::NameTaken),
        &[
            ("Ann Lee", "ANN  LEE"),
            ("Zoë", "zoe\u{308}"),
            ("Straße", "STRASSE"),
            ("Ａｎｎ", "ann"),
            ("ΟΔΟΣ", "οδος"),
            ("\u{16ea0}", &"\u{16ea0}".to_lowercase()),
            ("علی\u{200c}رضا", "علیرضا"),
            ("Mia ❤\u{fe0f}", "Mia ❤"),
        ],
    );
}

#[test]
fn look_alikes_are_refused() {
    assert_second_gets(
        Err(ClassRefusal::NameLooksTaken),
        &[
            ("Ann", "Аnn"),
            ("Bob", "Вob"),
            ("Bob", "B0b"),
            ("bob", "B0B"),
            ("Dave", "Daνe"),
            ("Вера", "вeра"),
            ("Ian", "lan"),
            ("Ian", "Іan"),
            ("Lily", "LlLY"),
            ("Lily", "LlLy"),
            ("Lily", "LiIy"),
            ("Lily", "L1ly"),
            ("LILY", "Li|y"),
            ("O'Neil", "O’Neil"),
        ],
    );
}

#[test]
fn names_that_people_tell_apart_are_both_allowed() {
    assert_second_gets(
        Ok(()),
        &[
            ("Ann", "Anna"),
            ("Zoe", "Zoë"),
            ("Sam 1", "Sam 2"),
            ("Sam 1", "Sam L"),
            ("Sam I", "Sam L"),
            ("Eli", "Ell a"),
            ("Ian", "Lan"),
            ("IAN", "LAN"),
            ("Ai", "Al"),
            ("Mia-Ina", "Mia-Lna"),
            ("Amie", "Arnie"),
            ("Sarah", "Sara H"),
            ("राम", "रमा"),
        ],
    );
}

#[test]
fn a_name_is_found_as_people_type_it() {
    let names = Names::stored([
        "Niamh O’Dea",
        "José",
        "Anne-Marie",
        "Łukasz",
        "Lan",
        "Ирина",
        "?!",
    ]);
    for (typed, meant) in [
        ("Niamh O'Dea", "Niamh O’Dea"),
        ("niamh o´dea", "Niamh O’Dea"),
        ("niamhodea", "Niamh O’Dea"),
        ("jose", "José"),
        ("anne marie", "Anne-Marie"),
        ("lukasz", "Łukasz"),
        ("ирина.", "Ирина"),
    ] {
        assert_eq!(names.find(typed), Some(meant), "{typed}");
    }
    for typed in ["Ian", "Jos", "", "..."] {
        assert_eq!(names.find(typed), None, "{typed}");
    }
}

#[test]
fn the_closest_name_wins_and_a_tie_finds_nobody() {
    let names = Names::stored(["José", "Josè", "Sarah", "Sara H", "O’Dea", "Odea"]);
    assert_eq!(names.find("jose"), None);
    assert_eq!(names.find("JOSÉ"), Some("José"));
    assert_eq!(names.find("sarah"), Some("Sarah"));
    assert_eq!(names.find("sara h"), Some("Sara H"));
    assert_eq!(names.find("O'Dea"), Some("O’Dea"));
    let unless_away = |id| Some(names.name(id)).filter(|&name| name != "José");
    assert_eq!(names.index.find("jose", unless_away), Some(PlayerId(1)));
}

#[test]
fn stored_names_that_now_clash_are_found_and_removed_one_by_one() {
    let stored = ["Lily", "LlLY", "LILY"];
    let mut names = Names::stored(stored);
    for name in stored {
        assert_eq!(names.find(name), Some(name));
    }
    names.index.remove(PlayerId(0), "Lily");
    assert_eq!(names.check_free("Lily"), Err(ClassRefusal::NameTaken));
    names.index.remove(PlayerId(2), "LILY");
    assert_eq!(names.check_free("Lily"), Err(ClassRefusal::NameLooksTaken));
    assert_eq!(names.find("LlLY"), Some("LlLY"));
    names.index.remove(PlayerId(1), "LlLY");
    assert_eq!(names.check_free("Lily"), Ok(()));
}

#[test]
fn a_crowd_of_similar_names_is_not_searched_through() {
    let accented = |number: u64| {
        let letter = |bit: u64| if number >> bit & 1 == 0 { 'e' } else { 'é' };
        (0..10).map(letter).collect::<String>()
    };
    let almost_full = Names::stored((1..MOST_ALIKE as u64).map(accented));
    assert_eq!(almost_full.check_free(&accented(0)), Ok(()));

    let names = Names::stored((1..1000).map(accented));
    assert_eq!(
        names.check_free(&accented(0)),
        Err(ClassRefusal::NameLooksTaken)
    );
    let compared = Cell::new(0);
    let counting = |id| {
        compared.set(compared.get() + 1);
        Some(names.name(id))
    };
    assert_eq!(
        names.index.find(&accented(999), counting),
        Some(PlayerId(998))
    );
    assert_eq!(names.index.find(&accented(0), counting), None);
    assert_eq!(compared.get(), 1);
}

#[test]
fn a_message_keeps_its_joiners_and_loses_what_was_pasted_with_it() {
    for text in JOINED {
        assert_eq!(plain_text(text, 20).as_deref(), Some(text));
    }
    let pasted = "\u{feff}Eyes\u{200d} \u{200b}\nup\u{202e}\u{1b}";
    assert_eq!(plain_text(pasted, 7).as_deref(), Some("Eyes up"));
    assert_eq!(plain_text(pasted, 6), None);
}

#[test]
fn the_rules_hold_for_random_names() {
    let alphabet: Vec<char> =
        "\n\n\n\n\n iIlL1|oO0ВвΙνßŁ'’´\u{301}\u{345}\u{200c}\u{200d}\u{fe0f}❤🏴\u{e0067}یक\u{94d}"
            .chars()
            .collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let text: String = (0..120).filter_map(|_| rng.choice(&alphabet)).collect();
        check_names(&text);
    }
}
