//! A game's rules and piles as columns, which both games and tasks have, and back.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::game::{Definition, LARGEST_PILE, LastStick, Piles, Rules, Take, Variant};

pub(super) fn take_text(rules: &Rules) -> String {
    let listed = rules
        .take()
        .most()
        .map(|most| rules.take().counts(most).join(" "));
    listed.unwrap_or_else(|| "any".to_owned())
}

pub(super) fn piles_text(piles: Piles) -> String {
    piles.sizes().iter().join(" ")
}

pub(super) fn parse_piles(text: &str) -> Option<Piles> {
    Piles::new(&numbers(text)?, LARGEST_PILE).ok()
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    text.split_whitespace()
        .map(|number| number.parse().ok())
        .collect()
}

const MOST_SOLVERS: usize = 256;

/// The solvers built so far, by a game's name and rules, each with the largest pile it takes.
#[derive(Default)]
pub(super) struct Variants(HashMap<String, (Arc<Variant>, u32)>);

impl Variants {
    /// The `columns` are `game`, `take` and `last_stick`.
    pub(super) fn get(&mut self, columns: [&str; 3], piles: Piles) -> Option<Arc<Variant>> {
        let (key, [name, take, last_stick]) = (columns.join("/"), columns);
        if let Some((variant, limit)) = self.0.get(&key)
            && piles.largest() <= *limit
        {
            return Some(Arc::clone(variant));
        }
        let take = match take {
            "any" => Take::any(),
            counts => Take::from_counts(numbers(counts)?).ok()?,
        };
        let rules = Rules::new(take, LastStick::from_word(last_stick)?);
        // Doubling keeps the number of rebuilds small.
        let limit = (2 * piles.largest()).min(LARGEST_PILE);
        let definition = Definition {
            name: name.to_owned(),
            rules,
            piles,
        };
        let variant = Arc::new(Variant::new(definition, limit).ok()?);
        // Players can make up two million games, so the solvers of those gone by are let go.
        if self.0.len() >= MOST_SOLVERS {
            self.0.clear();
        }
        self.0.insert(key, (Arc::clone(&variant), limit));
        Some(variant)
    }
}
