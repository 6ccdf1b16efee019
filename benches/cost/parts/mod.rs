//! The measurements, under the names that choose them.

mod guests;
mod tester;

use anyhow::Result;

type Part = fn() -> Result<()>;

pub(crate) const ALL: &[(&str, Part)] = &[
    ("moves", guests::moves),
    ("memory", guests::memory),
    ("churn", guests::churn),
    ("tester", tester::tester),
];
