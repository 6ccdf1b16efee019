//! The report as one page, with no script and nothing to fetch.

use std::fmt::{self, Display, Formatter};

use indicatif::HumanCount;

use super::Report;
use super::sentences::{self, CHANGE_HEADINGS, STEP_HEADINGS};
use super::words::{latency, number, setting};
use crate::html::escaped;

/// The policy holds even if some text were to get past [`escaped`].
const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"#;

const STYLE: &str = include_str!("style.css");

impl Report {
    pub(crate) fn to_html(&self) -> String {
        Page(self).to_string()
    }
}

struct Page<'a>(&'a Report);

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.0;
        let target = escaped(&report.plan.target.to_string());
        writeln!(
            f,
            "{HEAD}\n<title>Load test of {target}</title>\n<style>\n{STYLE}</style>"
        )?;
        writeln!(f, "<main>\n<h1>Load test of {target}</h1>")?;
        writeln!(f, "<p>The run began at {}.</p>", report.began_at)?;
        let class = if report.passed() { "passed" } else { "failed" };
        writeln!(
            f,
            r#"<p class="verdict {class}">{}</p>"#,
            escaped(&report.verdict())
        )?;
        self.write_headlines(f)?;
        write_list(f, report.notes())?;
        if let Some(search) = report
            .search
            .as_ref()
            .filter(|search| !search.steps.is_empty())
        {
            write!(f, "{}", report.plot_of_search(search))?;
            write_table(
                f,
                STEP_HEADINGS,
                search.steps.iter().map(sentences::step_cells),
            )?;
        }
        if let Some(baseline) = &report.baseline {
            writeln!(f, "<h2>Beside the baseline</h2>")?;
            write_table(
                f,
                CHANGE_HEADINGS,
                baseline.changes.iter().map(sentences::change_cells),
            )?;
            if !baseline.settings_differ.is_empty() {
                writeln!(f, "<p>The two runs may not be comparable:</p>")?;
            }
            write_list(f, baseline.settings_differ.clone())?;
        }
        if !report.figures.timeline.is_empty() {
            if let Some(capacity) = report.capacity() {
                writeln!(
                    f,
                    "<p>The plots below are of the step at {} a second.</p>",
                    number(capacity)
                )?;
            }
            for plot in report.plots_over_time() {
                write!(f, "{plot}")?;
            }
        }
        self.write_troubles(f)?;
        let facts = report.facts();
        write_pairs(
            f,
            "Figures",
            facts.iter().map(|(label, fact)| (*label, fact.clone())),
        )?;
        write_pairs(f, "Settings, with times in seconds", self.settings())?;
        writeln!(
            f,
            "<footer>laststick {}</footer>\n</main>\n</html>",
            env!("CARGO_PKG_VERSION")
        )
    }
}

impl Page<'_> {
    fn write_headlines(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.0;
        let figures = &report.figures;
        let count = |count| HumanCount(count).to_string();
        let mut headlines = vec![
            match report.capacity() {
                Some(capacity) => (number(capacity), "capacity, in requests a second"),
                None => (number(figures.requests_per_second), "requests a second"),
            },
            (latency(figures.latency_ms.p50), "p50"),
            (latency(figures.latency_ms.p99), "p99"),
            (count(figures.errors), "errors"),
        ];
        if report.plan.keep_going {
            let out = figures.seconds_of_outage();
            headlines.push((format!("{}s", number(out)), "of outage"));
            headlines.push((count(figures.games_cut_short), "games cut short"));
            headlines.push((count(figures.sent_away), "sent away"));
        }
        write!(f, r#"<div class="headlines">"#)?;
        for (value, label) in headlines {
            write!(f, "<div><b>{value}</b>{label}</div>")?;
        }
        writeln!(f, "</div>")
    }

    fn write_troubles(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let figures = &self.0.figures;
        if !figures.outages.is_empty() {
            writeln!(f, "<h2>Outages</h2>")?;
            write_list(f, figures.outages.iter().map(sentences::outage).collect())?;
        }
        if !figures.failures.is_empty() {
            writeln!(f, "<h2>Errors</h2>")?;
        }
        for failure in &figures.failures {
            writeln!(
                f,
                "<h3>{}: {}</h3>",
                failure.title(),
                HumanCount(failure.count)
            )?;
            writeln!(
                f,
                "<pre>{}</pre>\n<p>{}</p>",
                escaped(&failure.first),
                escaped(failure.advice)
            )?;
        }
        Ok(())
    }

    /// Flags that were left off are left out.
    fn settings(&self) -> impl Iterator<Item = (&str, String)> {
        let settings = self.0.settings.as_object().into_iter().flatten();
        settings.filter_map(|(name, value)| Some((name.as_str(), setting(value)?)))
    }
}

fn write_list(f: &mut Formatter<'_>, items: Vec<String>) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    let items = items
        .iter()
        .map(|item| format!("<li>{}</li>", escaped(item)));
    writeln!(f, "<ul>{}</ul>", String::from_iter(items))
}

fn write_pairs<'a>(
    f: &mut Formatter<'_>,
    title: &str,
    pairs: impl Iterator<Item = (&'a str, String)>,
) -> fmt::Result {
    let pairs = pairs.map(|(name, value)| format!("<dt>{name}</dt><dd>{}</dd>", escaped(&value)));
    writeln!(f, "<h2>{title}</h2>\n<dl>{}</dl>", String::from_iter(pairs))
}

fn write_table<const COLUMNS: usize>(
    f: &mut Formatter<'_>,
    headings: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> fmt::Result {
    let headings = headings
        .map(|heading| format!("<th>{heading}</th>"))
        .concat();
    writeln!(f, r#"<div class="wide"><table><tr>{headings}</tr>"#)?;
    for row in rows {
        let cells = row
            .map(|cell| format!("<td>{}</td>", escaped(&cell)))
            .concat();
        writeln!(f, "<tr>{cells}</tr>")?;
    }
    writeln!(f, "</table></div>")
}
