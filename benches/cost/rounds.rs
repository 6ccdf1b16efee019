//! Measuring servers in turns, and comparing the results.

use anyhow::Result;

use crate::client::Client;
use crate::target::Target;

/// Absolute times drift by a third within a run, so the servers take turns in short bursts.
const ROUNDS: usize = 15;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) cpu_microseconds: f64,
    pub(crate) p99_milliseconds: f64,
}

/// For each target, one sample a round. The first round only warms up.
pub(crate) fn take_turns(
    targets: &[Target],
    clients: &mut [Client],
    order: &str,
) -> Result<Vec<Vec<Sample>>> {
    let mut samples = vec![Vec::new(); targets.len()];
    for round in 0..=ROUNDS {
        for turn in 0..targets.len() {
            let index = (round + turn) % targets.len();
            let before = targets[index].process.cpu_time()?;
            let (count, p99) = clients[index].burst(order)?;
            let cpu = targets[index].process.cpu_time()? - before;
            samples[index].extend((round > 0).then_some(Sample {
                cpu_microseconds: cpu.as_secs_f64() * 1e6 / count as f64,
                p99_milliseconds: p99.as_secs_f64() * 1e3,
            }));
        }
    }
    Ok(samples)
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of the rounds' ratios, with each side's own median for scale.
pub(crate) fn compare(
    label: &str,
    ours: &[Sample],
    theirs: &[Sample],
    of: fn(&Sample) -> f64,
    unit: &str,
) {
    let ratio = median(ours.iter().zip(theirs).map(|(a, b)| of(a) / of(b)));
    let (ours, theirs) = (median(ours.iter().map(of)), median(theirs.iter().map(of)));
    println!("  {label:24} {ratio:.2} x   ({ours:.2} {unit} against {theirs:.2})");
}
