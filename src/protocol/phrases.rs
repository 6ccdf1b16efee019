//! Fragments of English that several messages share.

use std::fmt::Display;

use itertools::Itertools;

use crate::game::{Family, Piles, Take, Variant};

/// Messages are wrapped to this many columns, so that they fit any terminal.
pub(crate) const COLUMNS: usize = 79;

/// Past this many characters, a list of counts is cut short so that its line still fits.
const LONGEST_COUNTS: usize = 30;

/// Joins choices as a sentence would: "1", "1 or 2", "1, 3 or 4".
pub(super) fn either(choices: impl IntoIterator<Item = impl Display>) -> String {
    let mut choices: Vec<String> = choices.into_iter().map(|it| it.to_string()).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() {
        return last;
    }
    format!("{} or {last}", choices.join(", "))
}

/// Words the counts that a pile of `size` allows: "1", "1 to 3", "1, 3 or 4".
pub(super) fn counts(take: &Take, size: u32) -> String {
    either(runs(take, size))
}

/// Words the same as [`counts`], but leaves out the middle of a list that is too long for a line.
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

/// Words a number of things whose plural takes an s: "1 point", "2 points".
pub(crate) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Lists the sizes of piles as a player would type them: "3 4 5".
pub(super) fn sizes(piles: &[u32]) -> String {
    piles.iter().join(" ")
}

/// Words the rules of `variant` in two sentences, for a game that is played on `piles`.
pub(crate) fn rules(variant: &Variant, piles: Piles) -> String {
    let take = variant.rules().take();
    let amount = take
        .most()
        .map_or("any number".to_owned(), |most| counts(take, most));
    let from = if piles.is_single() {
        "a turn"
    } else {
        "from one pile"
    };
    let thing = match variant.family {
        Family::Candies if piles.is_single() => "candy",
        _ => "stick",
    };
    let ending = variant.rules().last_stick().as_str();
    format!("Take {amount} {from}. Whoever takes the last {thing} {ending}.")
}
