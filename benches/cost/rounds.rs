//! Measuring in turns, so that whatever disturbs one side of a comparison disturbs the other too.

use std::time::Duration;

use anyhow::Result;

use crate::client::Client;
use crate::order::Order;
use crate::process::Stopwatch;
use crate::target::Target;

/// Absolute times drift by a third within a run, so the servers take turns in short bursts.
pub(crate) const BURST: Duration = Duration::from_millis(400);

/// The guests' targets are narrow, so they need more rounds than the class's do.
pub(crate) const GUEST_ROUNDS: usize = 15;
pub(crate) const CLASS_ROUNDS: usize = 7;

/// A server that takes longer than this over one reply fails the benchmark.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);

/// For each of `sides`, one sample a round. One more round comes first, and only warms up.
pub(crate) fn take_turns<T>(
    rounds: usize,
    sides: usize,
    mut measure: impl FnMut(usize) -> Result<T>,
) -> Result<Vec<Vec<T>>> {
    let mut samples: Vec<Vec<T>> = (0..sides).map(|_| Vec::new()).collect();
    for round in 0..=rounds {
        for turn in 0..sides {
            let side = (round + turn) % sides;
            let sample = measure(side)?;
            samples[side].extend((round > 0).then_some(sample));
        }
    }
    Ok(samples)
}

/// One server's bursts, with an entry for each round.
pub(crate) struct Bursts {
    /// The server's CPU time for one request.
    pub(crate) cpu: Vec<Duration>,
    pub(crate) p99: Vec<Duration>,
}

/// Has each target's client carry out `order` in every round.
pub(crate) fn bursts(
    rounds: usize,
    targets: &[Target],
    clients: &mut [Client],
    order: Order,
) -> Result<Vec<Bursts>> {
    let samples = take_turns(rounds, targets.len(), |side| {
        let mut stopwatch = Stopwatch::start(&targets[side].process)?;
        let (count, p99) = clients[side].run(order)?;
        Ok((stopwatch.lap()?.div_f64(count as f64), p99))
    })?;
    let columns = samples.into_iter().map(|side| side.into_iter().unzip());
    Ok(columns.map(|(cpu, p99)| Bursts { cpu, p99 }).collect())
}
