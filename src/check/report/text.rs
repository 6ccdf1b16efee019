//! The reports for a terminal.

use itertools::Itertools;
use textwrap::Options;
use textwrap::core::display_width;

use crate::check::marks::{Finding, Mark, Outcome};
use crate::check::{MarkedHandIn, Marks};

const WIDTH: usize = 79;

/// Every check, with what a student needs to mend or explain each that did not pass.
pub(crate) fn for_student(marks: &Marks) -> String {
    let mut report = String::new();
    let mut explained: Vec<(&str, &Finding)> = Vec::new();
    for mark in marks.checks() {
        let status = match mark.outcome() {
            Outcome::Passed => "ok",
            Outcome::Failed => "FAIL",
            Outcome::Unsure => "?",
            Outcome::NotRun => "-",
        };
        report += &hanging(&format!("{status:4} {:11} ", mark.name()), mark.sentence());
        let Some(finding) = mark.finding() else {
            continue;
        };
        let is_same = |earlier: &Finding| {
            earlier.problem() == finding.problem() && earlier.input() == finding.input()
        };
        match explained.iter().find(|(_, earlier)| is_same(earlier)) {
            Some((name, _)) => report += &format!("     The cause is the same as for {name}.\n"),
            None => {
                report += &format!("\n{}\n", explanation(finding, "     "));
                explained.push((mark.name(), finding));
            }
        }
    }
    if let Some(advice) = marks.advice() {
        report += &format!("\n{}", hanging("Advice: ", advice));
    }
    format!("{report}\n{}\n", summary(marks))
}

pub(super) fn summary(marks: &Marks) -> String {
    let passed = format!(
        "{} of {} checks passed.",
        marks.score(),
        marks.checks().len()
    );
    match (marks.score_if_any(), marks.undecided()) {
        _ if marks.with(Outcome::NotRun).next().is_some() => {
            "It did not run, so it has no mark yet.".to_owned()
        }
        (None, _) => "It has no mark yet: a person has to look at it.".to_owned(),
        (_, 0) => passed,
        (_, undecided) => format!("{passed} A person has to look at {undecided} more."),
    }
}

pub(super) fn explanation(finding: &Finding, indent: &str) -> String {
    let lines = finding
        .input()
        .iter()
        .map(|line| if line.is_empty() { "(Enter)" } else { line });
    let typed = if finding.input().is_empty() {
        "nothing".to_owned()
    } else {
        lines.format(", ").to_string()
    };
    let printed = if finding.printed().is_empty() {
        "nothing"
    } else {
        finding.printed()
    };
    let mut text = String::new();
    for (label, content) in [
        ("Problem:", finding.problem()),
        ("Typed:", &typed),
        ("Expected:", finding.expected()),
        ("Printed:", printed),
    ] {
        text += &hanging(&format!("{indent}{label:10}"), content);
    }
    text
}

/// One row for each hand-in, with the checks that it failed and those that need a look.
pub(crate) fn class_table(class: &[MarkedHandIn]) -> String {
    /// A longer name pushes its own row to the right, and not every row.
    const WIDEST_NAME: usize = 30;
    let widths = class.iter().map(|hand_in| display_width(&hand_in.name));
    let width = widths
        .max()
        .unwrap_or(0)
        .clamp("Hand-in".len(), WIDEST_NAME);
    let mut table = format!("{:width$}  Marks  Notes\n", "Hand-in");
    for hand_in in class {
        let MarkedHandIn { name, marks, .. } = hand_in;
        let note = |(label, outcome)| {
            let names = marks.with(outcome).map(Mark::name).join(", ");
            (!names.is_empty()).then(|| format!("{label}: {names}."))
        };
        let notes = [("Failed", Outcome::Failed), ("Unsure", Outcome::Unsure)]
            .into_iter()
            .filter_map(note)
            .join(" ");
        let padding = " ".repeat(width.saturating_sub(display_width(name)));
        let score = marks
            .score_if_any()
            .map_or("?".to_owned(), |score| score.to_string());
        let start = format!(
            "{name}{padding}  {:>5}  ",
            format!("{score}/{}", marks.checks().len())
        );
        table += &hanging(
            &start,
            marks
                .common_problem()
                .unwrap_or(if notes.is_empty() { "-" } else { &notes }),
        );
    }
    let passed = class
        .iter()
        .filter(|hand_in| hand_in.marks.passed())
        .count();
    let doubtful = class.iter().filter(|it| it.marks.undecided() > 0).count();
    table
        + &format!(
            "\n{passed} of {} passed every check. To look at: {doubtful}.\n",
            class.len()
        )
}

/// When a whole class goes wrong in one way, the cause is seldom the students.
pub(crate) fn class_warning(class: &[MarkedHandIn]) -> Option<String> {
    let [first, _, ..] = class else {
        return None;
    };
    if class.iter().all(|it| it.marks.score_if_any().is_none()) {
        let cause = first.marks.common_problem().unwrap_or_default();
        return Some(format!(
            "No hand-in could be marked. Check the command, the exercise and --answer. The first: {cause}"
        ));
    }
    let nobody_passes = |&(index, _): &(usize, &Mark)| {
        class
            .iter()
            .all(|it| it.marks.checks()[index].outcome() != Outcome::Passed)
    };
    let names = first
        .marks
        .checks()
        .iter()
        .enumerate()
        .filter(nobody_passes)
        .map(|(_, mark)| mark.name())
        .join(", ");
    (!names.is_empty()).then(|| {
        format!(
            "Nobody passed: {names}. Check that your hand-out asks for the same as these checks."
        )
    })
}

/// Wraps `text` in a column to the right of `label`.
fn hanging(label: &str, text: &str) -> String {
    let indent = " ".repeat(display_width(label).min(WIDTH / 2));
    let options = Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent);
    textwrap::fill(text, options) + "\n"
}
