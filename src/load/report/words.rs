//! Numbers as people read them. Every rate and every latency is worded here.

use indicatif::HumanCount;
use serde_json::Value;

use crate::load::failure::shown_json;

/// A whole number from 100 up, and three significant figures below that.
pub(in crate::load) fn number(value: f64) -> String {
    if value >= 99.95 || value <= 0.0 {
        return HumanCount(value.round() as u64).to_string();
    }
    let decimals = (2.0 - value.log10().floor()).clamp(1.0, 9.0) as usize;
    let text = format!("{value:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub(in crate::load) fn pace(rate: Option<f64>) -> String {
    rate.map_or("flat out".to_owned(), |rate| {
        format!("{} a second", number(rate))
    })
}

pub(in crate::load) fn latency(milliseconds: Option<f64>) -> String {
    match milliseconds {
        None => "none".to_owned(),
        Some(ms) if ms < 0.9995 => format!("{}µs", number(ms * 1e3)),
        Some(ms) if ms < 999.5 => format!("{}ms", number(ms)),
        Some(ms) => format!("{}s", number(ms / 1e3)),
    }
}

/// The count and the noun, which must make its plural with an s.
pub(in crate::load) fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}

/// One value of the JSON's `settings`, or nothing for a flag that was left off.
pub(in crate::load) fn setting(value: &Value) -> Option<String> {
    Some(match value {
        Value::Null | Value::Bool(false) => return None,
        Value::Array(list) if list.is_empty() => return None,
        Value::Bool(true) => "on".to_owned(),
        Value::String(text) => shown_json(text),
        other => shown_json(other.to_string().trim_end_matches(".0")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_is_not_rounded_away() {
        let worded = [0.0, 0.01, 0.5, 2.0 / 3.0, 1.5, 10.0, 99.99, 20_000.4].map(number);
        assert_eq!(
            worded,
            ["0", "0.01", "0.5", "0.667", "1.5", "10", "100", "20,000"]
        );
    }

    #[test]
    fn a_latency_has_the_unit_that_suits_it() {
        let worded = [0.25, 1.0, 5.61, 999.9, 4200.0].map(|ms| latency(Some(ms)));
        assert_eq!(worded, ["250µs", "1ms", "5.61ms", "1s", "4.2s"]);
    }
}
