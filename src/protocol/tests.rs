use strum::VariantNames;

use super::*;
use crate::game::Ending;

/// Renaming a variant would rename its code, which programs rely on.
#[test]
fn the_docs_list_exactly_the_codes_reasons_and_topics() {
    let docs = include_str!("../../docs/json.md").replace("\r\n", "\n");
    for (heading, names) in [
        ("## Error codes", Refusal::VARIANTS),
        ("## Why a game is over", Ending::VARIANTS),
        ("## Why a connection ends", Farewell::VARIANTS),
        (
            "## Topics",
            &[Notice::VARIANTS, ClassNotice::VARIANTS].concat(),
        ),
    ] {
        let section = docs
            .split(heading)
            .nth(1)
            .unwrap()
            .split("\n## ")
            .next()
            .unwrap();
        let first_cells = section
            .lines()
            .skip_while(|row| !row.starts_with("|---"))
            .filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
        let mut listed: Vec<&str> = first_cells
            .flat_map(|cell| cell.split(['`', ',', ' ']))
            .filter(|name| !name.is_empty())
            .collect();
        let mut names = names.to_vec();
        listed.sort_unstable();
        names.sort_unstable();
        assert_eq!(listed, names, "{heading}");
    }
}
