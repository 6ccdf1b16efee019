//! Whether a year's tasks slow a class down.

use std::io::Cursor;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use calamine::{Reader, Xlsx};
use rusqlite::Connection;

use crate::browser::Browser;
use crate::client::Client;
use crate::data_file::DataFile;
use crate::order::Order;
use crate::report;
use crate::rounds::{GUEST_ROUNDS, bursts};
use crate::target::Target;

const PUPILS: usize = 500;
const TASKS: usize = 200;
const GAMES: usize = 40 * PUPILS;

/// The target is no slowdown. Two equal servers can differ by this much in one run.
const MOST_SLOWDOWN: f64 = 1.05;
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(2);

/// Everybody has finished every task but the last ten.
const INSERT_WORK: &str = "
    INSERT INTO work (task, player, state, steps, correct, changed_at)
    SELECT tasks.id, players.id, 'done', 8, (tasks.id * 7 + players.id * players.id) % 9, set_at
    FROM tasks, players WHERE tasks.id <= (SELECT max(id) - 10 FROM tasks)";

pub(super) fn tasks() -> Result<()> {
    println!("A class of {PUPILS} with {TASKS} open tasks, against one with none");
    let files = [with_tasks(TASKS)?, with_tasks(0)?];
    let targets = [
        Target::laststick_with(&files[0].path())?,
        Target::laststick_with(&files[1].path())?,
    ];

    let browser = Browser::new(&targets[0])?;
    let mut times = Vec::new();
    for _ in 0..5 {
        let start = Instant::now();
        let workbook = browser.download("export.xlsx?marks=true")?;
        times.push(start.elapsed());
        let size = Xlsx::new(Cursor::new(workbook))?
            .worksheet_range("Marks")?
            .get_size();
        ensure!(
            size == (PUPILS + 1, TASKS + 4),
            "the marks have {size:?} cells"
        );
    }
    report::time("Download marks", report::median(&times), LONGEST_DOWNLOAD);

    let mut clients = Vec::new();
    for target in &targets {
        let mut client = Client::start(target, PUPILS)?;
        client.run(Order::Rejoin)?;
        clients.push(client);
    }
    let sides = bursts(GUEST_ROUNDS, &targets, &mut clients, Order::Moves)?;
    report::ratio("CPU per move", &sides[0].cpu, &sides[1].cpu, MOST_SLOWDOWN);
    Ok(())
}

/// A server upgrades the file and sets the tasks. The work is written with SQL, since doing it would
/// take 760,000 answers.
fn with_tasks(count: usize) -> Result<DataFile> {
    let file = DataFile::generate(PUPILS, GAMES)?;
    let target = Target::laststick_with(&file.path())?;
    let browser = Browser::new(&target)?;
    for _ in 0..count {
        browser.post("api/host/tasks", r#"{"kind": "quiz"}"#)?;
    }
    drop(target);
    Connection::open(file.path())?.execute(INSERT_WORK, [])?;
    Ok(file)
}
