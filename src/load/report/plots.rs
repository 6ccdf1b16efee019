//! What each of the page's plots shows.

use super::Report;
use super::plot::{Axis, Plot};
use super::sentences;
use super::words::{counted, latency, number};
use crate::load::capacity::Capacity;
use crate::load::stats::{Row, milliseconds};

/// A longer timeline is drawn with neighbouring rows merged, keeping their worst latency.
const MOST_POINTS: usize = 600;

type Points = Vec<(f64, Option<f64>)>;

impl Report {
    /// Throughput, latency and errors over time.
    pub(super) fn plots_over_time(&self) -> [Plot; 3] {
        let rows = merged(&self.figures.timeline);
        let earlier = self
            .baseline
            .as_ref()
            .map_or(&[][..], |baseline| &baseline.timeline);
        let alongside = earlier
            .iter()
            .take_while(|row| (row.second as f64) < self.figures.seconds);
        let earlier = merged(&earlier[..alongside.count()]);
        [
            self.throughput(&rows, &earlier),
            self.latency(&rows, &earlier),
            self.errors(&rows),
        ]
    }

    fn throughput(&self, rows: &[Row], earlier: &[Row]) -> Plot {
        let [now, before] =
            [rows, earlier].map(|rows| points(rows, |row| Some(row.per_second(row.requests))));
        let asked = if self.search.is_some() {
            self.capacity()
        } else {
            self.plan.rate
        };
        let y = Axis::linear(values(&now).chain(values(&before)).chain(asked), number);
        let mut plot = self.over_time("Throughput, in requests a second", y);
        if let Some(rate) = asked {
            plot.level("rate asked for", rate);
        }
        plot.line("baseline", "baseline", &before);
        plot.line("first", "answered", &now);
        plot
    }

    fn latency(&self, rows: &[Row], earlier: &[Row]) -> Plot {
        let p50 = points(rows, |row| row.p50_ms);
        let [p99, before] = [rows, earlier].map(|rows| points(rows, |row| row.p99_ms));
        let all = [&p50, &p99, &before].into_iter().flat_map(values);
        let y = Axis::logarithmic(all.chain(self.max_p99()), latency_label);
        let mut plot = self.over_time("Latency", y);
        if let Some(limit) = self.max_p99() {
            plot.level("limit on p99", limit);
        }
        plot.line("baseline", "baseline p99", &before);
        plot.line("first", "p50", &p50);
        plot.line("second", "p99", &p99);
        plot
    }

    fn errors(&self, rows: &[Row]) -> Plot {
        let heights = rows.iter().map(|row| row.per_second(row.errors));
        // The least height keeps the ticks of a run without errors whole.
        let mut plot = self.over_time(
            "Errors a second",
            Axis::linear(heights.chain([3.0]), number),
        );
        for row in rows.iter().filter(|row| row.errors > 0) {
            let span = [0.08, 0.92].map(|share| row.second as f64 + share * row.seconds);
            let tip = format!("{} from {}s", counted(row.errors, "error"), row.second);
            plot.bar(
                "bad",
                "errors",
                span,
                Some(row.per_second(row.errors)),
                &tip,
            );
        }
        plot
    }

    /// Each step's p99 against its rate.
    pub(super) fn plot_of_search(&self, search: &Capacity) -> Plot {
        let steps = search
            .steps
            .iter()
            .filter_map(|step| Some((step.rate?, step.p99_ms?, step.held)));
        let x = Axis::linear(steps.clone().map(|(rate, ..)| rate), |rate| {
            format!("{}/s", number(rate))
        });
        let waits = steps.clone().map(|(_, p99, _)| p99).chain(self.max_p99());
        let y = Axis::logarithmic(waits, latency_label);
        let mut plot = Plot::new("The search: p99 at each rate", x, y);
        if let Some(limit) = self.max_p99() {
            plot.level("limit on p99", limit);
        }
        for (rate, p99, held) in steps {
            let (class, name) = if held {
                ("good", "held")
            } else {
                ("missed", "failed")
            };
            plot.dot(class, name, rate, p99, 5.0);
        }
        plot
    }

    fn max_p99(&self) -> Option<f64> {
        self.plan.max_p99.map(|limit| milliseconds(limit.0))
    }

    /// A plot with the run's outages behind it.
    fn over_time(&self, title: &'static str, y: Axis) -> Plot {
        let x = Axis::up_to(self.figures.seconds, |seconds| {
            format!("{}s", number(seconds))
        });
        let mut plot = Plot::new(title, x, y);
        for outage in &self.figures.outages {
            let span = [outage.start, outage.start + outage.seconds];
            plot.bar("outage", "outage", span, None, &sentences::outage(outage));
        }
        plot
    }
}

fn latency_label(milliseconds: f64) -> String {
    latency(Some(milliseconds))
}

fn merged(rows: &[Row]) -> Vec<Row> {
    let merge = |mut sum: Row, row: Row| {
        sum.merge(&row);
        sum
    };
    let groups = rows.chunks(rows.len().div_ceil(MOST_POINTS).max(1));
    let mut rows = Vec::from_iter(groups.filter_map(|group| group.iter().copied().reduce(merge)));
    // A sliver of a second at the end would make a rate out of very few requests.
    if let [.., before, last] = &mut rows[..]
        && last.seconds < before.seconds / 2.0
    {
        before.merge(last);
        rows.pop();
    }
    rows
}

/// A row's point is in the middle of the time that it covers.
fn points(rows: &[Row], value: fn(&Row) -> Option<f64>) -> Points {
    rows.iter()
        .map(|row| (row.second as f64 + row.seconds / 2.0, value(row)))
        .collect()
}

fn values(points: &Points) -> impl Iterator<Item = f64> {
    points.iter().filter_map(|(_, value)| *value)
}
