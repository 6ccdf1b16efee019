//! The summary for a terminal.

use std::fmt::{self, Display, Formatter};

use indicatif::HumanCount;

use super::Report;
use super::sentences::{self, CHANGE_HEADINGS, STEP_HEADINGS};

const WIDTH: usize = 79;
const LONGEST_BAR: f64 = 40.0;

/// The JSON and the page list the rest.
const MOST_OUTAGES_SHOWN: usize = 10;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let figures = &self.figures;
        if let Some(search) = self
            .search
            .as_ref()
            .filter(|search| !search.steps.is_empty())
        {
            write_table(
                f,
                STEP_HEADINGS,
                search.steps.iter().map(sentences::step_cells),
            )?;
            writeln!(f)?;
        }
        for (label, fact) in self.facts() {
            writeln!(f, "{label:11} {fact}")?;
        }
        for outage in figures.outages.iter().take(MOST_OUTAGES_SHOWN) {
            writeln!(f, "{:11} {}", "", sentences::outage(outage))?;
        }
        if figures.requests > 0 {
            self.write_histogram(f)?;
        }
        if let Some(baseline) = &self.baseline {
            writeln!(f)?;
            write_table(
                f,
                CHANGE_HEADINGS,
                baseline.changes.iter().map(sentences::change_cells),
            )?;
            if !baseline.settings_differ.is_empty() {
                writeln!(f, "\nThe two runs may not be comparable:")?;
            }
            for difference in &baseline.settings_differ {
                writeln!(f, "  {difference}")?;
            }
        }
        for note in self.notes() {
            writeln!(f, "\n{}", wrapped(&note, ""))?;
        }
        for failure in &figures.failures {
            writeln!(f, "\n{}: {}", failure.title(), HumanCount(failure.count))?;
            writeln!(
                f,
                "  First: {}\n{}",
                failure.first,
                wrapped(failure.advice, "  ")
            )?;
        }
        writeln!(f, "\n{}", self.verdict())
    }
}

impl Report {
    fn write_histogram(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bars = &self.figures.histogram;
        let tallest = bars.iter().map(|(_, count)| *count).max().unwrap_or(1) as f64;
        writeln!(f)?;
        for &(limit, count) in bars {
            let bar = "#".repeat((LONGEST_BAR * count as f64 / tallest).ceil() as usize);
            writeln!(f, "  up to {limit:>5?}  {bar:40}  {}", HumanCount(count))?;
        }
        Ok(())
    }
}

/// Lines break only at spaces, so that a flag stays whole.
fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(indent)
        .subsequent_indent(indent);
    textwrap::fill(text, options)
}

fn write_table<const COLUMNS: usize>(
    f: &mut Formatter<'_>,
    headings: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> fmt::Result {
    let rows = Vec::from_iter([headings.map(str::to_owned)].into_iter().chain(rows));
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    for row in &rows {
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("  {cell:>0$}", width(column)));
        writeln!(f, "{}", String::from_iter(cells).trim_end())?;
    }
    Ok(())
}
