//! The reports for a terminal.

use itertools::Itertools;
use textwrap::Options;
use textwrap::core::display_width;

use crate::check::marks::{Failure, Mark};
use crate::check::{HandIn, Marks};

const WIDTH: usize = 79;

/// Every check, with what a student needs to mend each failure.
pub(crate) fn for_student(marks: &Marks) -> String {
    let mut report = String::new();
    let mut explained: Vec<(&str, &Failure)> = Vec::new();
    for mark in marks.checks() {
        let status = if mark.failure().is_some() {
            "FAIL"
        } else {
            "ok"
        };
        report += &hanging(&format!("{status:4} {:11} ", mark.name()), mark.sentence());
        let Some(failure) = mark.failure() else {
            continue;
        };
        let is_same = |earlier: &Failure| {
            earlier.problem() == failure.problem() && earlier.input() == failure.input()
        };
        match explained.iter().find(|(_, earlier)| is_same(earlier)) {
            Some((name, _)) => report += &format!("     The cause is the same as for {name}.\n"),
            None => {
                report += &format!("\n{}\n", explanation(failure, "     "));
                explained.push((mark.name(), failure));
            }
        }
    }
    if let Some(advice) = marks.advice() {
        report += &format!("\n{}", hanging("Advice: ", advice));
    }
    report
        + &format!(
            "\n{} of {} checks passed.\n",
            marks.score(),
            marks.checks().len()
        )
}

pub(super) fn explanation(failure: &Failure, indent: &str) -> String {
    let lines = failure
        .input()
        .iter()
        .map(|line| if line.is_empty() { "(Enter)" } else { line });
    let typed = if failure.input().is_empty() {
        "nothing".to_owned()
    } else {
        lines.format(", ").to_string()
    };
    let printed = if failure.printed().is_empty() {
        "nothing"
    } else {
        failure.printed()
    };
    let mut text = String::new();
    for (label, content) in [
        ("Problem:", failure.problem()),
        ("Typed:", &typed),
        ("Expected:", failure.expected()),
        ("Printed:", printed),
    ] {
        text += &hanging(&format!("{indent}{label:10}"), content);
    }
    text
}

/// One row for each hand-in, with the checks that it failed.
pub(crate) fn class_table(class: &[HandIn]) -> String {
    /// A longer name pushes its own row to the right, and not every row.
    const WIDEST_NAME: usize = 30;
    let widths = class.iter().map(|hand_in| display_width(hand_in.name()));
    let width = widths
        .max()
        .unwrap_or(0)
        .clamp("Hand-in".len(), WIDEST_NAME);
    let mut table = format!("{:width$}  Marks  Failed\n", "Hand-in");
    for hand_in in class {
        let marks = hand_in.marks();
        let failed = marks
            .checks()
            .iter()
            .filter(|mark| mark.failure().is_some());
        let names = failed.map(Mark::name).join(", ");
        let padding = " ".repeat(width.saturating_sub(display_width(hand_in.name())));
        let score = format!("{}/{}", marks.score(), marks.checks().len());
        let start = format!("{}{padding}  {score:>5}  ", hand_in.name());
        table += &hanging(
            &start,
            marks
                .common_problem()
                .unwrap_or(if names.is_empty() { "-" } else { &names }),
        );
    }
    let passed = class
        .iter()
        .filter(|hand_in| hand_in.marks().passed())
        .count();
    table + &format!("\n{passed} of {} passed every check.\n", class.len())
}

/// Wraps `text` in a column to the right of `label`.
fn hanging(label: &str, text: &str) -> String {
    let indent = " ".repeat(display_width(label).min(WIDTH / 2));
    let options = Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent);
    textwrap::fill(text, options) + "\n"
}
