//! The default of every setting.

use toml::de::{DeTable, DeValue};

pub(super) const DEFAULTS: &str = include_str!("../../config/default.toml");

/// Adds each default that `table` lacks, section by section.
pub(super) fn fill_in<'a>(table: &mut DeTable<'a>, defaults: DeTable<'a>) {
    for (key, default) in defaults {
        match table.get_mut(&key) {
            None => drop(table.insert(key, default)),
            Some(given) => {
                if let (DeValue::Table(given), DeValue::Table(default)) =
                    (given.get_mut(), default.into_inner())
                {
                    fill_in(given, default);
                }
            }
        }
    }
}
