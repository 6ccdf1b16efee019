use super::*;

const JOIN: Vocabulary = Vocabulary {
    commands: &["join"],
    ..Vocabulary::NONE
};

fn parse(text: &str) -> Result<Command, Refusal> {
    super::parse(text, &Catalog::new([], 1).unwrap(), &JOIN)
}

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
    let suggestion = |typed| nearest_command(typed, &JOIN);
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
fn a_move_can_be_put_in_words() {
    for typed in ["take 2", "Take 2 sticks"] {
        assert_eq!(parse(typed), Ok(Command::Remove(2)));
    }
    for typed in [
        "take b2",
        "take B 2",
        "take 2 from b",
        "take 2 sticks from pile B",
    ] {
        assert_eq!(
            parse(typed),
            Ok(Command::Take { pile: 1, count: 2 }),
            "{typed}"
        );
    }
    assert_eq!(parse("take 1 2"), Err(Refusal::BadArguments(Usage::Take)));
}

#[test]
fn an_extension_gets_its_lines_as_typed() {
    assert_eq!(
        parse("JOIN  Ann Lee"),
        Ok(Command::Extension("JOIN  Ann Lee".into()))
    );
    assert!(matches!(
        parse("joint Ann"),
        Err(Refusal::UnknownCommand { .. })
    ));
}
