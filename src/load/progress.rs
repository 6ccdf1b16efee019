//! The live bar. It draws only when standard error is a terminal.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::{Plan, Run};

const REDRAW: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn new(plan: &Plan) -> Self {
        let style = ProgressStyle::with_template("{prefix:10} {bar:24} {wide_msg}");
        Self(
            ProgressBar::new(plan.duration.0.as_millis() as u64)
                .with_style(style.expect("the template is valid"))
                .with_prefix("connecting")
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub(super) fn start(&self) {
        self.0.set_prefix("playing");
        self.0.reset_elapsed();
    }

    /// Redraws until it is dropped.
    pub(super) async fn follow<T>(&self, run: &Run) -> T {
        loop {
            tokio::time::sleep(REDRAW).await;
            if run.stop.is_cancelled() {
                self.0.set_prefix("finishing");
            }
            let stats = run.stats();
            if stats.connections > 0 {
                self.0.set_position(self.0.elapsed().as_millis() as u64);
            }
            let (requests, errors) = (HumanCount(stats.requests()), HumanCount(stats.errors()));
            let p99 = stats.quantile(0.99).unwrap_or_default();
            self.0.set_message(format!(
                "{requests} requests, p99 {p99:.1?}, {errors} errors"
            ));
        }
    }
}
