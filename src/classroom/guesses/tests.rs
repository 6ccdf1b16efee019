//! The limit on guessing, on paused time.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use futures::future::join_all;
use tokio::time::sleep;

use super::budget::{BURST, REFILL_TIME};
use super::*;

const SCHOOL: &str = "192.0.2.1";
const SECOND: Duration = Duration::from_secs(1);

/// How long a wrong try waits.
async fn wait_of(limit: &GuessLimit, address: &str, secret: Secret) -> Duration {
    let start = Instant::now();
    let turn = limit.turn(address.parse().unwrap(), secret, || false);
    turn.await.unwrap();
    start.elapsed()
}

async fn spent_by(address: &str) -> Arc<GuessLimit> {
    let limit = Arc::default();
    for _ in 0..BURST {
        assert!(wait_of(&limit, address, Secret::Key).await.is_zero());
    }
    limit
}

/// Starts a connection that guesses rejoin codes without end, and counts those that are checked.
/// It hangs up on a try after `patience`.
fn start_guesser(limit: &Arc<GuessLimit>, patience: Duration, checked: &Arc<AtomicU32>) {
    let (limit, checked) = (Arc::clone(limit), Arc::clone(checked));
    tokio::spawn(async move {
        loop {
            let start = Instant::now();
            let has_left = || start.elapsed() >= patience;
            let turn = limit.turn(SCHOOL.parse().unwrap(), Secret::RejoinCode, has_left);
            checked.fetch_add(turn.await.is_some().into(), Relaxed);
            sleep(Duration::from_millis(1)).await;
        }
    });
}

/// How long thirty pupils take to sign in with right codes.
async fn sign_in_class(limit: &GuessLimit) -> Duration {
    let start = Instant::now();
    let pupil = async |_| {
        let turn = limit.turn(SCHOOL.parse().unwrap(), Secret::RejoinCode, || false);
        turn.await.unwrap().refund();
    };
    join_all((0..30).map(pupil)).await;
    start.elapsed()
}

#[tokio::test(start_paused = true)]
async fn the_try_after_the_burst_waits_whatever_its_kind_and_other_addresses_do_not() {
    let limit = spent_by(SCHOOL).await;
    for secret in [Secret::ClassCode, Secret::RejoinCode, Secret::Key] {
        assert_eq!(wait_of(&limit, SCHOOL, secret).await, REFILL_TIME);
    }
    assert!(wait_of(&limit, "192.0.2.2", Secret::Key).await.is_zero());
    assert_eq!(
        wait_of(&limit, "::ffff:192.0.2.1", Secret::Key).await,
        REFILL_TIME
    );
}

#[tokio::test(start_paused = true)]
async fn an_ipv6_network_has_one_budget() {
    let limit = spent_by("2001:db8:0:1::1").await;
    assert!(
        wait_of(&limit, "2001:db8:0:2::1", Secret::Key)
            .await
            .is_zero()
    );
    assert_eq!(
        wait_of(&limit, "2001:db8:0:1:ffff::2", Secret::Key).await,
        REFILL_TIME
    );
}

#[tokio::test(start_paused = true)]
async fn right_tries_cost_nothing() {
    let limit = GuessLimit::default();
    for _ in 0..BURST {
        assert!(sign_in_class(&limit).await.is_zero());
    }
}

#[tokio::test(start_paused = true)]
async fn a_script_gets_twenty_tries_a_second_and_the_class_gets_in() {
    for (connections, patience, longest) in [
        (1, Duration::MAX, SECOND),
        (500, Duration::MAX, 26 * SECOND),
        (1000, Duration::ZERO, SECOND),
        (1000, SECOND / 10, SECOND),
    ] {
        let (limit, checked) = (spent_by(SCHOOL).await, Arc::default());
        let start = Instant::now();
        for _ in 0..connections {
            start_guesser(&limit, patience, &checked);
        }
        sleep(2 * SECOND).await;
        assert!(sign_in_class(&limit).await <= longest, "{connections}");
        assert!(wait_of(&limit, SCHOOL, Secret::Key).await <= 2 * REFILL_TIME);
        assert!(REFILL_TIME * checked.load(Relaxed) <= start.elapsed());
    }
}

#[tokio::test(start_paused = true)]
async fn a_try_that_would_wait_too_long_is_refused() {
    let limit = spent_by(SCHOOL).await;
    let tries = (0..700).map(|_| limit.turn(SCHOOL.parse().unwrap(), Secret::Key, || false));
    let turns = join_all(tries).await;
    assert!(turns[..599].iter().all(Option::is_some));
    assert!(turns[601..].iter().all(Option::is_none));
}

#[tokio::test(start_paused = true)]
async fn addresses_past_the_limit_share_a_budget_until_others_are_forgotten() {
    let limit = GuessLimit::default();
    let address = |number: usize| std::net::Ipv4Addr::from_bits(number as u32).to_string();
    for number in 0..MOST_ADDRESSES + BURST as usize {
        assert!(
            wait_of(&limit, &address(number), Secret::Key)
                .await
                .is_zero()
        );
    }
    assert_eq!(limit.budgets.lock().unwrap().len(), MOST_ADDRESSES);
    assert_eq!(wait_of(&limit, SCHOOL, Secret::Key).await, REFILL_TIME);
    sleep(SWEEP_INTERVAL).await;
    wait_of(&limit, SCHOOL, Secret::Key).await;
    assert_eq!(limit.budgets.lock().unwrap().len(), 1);
}
