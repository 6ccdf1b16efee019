//! The limit on guessing class codes, rejoin codes and keys.
//!
//! Each address has one budget of wrong tries. A try takes its [`Turn`] *before* it is checked, and
//! a right one gives the turn back. Delaying only the refusals would limit nothing, since a script
//! would take any delay for a refusal, hang up and try the next code.
//!
//! So once a script has used up the budget, right tries from its address wait too. Three rules keep
//! that wait short:
//!
//! - Tries are served in the order of their arrival, and a right one costs nothing.
//! - A try whose client has hung up leaves the queue unchecked. A script can therefore put only as
//!   many tries in front of a pupil as it holds connections open.
//! - Each kind of [`Secret`] has its own queue, and the queues take turns.

mod budget;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, timeout};
use tracing::warn;

use super::throttle::Throttle;
use budget::Budget;

/// A try that has waited this long is refused unchecked.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// How often a waiting try looks whether its client is still there.
const PRESENCE_INTERVAL: Duration = Duration::from_millis(250);

/// The most addresses with a budget of their own. Any others share one.
const MOST_ADDRESSES: usize = 10_000;

/// How often the budgets that are whole again are forgotten.
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// What a client is trying.
#[derive(Clone, Copy, Debug, strum::EnumCount, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Secret {
    ClassCode,
    RejoinCode,
    Key,
}

/// Every address's budget of wrong tries.
#[derive(Debug, Default)]
pub(crate) struct GuessLimit {
    budgets: Mutex<HashMap<IpAddr, Arc<Budget>>>,
    /// The budget of the addresses for which `budgets` has no room.
    overflow: Arc<Budget>,
    sweeps: Throttle,
    warnings: Throttle,
}

/// The right to check one try. It counts as a wrong one unless it is [refunded](Self::refund).
#[derive(Debug)]
pub(crate) struct Turn(Arc<Budget>);

impl Turn {
    /// Records that the try was right.
    pub(crate) fn refund(self) {
        self.0.refund();
    }
}

impl GuessLimit {
    /// Waits until a try from `address` may be checked. `None` means that it must be refused
    /// unchecked: it has waited too long, or `has_left` became true while it had to wait.
    pub(crate) async fn turn(
        &self,
        address: IpAddr,
        secret: Secret,
        mut has_left: impl FnMut() -> bool,
    ) -> Option<Turn> {
        let budget = self.budget_of(address);
        // A client such as `nc` closes its sending side and still expects an answer, which looks
        // like hanging up. So that is held against it only while the budget is spent.
        let must_wait = budget.is_spent();
        if must_wait && self.warnings.is_due(Throttle::WARNING_INTERVAL) {
            let secret: &str = secret.into();
            warn!(%address, secret, "too many codes or keys are being tried from one address, so its tries wait their turn");
        }
        let deadline = Instant::now() + LONGEST_WAIT;
        let mut spending = pin!(budget.spend(secret));
        while timeout(PRESENCE_INTERVAL, &mut spending).await.is_err() {
            if has_left() || Instant::now() >= deadline {
                return None;
            }
        }
        if must_wait && has_left() {
            budget.refund();
            return None;
        }
        Some(Turn(Arc::clone(&budget)))
    }

    fn budget_of(&self, address: IpAddr) -> Arc<Budget> {
        let network = network_of(address);
        let mut budgets = self.budgets.lock().unwrap_or_else(PoisonError::into_inner);
        if self.sweeps.is_due(SWEEP_INTERVAL) {
            budgets.retain(|_, budget| Arc::strong_count(budget) > 1 || !budget.is_whole());
        }
        if budgets.len() < MOST_ADDRESSES || budgets.contains_key(&network) {
            Arc::clone(budgets.entry(network).or_default())
        } else {
            Arc::clone(&self.overflow)
        }
    }
}

/// One IPv6 machine can use any address of its /64, so those count as one.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & (u128::MAX << 64)).into(),
        ip => ip,
    }
}
