//! Whether one class can make another wait, with the most expensive input of each kind.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;

use crate::browser::Browser;
use crate::costly_lists::{alike_names, workbook_of_blanks};
use crate::data_file::{BUSY_PUPIL, DataFile, LONG_LESSON, rejoin_line};
use crate::flood::Flood;
use crate::probe::Probe;
use crate::report;
use crate::target::Target;

/// The noisy class starts with these, and is filled up to its 10,000 names.
const NAMES: usize = 4_000;
const GAMES: usize = 200_000;
const TASKS: usize = 500;

const CONNECTIONS: usize = 300;
const REQUESTS_AT_ONCE: usize = 8;
const FLOOD_TIME: Duration = Duration::from_secs(3);

const LONGEST_P99: Duration = Duration::from_millis(50);
const LONGEST_REGISTER: Duration = Duration::from_secs(1);

pub(super) fn worst_neighbour() -> Result<()> {
    println!("A move's p99 and the register's longest wait, while another class repeats:");
    let file = DataFile::generate(NAMES, GAMES)?;
    let target = Target::laststick_with(&file.path())?;
    let mut quiet = QuietClass::new(&target)?;
    let browser = Browser::new(&target)?;
    for _ in 0..TASKS {
        browser.post("api/host/tasks", r#"{"kind": "claim"}"#)?;
    }
    target.process.wait_until_quiet()?;
    quiet.measure("nothing", || {
        sleep(FLOOD_TIME);
        Ok(())
    })?;
    players_commands(&target, &mut quiet)?;
    teachers_requests(&target, &mut quiet)?;
    names(&target, &mut quiet)
}

fn players_commands(target: &Target, quiet: &mut QuietClass) -> Result<()> {
    let large_nim = format!("play nim{}\n", " 1000".repeat(8));
    // Against a perfect player, taking 1 each time makes the game last 250 moves.
    let long_game = format!("level perfect\n997\n{}", "1\n".repeat(250));
    let counts = (1..=20).join(",");
    let commands = [
        ("review", long_game, "review\n".to_owned()),
        ("hint", large_nim.clone(), "hint\n".into()),
        (
            "play, resign",
            "resign\n".into(),
            format!("{large_nim}resign\n"),
        ),
        (
            "rules, claim",
            String::new(),
            format!("rules {counts} loses\nclaim own 21n+1\n"),
        ),
        ("quiz, resign", String::new(), "quiz nim\nresign\n".into()),
        ("games, status", String::new(), "games\nstatus\n".into()),
    ];
    for is_named in [false, true] {
        let mut flood = Flood::connect(target, CONNECTIONS)?;
        if is_named {
            flood.send(|index| rejoin_line(index + 2))?;
        }
        let for_names = [
            ("who, top", String::new(), "who\ntop\n".to_owned()),
            ("tasks", String::new(), "tasks\n".into()),
        ];
        let for_names = for_names.iter().filter(|_| is_named);
        for (label, setup, lines) in commands.iter().chain(for_names) {
            flood.send(|_| setup.clone())?;
            let who = if is_named { "named" } else { "guests" };
            quiet.measure(&format!("{label} ({who})"), || {
                repeat(|| flood.send(|_| lines.clone()))
            })?;
        }
    }
    Ok(())
}

fn teachers_requests(target: &Target, quiet: &mut QuietClass) -> Result<()> {
    let cards = format!(r#"{{"players": [{}]}}"#, (501..=1000).join(","));
    let rules = format!(r#"{{"rules": "{} loses"}}"#, (1..=20).join(","));
    let [games, evidence, record] = ["games", "evidence", "record"].map(|part| {
        let lesson = (part != "record").then(|| format!("?lesson={LONG_LESSON}"));
        format!("players/{BUSY_PUPIL}/{part}{}", lesson.unwrap_or_default())
    });
    let get = |label, path| (label, "GET", path, Vec::new(), 200);
    let preview = |label, file, status| (label, "POST", "list?preview=true", file, status);
    let requests = [
        preview("500 names that begin alike", alike_names(500).into(), 200),
        preview("a workbook of blanks", workbook_of_blanks(100_000), 422),
        preview("1 MiB of separators", b",;\t|".repeat(1 << 18), 200),
        ("500 cards", "POST", "cards", cards.into(), 200),
        ("new rules", "PATCH", "lesson", rules.into(), 204),
        get("the register", "players"),
        get("the tasks", "tasks"),
        get("one task", "tasks/1"),
        get("the lesson", "lesson"),
        get("a pupil's games", &games),
        get("a pupil's evidence", &evidence),
        get("a pupil's record", &record),
        get("every game as CSV", "export.csv?games=true"),
        get("the marks as CSV", "export.csv?marks=true"),
        get("the term as a workbook", "export.xlsx?term=true"),
        get("a backup", "backup"),
    ];
    for (label, method, path, body, expected) in &requests {
        let flood = || {
            let browser = Browser::new(target)?;
            repeat(|| {
                let status = browser.request(method, &format!("api/host/{path}"), body)?;
                ensure!(status == *expected, "{label} got {status}");
                Ok(())
            })
        };
        quiet.measure(label, || {
            scope(|scope| {
                let floods = (0..REQUESTS_AT_ONCE)
                    .map(|_| scope.spawn(flood))
                    .collect_vec();
                let mut outcomes = floods.into_iter().map(|flood| flood.join());
                outcomes.try_for_each(|it| it.map_err(|_| anyhow!("a flood panicked"))?)
            })
        })?;
    }
    Ok(())
}

/// These change the whole roster, so each is done once.
fn names(target: &Target, quiet: &mut QuietClass) -> Result<()> {
    let number = AtomicUsize::new(0);
    let join = |_| {
        format!(
            "join {} {}\nclaim 3n\n",
            "Wolfeschlegelstein".repeat(2),
            number.fetch_add(1, Relaxed)
        )
    };
    quiet.measure("join and claim, 6,000 times", || {
        (0..6_000 / CONNECTIONS).try_for_each(|_| Flood::connect(target, CONNECTIONS)?.send(join))
    })?;
    let browser = Browser::new(target)?;
    for (label, method, path, body) in [
        ("a new lesson", "POST", "lessons", "{}"),
        ("closing a task", "PATCH", "tasks/1", r#"{"open": false}"#),
        ("aliases on", "PATCH", "lesson", r#"{"aliases": true}"#),
        ("deleting 6,000 names", "DELETE", "unplayed", ""),
    ] {
        quiet.measure(label, || {
            let status = browser.request(method, &format!("api/host/{path}"), body.as_bytes())?;
            sleep(Duration::from_secs(1));
            ensure!(status < 300, "{label} got {status}");
            Ok(())
        })?;
    }
    Ok(())
}

fn repeat(mut work: impl FnMut() -> Result<()>) -> Result<()> {
    let start = Instant::now();
    while start.elapsed() < FLOOD_TIME {
        work()?;
    }
    Ok(())
}

/// A class of 30 in which one pupil plays, and whose teacher's page is open.
struct QuietClass {
    probe: Probe,
    browser: Browser,
    register: String,
}

impl QuietClass {
    fn new(target: &Target) -> Result<Self> {
        let browser = Browser::new(target)?;
        let class = browser.post("api/host/classes", r#"{"title": "Quiet"}"#)?;
        let api = format!("c/{}/api/host", class["code"].as_str().context("no code")?);
        let list = (1..=30).map(|number| format!("Pupil {number}")).join("\n");
        let cards = browser.post(&format!("{api}/list"), &list)?;
        let code = cards["pupils"][0]["code"].as_str().context("no card")?;
        Ok(Self {
            probe: Probe::sign_in(target, &format!("rejoin {code}\n"))?,
            browser,
            register: format!("{api}/players"),
        })
    }

    fn measure(&mut self, label: &str, flood: impl FnOnce() -> Result<()> + Send) -> Result<()> {
        let mut longest = Duration::ZERO;
        let waits = self.probe.play_during(|| {
            scope(|scope| {
                let flood = scope.spawn(flood);
                while !flood.is_finished() {
                    let start = Instant::now();
                    let status = self.browser.request("GET", &self.register, b"")?;
                    ensure!(status == 200, "the register got {status}");
                    longest = longest.max(start.elapsed());
                    sleep(Duration::from_millis(100));
                }
                flood.join().map_err(|_| anyhow!("the flood panicked"))?
            })
        });
        let times = [
            (waits.context(label.to_owned())?.p99_of_moves(), LONGEST_P99),
            (longest, LONGEST_REGISTER),
        ];
        report::times(label, &times);
        Ok(())
    }
}
