//! The load tester: many connections playing real games, with every reply checked.

mod baseline;
mod capacity;
mod client;
mod engine;
mod failure;
mod interrupts;
mod plan;
mod probe;
mod progress;
mod rehearsal;
mod report;
mod session;
mod stats;
mod target;
mod trial;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, ensure};

pub(crate) use plan::Plan;
pub(crate) use rehearsal::Summary;
pub(crate) use report::Report;

use baseline::Baseline;
use capacity::Search;
use client::Tls;
use failure::{Failure, Kind};
use interrupts::Interrupts;

/// A plan with the files that it names, which are read before any load is made.
pub(crate) struct Tester {
    plan: Plan,
    tls: Option<Tls>,
    baseline: Option<Baseline>,
}

impl Tester {
    /// An error is the fault of a flag.
    pub(crate) fn new(plan: Plan) -> anyhow::Result<Self> {
        let target = &plan.target;
        let tls = target
            .is_secure()
            .then(|| Tls::new(target.host(), plan.ca_cert.as_deref()));
        let baseline = plan.baseline.as_deref().map(|path| {
            Baseline::read(path)
                .with_context(|| format!("cannot use --baseline {}", path.display()))
        });
        Ok(Self {
            tls: tls.transpose()?,
            baseline: baseline.transpose()?,
            plan,
        })
    }

    /// Runs the plan. Every wait in it is bounded, so it always returns. An error is the tester's
    /// own: whatever the server does is in the report.
    pub(crate) async fn run(self) -> anyhow::Result<Report> {
        let Self {
            plan,
            tls,
            baseline,
        } = self;
        let began_at = SystemTime::now();
        let interrupts = Interrupts::listen();
        let found = tokio::select! {
            found = probe::find_server(&plan, tls) => found,
            () = interrupts.first() => {
                Err(Failure::new(Kind::NoRequests, "the run was stopped before the server answered"))
            }
        };
        let (figures, capacity) = match found.map(Arc::new) {
            Err(failure) => (
                trial::not_begun(&failure),
                plan.find_rate.then(Default::default),
            ),
            Ok(setup) => match plan.max_p99.filter(|_| plan.find_rate) {
                Some(limit) => {
                    let search = Search::new(plan.rate, limit.0, plan.duration.0);
                    let (figures, capacity) = trial::search(&setup, search, &interrupts).await?;
                    (figures, Some(capacity))
                }
                None => (
                    trial::measure(&setup, plan.rate, "", &interrupts).await?,
                    None,
                ),
            },
        };
        Ok(Report::new(plan, began_at, figures, capacity, baseline))
    }

    /// Runs until the time is up, Ctrl-C, or the teacher has deleted every pupil.
    pub(crate) async fn rehearse(self, size: u32) -> Summary {
        match probe::find_server(&self.plan, self.tls).await {
            Ok(setup) => rehearsal::rehearse(Arc::new(setup), size).await,
            Err(failure) => Summary::not_begun(&failure),
        }
    }
}

/// Reads a file that a flag names, unless it has more than `most` bytes.
fn read_file(path: &Path, most: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= most,
        "it is larger than {} MiB",
        most >> 20
    );
    Ok(bytes)
}
