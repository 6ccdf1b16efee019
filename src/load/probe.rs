//! Finds the server, and reads its scoreboard before and after a run.

use std::time::{Duration, Instant};

use fastrand::Rng;
use tokio::net::lookup_host;
use tokio::time::{sleep, timeout};

use super::Plan;
use super::client::{Endpoint, Tls, wrong_port};
use super::failure::{Failure, Kind};
use super::session::{ClientSession, JsonClient, Names, Setup, TextSession};
use crate::scoreboard::Tally;

/// Servers that share a scoreboard show sums that are up to about a second old.
const SCOREBOARD_PATIENCE: Duration = Duration::from_secs(3);
const SCOREBOARD_PAUSE: Duration = Duration::from_millis(200);

/// Uses the first of the target's addresses that plays. If none answers, a run that
/// [`outlasts`] that goes ahead all the same, with an IPv4 address if there is one.
pub(super) async fn find_server(plan: &Plan, tls: Option<Tls>) -> Result<Setup, Failure> {
    let target = &plan.target;
    let cannot_look_up = |cause: &str| {
        Failure::new(
            Kind::Refused,
            format!("cannot look up {}: {cause}", target.host()),
        )
    };
    let lookup = timeout(plan.timeout.0, lookup_host((target.host(), target.port()))).await;
    let addresses = lookup
        .map_err(|_| cannot_look_up("no answer came"))?
        .map_err(|error| cannot_look_up(&error.to_string()))?;
    let mut refusal = cannot_look_up("it has no address");
    let mut unanswered = Vec::new();
    for address in addresses {
        let setup = Setup {
            plan: plan.clone(),
            endpoint: Endpoint::new(target.clone(), address, tls.clone()),
            names: Names::default(),
        };
        match read_scoreboard(&setup).await {
            Ok(_) => return Ok(setup),
            Err(failure) if failure.kind() == Kind::Refused => {
                refusal = failure;
                unanswered.push((address, setup));
            }
            Err(failure) if failure.kind() == Kind::ServerFull => return Err(failure),
            Err(failure) => {
                let cause = wrong_port(&setup.endpoint, plan.source(0)).await;
                return match cause {
                    None if outlasts(plan, &failure) => Ok(setup),
                    cause => Err(cause.unwrap_or(failure)),
                };
            }
        }
    }
    let likeliest = unanswered
        .into_iter()
        .min_by_key(|(address, _)| address.is_ipv6());
    match likeliest {
        Some((_, setup)) if outlasts(plan, &refusal) => Ok(setup),
        _ => Err(refusal),
    }
}

/// Whether a run begins in spite of this failure, to measure how long the server stays away.
pub(super) fn outlasts(plan: &Plan, failure: &Failure) -> bool {
    let is_away = matches!(failure.kind(), Kind::Refused | Kind::TimedOut);
    is_away && plan.keep_going && !plan.find_rate && plan.class.is_none()
}

pub(super) async fn read_scoreboard(setup: &Setup) -> Result<Tally, Failure> {
    read_scoreboard_until(setup, |_| true, Failure::is_shutdown).await
}

/// How many games the scoreboard has gained since `before`, beyond `ours`.
pub(super) async fn games_by_others(
    setup: &Setup,
    before: Tally,
    ours: Tally,
) -> Result<u64, Failure> {
    let surplus = |after: Tally| {
        let won = after.won.checked_sub(before.won)?.checked_sub(ours.won)?;
        let lost = after
            .lost
            .checked_sub(before.lost)?
            .checked_sub(ours.lost)?;
        Some(won.saturating_add(lost))
    };
    let may_pass = |failure: &Failure| failure.is_shutdown() || setup.plan.keep_going;
    let after = read_scoreboard_until(setup, |after| surplus(after).is_some(), may_pass).await?;
    surplus(after).ok_or_else(|| {
        let detail = format!(
            "we won {} and lost {}, but it went from {} and {} to {} and {}",
            ours.won, ours.lost, before.won, before.lost, after.won, after.lost,
        );
        Failure::new(Kind::ScoreboardShort, detail)
    })
}

/// Reads again, for a bounded time, while the totals are not final or the failure may pass.
async fn read_scoreboard_until(
    setup: &Setup,
    is_final: impl Fn(Tally) -> bool,
    may_pass: impl Fn(&Failure) -> bool,
) -> Result<Tally, Failure> {
    let began = Instant::now();
    loop {
        let visit = timeout(setup.plan.timeout.0, Box::pin(visit(setup))).await;
        let read = visit.unwrap_or_else(|_| Err(setup.opening_timed_out()));
        let is_settled = match &read {
            Ok(totals) => is_final(*totals),
            Err(failure) => !may_pass(failure),
        };
        if is_settled || began.elapsed() >= SCOREBOARD_PATIENCE {
            return read;
        }
        sleep(SCOREBOARD_PAUSE).await;
    }
}

/// Connects as a guest and quits at once, which shows everybody's totals.
async fn visit(setup: &Setup) -> Result<Tally, Failure> {
    if setup.plan.target.is_web() {
        JsonClient::open(&setup.endpoint, setup.plan.source(0))
            .await?
            .quit()
            .await
    } else {
        TextSession::open(setup, 0, Rng::new()).await?.quit().await
    }
}
