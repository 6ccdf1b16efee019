//! Whether a class's cost follows the work that it is given, and not the number of its names.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::browser::Browser;
use crate::client::Client;
use crate::data_file::DataFile;
use crate::order::Order;
use crate::probe::Probe;
use crate::process::Stopwatch;
use crate::report;
use crate::rounds::{BURST, CLASS_ROUNDS, bursts, take_turns};
use crate::target::Target;

const MANY: usize = 10_000;
const FEW: usize = 1_000;
const MOST_GROWTH: f64 = 1.5;

/// With this many, nearly everybody has points in the lesson in progress.
const GAMES_FOR_EACH_NAME: usize = 40;

const BOARDS: u32 = 500;

/// The board page waits this long after each answer.
const POLLING_PAUSE: Duration = Duration::from_secs(1);
const POLLS_IN_A_TURN: u32 = 2;

pub(super) fn lists() -> Result<()> {
    println!("CPU with {MANY} names, all connected, against {FEW}");
    let names = [MANY, FEW];
    let (mut files, mut targets, mut clients) = (Vec::new(), Vec::new(), Vec::new());
    for count in names {
        let (file, target, client) = fill_class(count, count)?;
        files.push(file);
        targets.push(target);
        clients.push(client);
    }

    let idle = idle_side_by_side(&targets)?;
    report::ratio("a second of idling", &idle[0], &idle[1], MOST_GROWTH);
    for (label, order) in [("who", Order::Who), ("top", Order::Top)] {
        let sides = bursts(CLASS_ROUNDS, &targets, &mut clients, order)?;
        report::ratio(label, &sides[0].cpu, &sides[1].cpu, MOST_GROWTH);
    }
    let board = take_turns(CLASS_ROUNDS, 2, |side| {
        cost_of_board(&targets[side], names[side])
    })?;
    report::ratio("GET /api/board", &board[0], &board[1], MOST_GROWTH);
    Ok(())
}

pub(super) fn boards() -> Result<()> {
    println!("A named player's move beside {MANY} names, with {BOARDS} boards against none");
    let (_file, target, _client) = fill_class(MANY, MANY - 1)?;
    let mut probe = Probe::rejoin(&target, MANY)?;
    let browsers = (0..BOARDS).map(|_| Browser::new(&target));
    let browsers = browsers.collect::<Result<Vec<_>>>()?;
    let p99 = take_turns(CLASS_ROUNDS, 2, |side| {
        let waits = probe.play_during(|| poll(&browsers, side == 0))?;
        Ok(waits.p99_of_moves())
    })?;
    report::ratio("p99", &p99[0], &p99[1], MOST_GROWTH);
    Ok(())
}

/// Starts a server that knows so many names, and connects the first of them.
fn fill_class(names: usize, connected: usize) -> Result<(DataFile, Target, Client)> {
    let file = DataFile::generate(names, names * GAMES_FOR_EACH_NAME)?;
    let target = Target::laststick_with(&file.path())?;
    let mut client = Client::start(&target, connected)?;
    client.run(Order::Rejoin)?;
    target.process.wait_until_quiet()?;
    Ok((file, target, client))
}

/// Idle servers do not compete, so they need not take turns.
pub(super) fn idle_side_by_side(targets: &[Target]) -> Result<[Vec<Duration>; 2]> {
    let mut stopwatches = [
        Stopwatch::start(&targets[0].process)?,
        Stopwatch::start(&targets[1].process)?,
    ];
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..CLASS_ROUNDS {
        sleep(Duration::from_secs(1));
        for (side, stopwatch) in samples.iter_mut().zip(&mut stopwatches) {
            side.push(stopwatch.lap()?);
        }
    }
    Ok(samples)
}

/// The requests go one at a time, so that none shares the snapshot of another.
fn cost_of_board(target: &Target, named: usize) -> Result<Duration> {
    let browser = Browser::new(target)?;
    let mut stopwatch = Stopwatch::start(&target.process)?;
    let (end, mut count) = (Instant::now() + BURST, 0);
    while Instant::now() < end {
        browser.fetch_board(named)?;
        count += 1;
    }
    Ok(stopwatch.lap()? / count)
}

/// Each board has a thread, and they begin at even steps through one pause. If they do not fetch,
/// the threads still run, so that their own cost to the probe's core is on both sides.
fn poll(browsers: &[Browser], fetches: bool) -> Result<()> {
    let start = Instant::now();
    let board = |browser: &Browser, place| {
        sleep((POLLING_PAUSE * place / BOARDS).saturating_sub(start.elapsed()));
        for poll in 0..POLLS_IN_A_TURN {
            if poll > 0 {
                sleep(POLLING_PAUSE);
            }
            if fetches {
                browser.fetch_board(MANY)?;
            }
        }
        Ok(())
    };
    scope(|scope| {
        let places = browsers.iter().zip(0..);
        let threads = places.map(|(browser, place)| scope.spawn(move || board(browser, place)));
        Vec::from_iter(threads)
            .into_iter()
            .try_for_each(|thread| thread.join().map_err(|_| anyhow!("a board panicked"))?)
    })
}
