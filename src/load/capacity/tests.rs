//! The search, against servers whose capacity is known.

use super::*;
use crate::load::failure::{Failure, Kind};
use crate::load::stats::{Batch, Totals};

const SECOND: Duration = Duration::from_secs(1);

/// One second against a server that answers in 1 ms up to `most` a second, and in 90 above it.
fn step(rate: Option<f64>, most: f64) -> Totals {
    let wait = if rate.is_some_and(|rate| rate <= most) {
        1
    } else {
        90
    };
    let mut batch = Batch::default();
    batch.answered(Duration::from_millis(1));
    for _ in 1..rate.unwrap_or(5000.0) as u32 {
        batch.answered(Duration::from_millis(wait));
    }
    let mut totals = Totals::new(SECOND);
    totals.absorb(Duration::ZERO, &mut batch);
    totals
}

fn search(first: Option<f64>, measure: impl Fn(Option<f64>) -> Totals) -> (Figures, Capacity) {
    let mut search = Search::new(first, Duration::from_millis(50), SECOND);
    loop {
        let figures = measure(search.next_rate()).figures(SECOND);
        if let Some(result) = search.judge(figures, false) {
            return result;
        }
    }
}

#[test]
fn it_closes_in_from_above_and_from_below() {
    for (first, most) in [
        (None, 3000.0),
        (None, 40.0),
        (None, 9000.0),
        (Some(100.0), 777.0),
    ] {
        let (figures, found) = search(first, |rate| step(rate, most));
        let capacity = found.capacity.unwrap();
        assert!(
            (most / CLOSE_ENOUGH..=most).contains(&capacity),
            "{found:?}"
        );
        assert_eq!(figures.requests, capacity as u64);
        assert_eq!(found.limited_by, Some(Limit::Server));
    }
}

#[test]
fn a_limit_that_no_rate_keeps_gives_no_capacity() {
    let (_, found) = search(None, |rate| step(rate, 0.0));
    assert_eq!(found.capacity, None);
    assert_eq!(found.steps.last().unwrap().rate, Some(FEWEST_REQUESTS));
}

#[test]
fn a_saturated_tester_is_named_in_place_of_the_server() {
    let (_, found) = search(None, |rate| {
        let mut totals = step(rate, 3000.0);
        totals.note_busy(SECOND.mul_f64(rate.unwrap_or(5000.0) / 3000.0));
        totals
    });
    assert_eq!(found.limited_by, Some(Limit::Tester));
}

#[test]
fn too_few_connections_are_named_when_flat_out_made_no_queue() {
    let (_, found) = search(None, |rate| step(rate.or(Some(3000.0)), 3000.0));
    assert_eq!(found.limited_by, Some(Limit::Connections));
}

#[test]
fn a_queue_in_which_every_reply_waits_equally_long_is_still_a_queue() {
    let (_, found) = search(None, |rate| {
        if rate.is_some() {
            return step(rate, 3000.0);
        }
        let (mut batch, mut totals) = (Batch::default(), Totals::new(SECOND));
        (0..3000).for_each(|_| batch.answered(Duration::from_millis(20)));
        totals.absorb(Duration::ZERO, &mut batch);
        totals
    });
    assert_eq!(found.limited_by, Some(Limit::Server));
}

#[test]
fn a_time_out_fails_its_step_but_a_wrong_reply_fails_the_search() {
    for (kind, has_capacity) in [(Kind::TimedOut, true), (Kind::WrongReply, false)] {
        let (figures, found) = search(Some(100.0), |rate| {
            let mut totals = step(rate, 9000.0);
            if rate > Some(500.0) {
                totals.fail(SECOND, &Failure::new(kind, "failed"));
            }
            totals
        });
        assert_eq!(
            found.capacity.is_some_and(|rate| rate <= 500.0),
            has_capacity
        );
        assert_eq!(figures.errors == 0, has_capacity);
    }
}
