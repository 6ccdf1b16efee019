//! A game's rules and piles, as JSON describes them.

use serde::Serialize;

use super::phrases;
use crate::game::{Piles, Variant};

/// Everything that a program needs to know in order to play a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameDescription {
    pub(super) game: String,
    #[serde(flatten)]
    fields: RuleFields,
    /// This says the same as `take` and `last_stick`, in English.
    pub(super) rules: String,
}

/// What a game's rules can be worded from.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RuleFields {
    piles: Piles,
    take: Counts,
    #[cfg_attr(test, ts(type = r#""wins" | "loses""#))]
    last_stick: &'static str,
}

/// How many sticks a move may take.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Counts {
    Any,
    #[serde(untagged)]
    Listed(Vec<u32>),
}

impl GameDescription {
    pub(super) fn new(variant: &Variant, piles: Piles) -> Self {
        Self {
            game: variant.name.clone(),
            fields: RuleFields::new(variant, piles),
            rules: phrases::rules(variant, piles),
        }
    }
}

impl RuleFields {
    pub(crate) fn new(variant: &Variant, piles: Piles) -> Self {
        let take = variant.rules().take();
        Self {
            piles,
            take: match take.most() {
                None => Counts::Any,
                Some(most) => Counts::Listed(take.counts(most).collect()),
            },
            last_stick: variant.rules().last_stick().as_str(),
        }
    }
}
