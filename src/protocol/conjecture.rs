//! Reading what follows `claim` and `rules`.

use super::formula;
use super::number::{items, number};
use super::refusal::Usage;
use crate::game::{Claim, LastStick, OwnRules};

/// The game, if one is named, and the claim: `1 5 9`, `4n + 1` or `gaps 7n, 7n+2`.
pub(super) fn claim(lower_case: &str) -> Result<(Option<String>, Claim), Usage> {
    let first = items(lower_case).next().unwrap_or_default();
    let names_game = first.starts_with(char::is_alphabetic) && !formula::is_formula(first);
    let rest = if names_game {
        lower_case.split_once(first).map_or("", |(_, rest)| rest)
    } else {
        lower_case
    };
    let claim = Claim::new(formula::terms(rest).ok_or(Usage::Claim)?);
    if claim.up_to() == 0 {
        return Err(Usage::Claim);
    }
    Ok((names_game.then(|| first.to_owned()), claim))
}

/// Rules such as `1-5 wins` or `1, 3, 5 loses`.
pub(crate) fn own_rules(typed: &str) -> Result<OwnRules, Usage> {
    let text = without_spaces_at_dashes(&typed.to_lowercase().replace(" to ", "-"));
    let mut words: Vec<&str> = items(&text).filter(|&word| word != "or").collect();
    let last_stick = match words.pop() {
        Some("wins" | "win") => LastStick::Wins,
        Some("loses" | "lose") => LastStick::Loses,
        _ => return Err(Usage::Rules),
    };
    let mut counts = Vec::new();
    for word in words {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let count = |text| {
            u32::try_from(number(text).ok_or(Usage::Rules)?)
                .ok()
                .filter(|&it| it <= OwnRules::MOST_TAKEN)
                .ok_or(Usage::Counts)
        };
        let run = count(first)?..=count(last)?;
        if run.is_empty() {
            return Err(Usage::Rules);
        }
        counts.extend(run);
    }
    OwnRules::new(counts, last_stick).ok_or(Usage::Counts)
}

/// Spaces part the counts, but people also put them around a dash, and keyboards have several dashes.
fn without_spaces_at_dashes(text: &str) -> String {
    text.split(['-', '–', '−', '－'])
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_are_read_as_pupils_write_them() {
        for (typed, expected) in [
            ("9, 1，٥ and 5", "1 5 9"),
            ("4n+1", "4n+1"),
            ("4 * k + 1", "4n+1"),
            ("1 + 4n", "4n+1"),
            ("4n − 3", "4n-3"),
            ("n", "1n"),
            ("gaps 7n+2, 7n 2", "gaps: 2 7n 7n+2"),
            ("nim 1", "nim: 1"),
        ] {
            let (game, claim) = claim(typed).unwrap();
            assert_eq!(
                format!("{}{claim}", game.map_or(String::new(), |game| game + ": ")),
                expected
            );
        }
        for typed in [
            "", "0", "-1", "gaps", "1 5 nine", "0n+1", "-4n+1", "4n1", "4n+1n", "1.5",
        ] {
            assert_eq!(claim(typed), Err(Usage::Claim), "{typed}");
        }
    }

    #[test]
    fn rules_are_read_as_pupils_write_them() {
        for (typed, expected) in [
            ("1-5 wins", "1-5 wins"),
            ("5, 1 or 3 LOSE", "1,3,5 loses"),
            ("1 to 3, 20 – 20 win", "1-3,20 wins"),
        ] {
            assert_eq!(own_rules(typed).unwrap().to_string(), expected);
        }
        for typed in ["1-5", "5-1 wins", "one wins"] {
            assert_eq!(own_rules(typed), Err(Usage::Rules), "{typed}");
        }
        for typed in [
            "2,3 wins",
            "0-3 wins",
            "1-21 wins",
            "1-99999999999 wins",
            "wins",
        ] {
            assert_eq!(own_rules(typed), Err(Usage::Counts), "{typed}");
        }
    }
}
