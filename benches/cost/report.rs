//! Printing each figure beside its target.

use std::time::Duration;

use itertools::Itertools;

pub(crate) fn ratio(label: &str, ours: &[Duration], theirs: &[Duration], most: f64) {
    let (ratio, figure) = median_ratio(ours, theirs);
    judge(label, &figure, &format!("{most} x"), ratio <= most);
}

/// Prints a ratio that has no target.
pub(crate) fn plain_ratio(label: &str, ours: &[Duration], theirs: &[Duration]) {
    note(label, &median_ratio(ours, theirs).1);
}

/// The median of the rounds' ratios, and the same in words with each side's own median for scale.
fn median_ratio(ours: &[Duration], theirs: &[Duration]) -> (f64, String) {
    let ratios = ours.iter().zip(theirs).map(|(a, b)| a.div_duration_f64(*b));
    let mut ratios: Vec<f64> = ratios.collect();
    ratios.sort_by(f64::total_cmp);
    let ratio = ratios[ratios.len() / 2];
    let (ours, theirs) = (median(ours), median(theirs));
    (
        ratio,
        format!("{ratio:.2} x  ({ours:.1?} against {theirs:.1?})"),
    )
}

pub(crate) fn time(label: &str, time: Duration, most: Duration) {
    times(label, &[(time, most)]);
}

/// Each time comes with the most that it may be.
pub(crate) fn times(label: &str, times: &[(Duration, Duration)]) {
    let figures = times
        .iter()
        .map(|(time, _)| format!("{time:.1?}"))
        .join(", ");
    let targets = times.iter().map(|(_, most)| format!("{most:?}")).join(", ");
    judge(
        label,
        &figures,
        &targets,
        times.iter().all(|(time, most)| time <= most),
    );
}

pub(crate) fn bytes(label: &str, bytes: usize, most: usize) {
    judge(
        label,
        &format!("{bytes} bytes"),
        &most.to_string(),
        bytes <= most,
    );
}

/// Prints a figure that has no target.
pub(crate) fn note(label: &str, figure: &str) {
    println!("  {label:29} {figure}");
}

pub(crate) fn median(times: &[Duration]) -> Duration {
    let mut times = times.to_vec();
    times.sort();
    times[times.len() / 2]
}

fn judge(label: &str, figure: &str, most: &str, is_met: bool) {
    let verdict = if is_met { "met" } else { "MISSED" };
    note(label, &format!("{figure:36} at most {most}: {verdict}"));
}
