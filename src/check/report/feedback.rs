//! A report for each student, and one page for the teacher that puts the doubtful cases first.

use std::cmp::Reverse;

use itertools::Itertools;

use super::text::{class_warning, explanation, for_student, summary};
use crate::check::MarkedHandIn;
use crate::check::marks::{Mark, Outcome};
use crate::html::escaped;

/// The policy allows no script and no request, in case any of a student's text ever became markup.
const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Marks</title>
<style>
  :root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif }
  body { max-width: 56rem; margin: auto; padding: 1rem }
  h2 { margin-top: 2.5rem; border-bottom: 1px solid }
  h3, p { margin: 0.6rem 0 0.2rem; overflow-wrap: anywhere }
  pre { margin: 0.3rem 0; padding: 0.6rem; background: #8882; overflow-x: auto }
  section { margin: 1.2rem 0 }
  .warning { padding: 0.6rem; border: 2px solid #d90 }
</style>
<h1>Marks</h1>
"#;

/// Each file's name and contents. The names are made of letters, digits and dashes.
pub(crate) fn feedback_files(class: &[MarkedHandIn]) -> Vec<(String, String)> {
    let named = class
        .iter()
        .zip(1..)
        .map(|(hand_in, number)| (file_name(hand_in, number), hand_in))
        .collect_vec();
    let report = |(file, hand_in): &(String, &MarkedHandIn)| {
        (
            file.clone(),
            format!("{}\n\n{}", hand_in.name, for_student(&hand_in.marks)),
        )
    };
    let mut page = HEAD.to_owned();
    page.extend(
        class_warning(class).map(|warning| format!("<p class=warning>{}</p>\n", escaped(&warning))),
    );
    let group_of = |it: &MarkedHandIn| {
        if it.marks.undecided() > 0 {
            0
        } else {
            1 + usize::from(it.marks.passed())
        }
    };
    for (group, title) in ["For you to look at", "Lost marks", "Passed every check"]
        .into_iter()
        .enumerate()
    {
        let members = named.iter().filter(|(_, it)| group_of(it) == group);
        let members = members
            .sorted_by_key(|(_, it)| Reverse(it.marks.undecided()))
            .collect_vec();
        page += &format!("<h2>{title}: {}</h2>\n", members.len());
        page.extend(
            members
                .into_iter()
                .map(|(file, hand_in)| section(file, hand_in)),
        );
    }
    named
        .iter()
        .map(report)
        .chain([("index.html".into(), page)])
        .collect()
}

fn file_name(hand_in: &MarkedHandIn, number: usize) -> String {
    let words = hand_in
        .name
        .split(|c: char| !c.is_alphanumeric())
        .chain(hand_in.id.as_deref());
    let name: String = words
        .filter(|word| !word.is_empty())
        .join("-")
        .chars()
        .take(60)
        .collect();
    format!("{number:03}-{name}.txt")
}

fn section(
    file: &str,
    MarkedHandIn {
        name,
        source,
        marks,
        ..
    }: &MarkedHandIn,
) -> String {
    let source = if source == name {
        String::new()
    } else {
        format!(" From <bdi>{}</bdi>.", escaped(source))
    };
    let mut html = format!(
        "<section>\n<h3><a href=\"{file}\"><bdi>{}</bdi></a></h3>\n<p>{}{source}</p>\n",
        escaped(name),
        summary(marks)
    );
    for outcome in [Outcome::NotRun, Outcome::Unsure, Outcome::Failed] {
        // Checks that one run has stopped share its transcript.
        let transcript = |mark: &Mark| {
            mark.finding()
                .map(|it| explanation(it, ""))
                .unwrap_or_default()
        };
        for (transcript, checks) in &marks.with(outcome).chunk_by(|mark| transcript(mark)) {
            let checks = checks.collect_vec();
            let what = match checks[..] {
                [only] => format!("{}: {}", only.name(), only.sentence()),
                _ => checks.iter().map(|mark| mark.name()).join(", "),
            };
            let (open, label) = match outcome {
                Outcome::NotRun => (" open", "Not run"),
                Outcome::Unsure => (" open", "Unsure"),
                _ => ("", "Failed"),
            };
            html += &format!(
                "<details{open}><summary><b>{label}</b> {}</summary><pre>{}</pre></details>\n",
                escaped(&what),
                escaped(&transcript)
            );
        }
    }
    html + "</section>\n"
}
