//! Fragments of English that several messages share.

use std::fmt::Display;

use itertools::Itertools;

use crate::game::{Family, LastStick, Move, Piles, Take, Variant, letter};

/// The width of a terminal that every message fits.
pub(super) const COLUMNS: usize = 79;

/// Past this many characters, a list of counts is cut short so that its line still fits.
const LONGEST_COUNTS: usize = 30;

/// "1", "1 or 2", "1, 3 or 4".
pub(super) fn either(choices: impl IntoIterator<Item = impl Display>) -> String {
    let mut choices: Vec<String> = choices.into_iter().map(|it| it.to_string()).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() {
        return last;
    }
    format!("{} or {last}", choices.join(", "))
}

/// What a pile of `size` allows: "1", "1 to 3", "1, 3 or 4".
pub(super) fn counts(take: &Take, size: u32) -> String {
    either(runs(take, size))
}

/// [`counts`], for a message that has to be one line.
pub(super) fn counts_briefly(take: &Take, size: u32) -> String {
    let runs = runs(take, size);
    match (either(&runs), &runs[..]) {
        (all, [first, second, .., last]) if all.len() > LONGEST_COUNTS => {
            format!("{first}, {second} ... or {last}")
        }
        (all, _) => all,
    }
}

fn runs(take: &Take, size: u32) -> Vec<String> {
    let mut parts = Vec::new();
    for run in take.runs(size) {
        if run.end() - run.start() >= 2 {
            parts.push(format!("{} to {}", run.start(), run.end()));
        } else {
            parts.extend(run.map(|count| count.to_string()));
        }
    }
    parts
}

/// "2", or with several piles "2 from B".
pub(super) fn taking(chosen: Move, piles: &[u32]) -> String {
    match piles {
        [_] => chosen.count().to_string(),
        _ => format!("{} from {}", chosen.count(), letter(chosen.pile())),
    }
}

pub(super) fn sizes(piles: &[u32]) -> String {
    piles.iter().join(" ")
}

pub(crate) fn rules(variant: &Variant, piles: Piles) -> String {
    let take = variant.rules().take();
    let amount = take
        .most()
        .map_or("any number".to_owned(), |most| counts(take, most));
    let (from, thing) = match variant.family {
        _ if !piles.is_single() => ("from one pile", "stick"),
        Family::Candies => ("a turn", "candy"),
        _ => ("a turn", "stick"),
    };
    let ending = LastStick::as_str(variant.rules().last_stick());
    format!("Take {amount} {from}. Whoever takes the last {thing} {ending}.")
}
