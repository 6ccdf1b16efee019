//! Settings that belong to a feature which this build lacks.
//!
//! Such a setting is accepted only if the build does what it asks anyway, or if it is at its default,
//! so that a copy of `config/default.toml` works in every build.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::features::{CLASSROOM, CLUSTER, Feature};

const SECTIONS: [(&str, Feature); 4] = [
    ("class", CLASSROOM),
    ("store", CLASSROOM),
    ("web", CLASSROOM),
    ("scoreboard", CLUSTER),
];

/// Finds the first setting of `given` that this build would have to ignore, and says where it is.
pub(super) fn check(
    given: &DeTable<'_>,
    defaults: &DeTable<'_>,
) -> Result<(), (Range<usize>, String)> {
    for (section, feature) in SECTIONS.into_iter().filter(|(_, it)| !it.is_built) {
        let keys = given.get(section).and_then(|it| it.get_ref().as_table());
        for (key, value) in keys.into_iter().flatten() {
            let name = format!("{section}.{}", key.get_ref());
            let default = defaults
                .get(section)
                .and_then(|it| it.get_ref().get(key.get_ref().as_ref()));
            let is_default = default.is_some_and(|default| is_same(default, value));
            if !is_default && !is_honoured(&name, value.get_ref()) {
                return Err((key.span(), feature.left_out(&name)));
            }
        }
    }
    Ok(())
}

fn is_honoured(key: &str, value: &DeValue<'_>) -> bool {
    let is = |word: &str| {
        value
            .as_str()
            .is_some_and(|it| it.trim().eq_ignore_ascii_case(word))
    };
    match key {
        "class.game" | "class.hints" => true,
        "store.path" => is("none"),
        "web.listen" => is("off"),
        _ => false,
    }
}

/// Compares two values of the kinds that the defaults have.
fn is_same(default: &Spanned<DeValue<'_>>, given: &Spanned<DeValue<'_>>) -> bool {
    match (default.get_ref(), given.get_ref()) {
        (DeValue::String(one), DeValue::String(other)) => one == other,
        (DeValue::Boolean(one), DeValue::Boolean(other)) => one == other,
        (DeValue::Integer(one), DeValue::Integer(other)) => one.as_str() == other.as_str(),
        (DeValue::Array(one), DeValue::Array(other)) => one.is_empty() && other.is_empty(),
        _ => false,
    }
}
