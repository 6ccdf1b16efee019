//! The scenarios and their judging. Each scenario runs in a fresh process, and leans as little as
//! it can on what other checks test.

mod candies;
mod games;
mod network;
mod refusals;
mod turns;

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use super::assignment::{self as asked, Exercise, Requirement};
use super::dialogue::{Subject, not_run};
use super::game::Game;
use super::link::Target;
use super::marks::{Failure, Mark, Marks};

/// The first scenario that goes wrong ends a check.
type Outcome = Result<(), Failure>;
type Check = (Requirement, fn(&Subject) -> Outcome);

const STICKS: [Check; 12] = [
    (asked::START, turns::start),
    (asked::PILE, turns::pile),
    (asked::COMPUTER, turns::computer),
    (asked::WIN, turns::win),
    (asked::LOSE, turns::lose),
    (asked::RANGE, refusals::range),
    (asked::REMAINING, refusals::remaining),
    (asked::RETRY, refusals::retry),
    (asked::REPLAY, games::replay),
    (asked::QUIT, games::quit),
    (asked::NEGATIVE, games::negative),
    (asked::TALLY, games::tally),
];

const CANDIES: [Check; 6] = [
    (asked::CANDY_START, candies::start),
    (asked::CANDY_COUNT, candies::count),
    (asked::CANDY_COMPUTER, candies::computer),
    (asked::CANDY_RANGE, refusals::candy_range),
    (asked::CANDY_INTEGER, refusals::candy_integer),
    (asked::CANDY_LOSE, candies::lose),
];

const NETWORK: [Check; 4] = [
    (asked::SPLIT, network::split),
    (asked::TOGETHER, network::together),
    (asked::CRLF, network::crlf),
    (asked::TWO_PLAYERS, network::two_players),
];

/// Runs every check, waiting at most `timeout` for each reply. An error means that the program
/// cannot be started, or the server cannot be reached.
pub(crate) fn mark(target: Target, exercise: Exercise, timeout: Duration) -> io::Result<Marks> {
    let subject = Subject::new(target, exercise, timeout);
    let checks = checks_of(exercise, subject.is_server());
    let first_run = subject
        .try_open()?
        .and_then(|(dialogue, opening)| Game::after_opening(&subject, dialogue, opening).map(drop));
    if let Err(failure) = first_run {
        return Ok(fail_all(&checks, &failure));
    }
    let marks = run_all(&subject, &checks);
    let advice = (exercise == Exercise::Sticks).then(|| refusals::advice_on_words(&subject));
    Ok(Marks::new(marks, advice.flatten()))
}

/// The marks of a hand-in that cannot be started.
pub(super) fn unstarted(exercise: Exercise, error: &io::Error) -> Marks {
    let failure = not_run(&format!("It cannot be started: {error}."));
    fail_all(&checks_of(exercise, false), &failure)
}

fn checks_of(exercise: Exercise, is_server: bool) -> Vec<Check> {
    let own: &[Check] = match exercise {
        Exercise::Sticks => &STICKS,
        Exercise::Candies => &CANDIES,
    };
    [own, if is_server { &NETWORK } else { &[] }].concat()
}

fn fail_all(checks: &[Check], failure: &Failure) -> Marks {
    let marks = checks
        .iter()
        .map(|(asked, _)| Mark::new(*asked, Some(failure.clone())));
    Marks::new(marks.collect(), None)
}

fn run_all(subject: &Subject, checks: &[Check]) -> Vec<Mark> {
    // A server that takes one player at a time must fail only `two_players`.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let workers = if subject.is_server() {
        1
    } else {
        (cores + 1).min(4)
    };
    let next = AtomicUsize::new(0);
    let marks: Vec<_> = checks.iter().map(|_| OnceLock::new()).collect();
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some((asked, check)) = checks.get(index) else {
                break;
            };
            marks[index].get_or_init(|| Mark::new(*asked, check(subject).err()));
        }
    };
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(work);
        }
    });
    marks.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// "1 stick" or "2 sticks".
fn sticks(count: i64) -> String {
    format!("{count} stick{}", if count == 1 { "" } else { "s" })
}
