//! What every session of a run is opened with.

use super::names::Names;
use crate::load::client::Endpoint;
use crate::load::failure::{Failure, Kind};
use crate::load::plan::Plan;

/// All that the players need in order to connect. It lasts through every step of a search.
pub(in crate::load) struct Setup {
    pub(in crate::load) plan: Plan,
    pub(in crate::load) endpoint: Endpoint,
    pub(in crate::load) names: Names,
}

impl Setup {
    pub(in crate::load) fn opening_timed_out(&self) -> Failure {
        let detail = format!(
            "no start prompt came within {:?} of connecting",
            self.plan.timeout.0
        );
        Failure::new(Kind::TimedOut, detail)
    }
}
