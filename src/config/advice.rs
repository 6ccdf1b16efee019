//! Says how to write the setting at which a configuration file went wrong.

use toml::de::{DeTable, DeValue};

use super::defaults::DEFAULTS;

/// A sentence that names the key at byte `offset` of `text` and shows a right value for it.
///
/// The key is found by its position, since a fault in the TOML itself, such as a missing quote,
/// comes before anything is deserialized.
pub(super) fn advice(text: &str, offset: usize) -> Option<String> {
    let (table, _) = DeTable::parse_recoverable(text);
    let (start, path) = last_key(table.get_ref(), offset)?;
    let key = path.join(".");
    let [sections @ .., name] = &path[..] else {
        return None;
    };
    let setting = text.get(start..offset)?;
    let is_open_list = setting.matches('[').count() > setting.matches(']').count();
    if setting.contains('\n') && !is_open_list {
        // The fault is on a later line, which could not be read as a key at all.
        return None;
    }
    let line = text.get(start..)?.lines().next()?;
    if key == "store.path" && line.contains('\\') {
        return Some(format!(
            r"Write {key} in single quotes, which keep its backslashes: path = 'D:\teaching\nim.db'"
        ));
    }
    let example = example(sections.first()?, name)?;
    // A line copied from a web page can differ from the example in nothing that shows.
    let how = if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "with ordinary spaces, not no-break ones"
    } else {
        "like this"
    };
    Some(format!("Write {key} {how}: {example}"))
}

/// Where the last key that begins by `offset` does so, and its path from the top of the file.
fn last_key<'t>(table: &'t DeTable<'_>, offset: usize) -> Option<(usize, Vec<&'t str>)> {
    let keys = table.iter().filter_map(|(key, value)| {
        let inner = match value.get_ref() {
            DeValue::Table(section) => last_key(section, offset),
            _ => None,
        };
        let (start, mut path) = inner.unwrap_or((key.span().start, Vec::new()));
        path.insert(0, key.get_ref());
        (start <= offset).then_some((start, path))
    });
    keys.max_by_key(|&(start, _)| start)
}

/// The first line of `config/default.toml` that sets this key, even if it is commented out.
fn example(section: &str, name: &str) -> Option<&'static str> {
    let lines = DEFAULTS.lines().map(|line| line.trim_start_matches("# "));
    let opens_section = |line: &str| {
        let header = line.strip_prefix('[');
        header.and_then(|header| header.split(['.', ']']).next()) == Some(section)
    };
    let line = lines
        .skip_while(|line| !opens_section(line))
        .skip(1)
        .take_while(|line| !line.starts_with('['))
        .find(|line| line.split_once(" = ").is_some_and(|(key, _)| key == name))?;
    line.split(" #").next().map(str::trim_end)
}
