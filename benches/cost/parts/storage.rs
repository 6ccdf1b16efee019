//! Whether a large data file holds up the start, or the players while part of it is deleted.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::browser::Browser;
use crate::data_file::{BUSY_PUPIL, DataFile, LONG_LESSON};
use crate::probe::{Probe, Waits};
use crate::report;
use crate::target::Target;

const NAMES: usize = 10_000;
const GAMES: usize = 1_000_000;

/// A person takes a reply within this time as immediate.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// A deletion that takes longer than this to erase its games fails the benchmark.
const LONGEST_ERASING: Duration = Duration::from_secs(300);

pub(super) fn large_file() -> Result<()> {
    println!("Starting with {NAMES} names and {GAMES} games, until a player has rejoined");
    let file = DataFile::generate(NAMES, GAMES)?;
    let migration = time_start(&file)?;
    report::note("once, from format 2", &format!("{migration:.1?}"));
    let starts = (0..5)
        .map(|_| time_start(&file))
        .collect::<Result<Vec<_>>>()?;
    report::time(
        "in the current format",
        report::median(&starts),
        Duration::from_secs(1),
    );

    let target = Target::laststick_with(&file.path())?;
    let mut probe = Probe::rejoin(&target, NAMES)?;
    // The server checks a large file after it has started, which is not the deletion's doing.
    target.process.wait_until_quiet()?;
    println!("A named player's longest wait, while nothing is deleted");
    report_waits(&probe.play_during(|| {
        sleep(Duration::from_secs(5));
        Ok(())
    })?);

    let browser = Browser::new(&target)?;
    for (table, id, games) in [
        (
            "players",
            BUSY_PUPIL,
            format!("player = {BUSY_PUPIL} OR rival = {BUSY_PUPIL}"),
        ),
        ("lessons", LONG_LESSON, format!("lesson = {LONG_LESSON}")),
    ] {
        let games = format!("games WHERE {games}");
        let count = file.count(&games)?;
        println!("A named player's longest wait, while {table}/{id} is deleted with {count} games");
        let start = Instant::now();
        report_waits(&probe.play_during(|| delete(&browser, &file, table, id))?);
        report::note("erasing took", &format!("{:.1?}", start.elapsed()));
        ensure!(file.count(&games)? == 0, "some games were not erased");
    }
    Ok(())
}

fn time_start(file: &DataFile) -> Result<Duration> {
    let start = Instant::now();
    let target = Target::laststick_with(&file.path())?;
    Probe::rejoin(&target, NAMES)?;
    Ok(start.elapsed())
}

/// The teacher is answered early. The work is over only when the row goes, after its last game.
fn delete(browser: &Browser, file: &DataFile, table: &str, id: usize) -> Result<()> {
    let start = Instant::now();
    browser.delete(&format!("{table}/{id}"))?;
    while file.count(&format!("{table} WHERE id = {id}"))? > 0 {
        ensure!(start.elapsed() < LONGEST_ERASING, "erasing did not end");
        sleep(Duration::from_millis(250));
    }
    Ok(())
}

fn report_waits(waits: &Waits) {
    report::time("for a move", waits.longest_move, LONGEST_WAIT);
    report::time("for a result", waits.longest_result, LONGEST_WAIT);
}
