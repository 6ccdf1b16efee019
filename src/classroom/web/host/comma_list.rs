//! A query parameter with several values, such as `keep=3,7`.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

pub(super) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    query: D,
) -> Result<Vec<T>, D::Error> {
    let text = String::deserialize(query)?;
    let items = text.split(',').filter(|item| !item.is_empty());
    items
        .map(|item| item.parse().map_err(D::Error::custom))
        .collect()
}
