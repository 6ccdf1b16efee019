//! The reports for other programs.

use itertools::Itertools;
use serde_json::{Value, json};

use super::text::explanation;
use crate::check::marks::{Mark, Outcome};
use crate::check::{MarkedHandIn, Marks};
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
    let Some(finding) = mark.finding() else {
        return json!({ "name": mark.name(), "passed": true, "outcome": "passed", "message": mark.sentence() });
    };
    json!({
        "name": mark.name(),
        "passed": false,
        "outcome": <&str>::from(mark.outcome()),
        "message": message(mark),
        "input": finding.input(),
        "problem": finding.problem(),
        "expected": finding.expected(),
        "printed": finding.printed(),
    })
}

/// All that a student needs to know about one check.
fn message(mark: &Mark) -> String {
    let why = mark
        .finding()
        .map(|finding| explanation(finding, ""))
        .unwrap_or_default();
    format!("{}\n{why}", mark.sentence()).trim_end().to_owned()
}

/// The object that `--json` prints for a class.
pub(crate) fn class_json(class: &[MarkedHandIn]) -> Value {
    let named = |hand_in: &MarkedHandIn| {
        let mut object = json(&hand_in.marks);
        object["name"] = json!(hand_in.name);
        object["id"] = json!(hand_in.id);
        object["source"] = json!(hand_in.source);
        object
    };
    let marks = || class.iter().map(|hand_in| &hand_in.marks);
    json!({
        "passed": marks().all(Marks::passed),
        "score": marks().map(Marks::score).sum::<usize>(),
        "max_score": marks().map(|marks| marks.checks().len()).sum::<usize>(),
        "handins": class.iter().map(named).collect_vec(),
    })
}

/// The contents of Gradescope's `results.json`. A check that a person has to look at has no score.
pub(crate) fn gradescope(marks: &Marks) -> Value {
    let test = |mark: &Mark| {
        let mut test =
            json!({"name": mark.name(), "output": message(mark), "visibility": "visible"});
        if let Some(score) = score_of(mark) {
            (test["score"], test["max_score"]) = (json!(score), json!(1));
        } else {
            test["status"] = "failed".into();
            test["output"] = format!(
                "Not marked: your teacher has to look at this.\n{}",
                message(mark)
            )
            .into();
        }
        test
    };
    let undecided = (marks.undecided() > 0).then(|| {
        format!(
            "{} of the checks are not marked yet, and not in the score.",
            marks.undecided()
        )
    });
    json!({
        "score": marks.score(),
        "output": undecided.as_deref().into_iter().chain(marks.advice()).join("\n"),
        "tests": marks.checks().iter().map(test).collect_vec(),
    })
}

fn score_of(mark: &Mark) -> Option<u8> {
    match mark.outcome() {
        Outcome::Passed => Some(1),
        Outcome::Failed => Some(0),
        Outcome::Unsure | Outcome::NotRun => None,
    }
}

/// A row for each hand-in, with 1, 0, `unsure` or `not_run` for each check. No cell can run as a formula.
pub(crate) fn csv(class: &[MarkedHandIn]) -> anyhow::Result<Vec<u8>> {
    // Without this mark, Excel does not read the file as UTF-8.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let checks = class.first().map_or(&[][..], |first| first.marks.checks());
    let titles = ["name", "score", "max_score"]
        .into_iter()
        .chain(checks.iter().map(Mark::name));
    writer.write_record(titles.chain(["problems", "id", "source", "to_review"]))?;
    for MarkedHandIn {
        name,
        id,
        source,
        marks,
    } in class
    {
        let problem = |mark: &Mark| Some(format!("{}: {}", mark.name(), mark.finding()?.problem()));
        let problems = marks.checks().iter().filter_map(problem).join(" ");
        let cell = |mark| {
            score_of(mark).map_or(<&str>::from(mark.outcome()).to_owned(), |score| {
                score.to_string()
            })
        };
        let mut row = vec![
            without_formulas(name),
            marks.score_if_any().iter().join(""),
            checks.len().to_string(),
        ];
        row.extend(marks.checks().iter().map(cell));
        row.extend(
            [
                marks.common_problem().unwrap_or(&problems),
                id.as_deref().unwrap_or_default(),
                source,
            ]
            .map(without_formulas),
        );
        row.push(marks.undecided().to_string());
        writer.write_record(row)?;
    }
    Ok(writer.into_inner()?)
}
