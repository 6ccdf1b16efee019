//! The scenarios and their judging. Each scenario runs in a fresh process, and leans as little as
//! it can on what other checks test. A check fails only on evidence from its own step, and is unsure
//! if it cannot read the reply or cannot get that far.

mod candies;
mod games;
mod habits;
mod network;
mod refusals;
mod turns;

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::assignment::{self as asked, Exercise, Requirement};
use super::dialogue::Subject;
use super::game::Game;
use super::marks::{Finding, Mark, Marks};

/// The first scenario that goes wrong ends a check.
type Judgement = Result<(), Finding>;
type Check = (Requirement, fn(&Subject) -> Judgement);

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

/// Runs every check. An error means that the program cannot be started, or the server cannot be reached.
pub(super) fn mark(mut subject: Subject, answers: &[String]) -> io::Result<Marks> {
    let (exercise, is_server) = (subject.exercise(), subject.is_server());
    let first_run = subject
        .try_open()?
        .and_then(|(dialogue, opening)| Game::after_opening(&subject, dialogue, opening).map(drop));
    let never_ran = |it: Finding| {
        if it.input().is_empty() {
            Finding::not_run(it.problem().into(), it.printed().into())
        } else {
            it
        }
    };
    if let Err(finding) = first_run
        .map_err(never_ran)
        .and_then(|()| habits::learn(&mut subject, answers))
    {
        return Ok(all_alike(exercise, is_server, &finding));
    }
    let marks = run_all(&subject, &checks_of(exercise, is_server));
    let advice = (exercise == Exercise::Sticks).then(|| refusals::advice_on_words(&subject));
    Ok(Marks::new(marks, advice.flatten()))
}

/// The marks of a program on which no check could be made.
pub(super) fn all_alike(exercise: Exercise, is_server: bool, finding: &Finding) -> Marks {
    let marks = checks_of(exercise, is_server)
        .into_iter()
        .map(|(asked, _)| Mark::new(asked, Some(finding.clone())));
    Marks::new(marks.collect(), None)
}

fn checks_of(exercise: Exercise, is_server: bool) -> Vec<Check> {
    let own: &[Check] = match exercise {
        Exercise::Sticks => &STICKS,
        Exercise::Candies => &CANDIES,
    };
    [own, if is_server { &NETWORK } else { &[] }].concat()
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
