//! The reports for other programs.

use itertools::Itertools;
use serde_json::{Value, json};

use super::text::explanation;
use crate::check::marks::Mark;
use crate::check::{HandIn, Marks};
use crate::spreadsheet::without_formulas;

/// The object that `--json` prints for one program.
pub(crate) fn json(marks: &Marks) -> Value {
    json!({
        "passed": marks.passed(),
        "score": marks.score(),
        "max_score": marks.checks().len(),
        "checks": marks.checks().iter().map(check_json).collect_vec(),
        "advice": marks.advice().into_iter().collect_vec(),
    })
}

fn check_json(mark: &Mark) -> Value {
    let Some(failure) = mark.failure() else {
        return json!({ "name": mark.name(), "passed": true, "message": mark.sentence() });
    };
    json!({
        "name": mark.name(),
        "passed": false,
        "message": message(mark),
        "input": failure.input(),
        "problem": failure.problem(),
        "expected": failure.expected(),
        "printed": failure.printed(),
    })
}

/// All that a student needs to know about one check.
fn message(mark: &Mark) -> String {
    let why = mark
        .failure()
        .map(|failure| explanation(failure, ""))
        .unwrap_or_default();
    format!("{}\n{why}", mark.sentence()).trim_end().to_owned()
}

/// The object that `--json` prints for a class.
pub(crate) fn class_json(class: &[HandIn]) -> Value {
    let named = |hand_in: &HandIn| {
        let mut object = json(hand_in.marks());
        object["name"] = hand_in.name().into();
        object
    };
    let marks = || class.iter().map(HandIn::marks);
    json!({
        "passed": marks().all(Marks::passed),
        "score": marks().map(Marks::score).sum::<usize>(),
        "max_score": marks().map(|marks| marks.checks().len()).sum::<usize>(),
        "handins": class.iter().map(named).collect_vec(),
    })
}

/// The contents of Gradescope's `results.json`.
pub(crate) fn gradescope(marks: &Marks) -> Value {
    let test = |mark: &Mark| {
        json!({
            "name": mark.name(),
            "score": u8::from(mark.failure().is_none()),
            "max_score": 1,
            "output": message(mark),
            "visibility": "visible",
        })
    };
    json!({
        "score": marks.score(),
        "output": marks.advice().unwrap_or_default(),
        "tests": marks.checks().iter().map(test).collect_vec(),
    })
}

/// A row for each hand-in, with 1 or 0 for each check. No cell can run as a formula.
pub(crate) fn csv(class: &[HandIn]) -> anyhow::Result<Vec<u8>> {
    // Without this mark, Excel does not read the file as UTF-8.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let checks = class
        .first()
        .map_or(&[][..], |first| first.marks().checks());
    let titles = ["name", "score", "max_score"]
        .into_iter()
        .chain(checks.iter().map(Mark::name));
    writer.write_record(titles.chain(["problems"]))?;
    for hand_in in class {
        let marks = hand_in.marks();
        let problem = |mark: &Mark| Some(format!("{}: {}", mark.name(), mark.failure()?.problem()));
        let problems = marks.checks().iter().filter_map(problem).join(" ");
        let mut row = vec![
            without_formulas(hand_in.name()),
            marks.score().to_string(),
            checks.len().to_string(),
        ];
        row.extend(
            marks
                .checks()
                .iter()
                .map(|mark| u8::from(mark.failure().is_none()).to_string()),
        );
        row.push(without_formulas(
            marks.common_problem().unwrap_or(&problems),
        ));
        writer.write_record(row)?;
    }
    Ok(writer.into_inner()?)
}
