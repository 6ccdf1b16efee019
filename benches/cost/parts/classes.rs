//! Whether a class is served as well among many as it is alone.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::Instant;

use super::roster::idle_side_by_side;
use crate::browser::Browser;
use crate::pupil::Pupil;
use crate::report;
use crate::target::Target;

const CLASSES: usize = 200;
const PUPILS: usize = 30;
const MOST_SLOWDOWN: f64 = 2.0;
const MOST_IDLE_GROWTH: f64 = 1.5;

const JOINING_AT_ONCE: usize = 100;
const WARM_UP: Duration = Duration::from_secs(4);

/// One class makes few moves, so it is timed for longer.
const TIME_FOR_MANY: Duration = Duration::from_secs(6);
const TIME_FOR_ONE: Duration = Duration::from_secs(18);

/// What a pupil needs in order to sign in.
struct Card {
    class_code: String,
    code: String,
}

/// The waits of all of a server's pupils, shortest first.
struct Waits {
    moves: Vec<Duration>,
    results: Vec<Duration>,
}

pub(super) fn classes() -> Result<()> {
    println!("{CLASSES} classes of {PUPILS} at human speed, against one");
    let targets = [Target::laststick()?, Target::laststick()?];
    let cards = [enrol(&targets[0], CLASSES)?, enrol(&targets[1], 1)?];
    targets[0].process.wait_until_quiet()?;
    let idle = idle_side_by_side(&targets)?;
    report::ratio("a second of idling", &idle[0], &idle[1], MOST_IDLE_GROWTH);

    // The servers share a core, so each is ended before the next is timed.
    let [large, small] = targets;
    let many = teach(large, &cards[0], TIME_FOR_MANY)?;
    let one = teach(small, &cards[1], TIME_FOR_ONE)?;
    let [ours, theirs] = [&many, &one].map(|waits| [percentile(&waits.moves, 99)]);
    report::ratio("a move's p99", &ours, &theirs, MOST_SLOWDOWN);
    compare("a move's median", &many.moves, &one.moves, 50);
    compare("a result's p99", &many.results, &one.results, 99);
    Ok(())
}

/// Makes classes and imports their lists, as a teacher does.
fn enrol(target: &Target, classes: usize) -> Result<Vec<Card>> {
    let browser = Browser::new(target)?;
    let names = (1..=PUPILS).map(|number| format!("Pupil {number}\n"));
    let list = format!("Name\n{}", names.format(""));
    let mut cards = Vec::new();
    for number in 1..=classes {
        let title = json!({"title": format!("Class {number}")}).to_string();
        let class = browser.post("api/host/classes", &title)?;
        let class_code = String::deserialize(&class["code"])?;
        let report = browser.post(
            &format!("c/{class_code}/api/host/list?name=1&first_row=2"),
            &list,
        )?;
        for at in 0..PUPILS {
            cards.push(Card {
                class_code: class_code.clone(),
                code: String::deserialize(&report["pupils"][at]["code"])?,
            });
        }
    }
    Ok(cards)
}

/// A third of each class plays challenges, and the rest play matches.
#[tokio::main(flavor = "current_thread")]
async fn teach(target: Target, cards: &[Card], time: Duration) -> Result<Waits> {
    let pupils: Vec<Pupil> = stream::iter(cards.iter().zip(0..))
        .map(|(card, seed)| Pupil::rejoin(target.address, &card.class_code, &card.code, seed))
        .buffered(JOINING_AT_ONCE)
        .try_collect()
        .await?;
    let start = Instant::now() + WARM_UP;
    let commands = ["challenge", "match", "match"].into_iter().cycle();
    let playing = pupils.into_iter().zip(commands);
    let playing = playing.map(|(pupil, command)| pupil.play(command, start..start + time));
    // Everybody stays connected until the last has finished, so that no leaving is timed.
    let pupils = JoinSet::from_iter(playing).join_all().await;
    let pupils = pupils.into_iter().collect::<Result<Vec<_>>>()?;
    let gather = |waits: fn(&Pupil) -> &Vec<Duration>| {
        Vec::from_iter(pupils.iter().flat_map(waits).copied().sorted())
    };
    let (moves, results) = (gather(|it| &it.moves), gather(|it| &it.results));
    ensure!(
        !moves.is_empty() && !results.is_empty(),
        "too little was played"
    );
    Ok(Waits { moves, results })
}

fn percentile(sorted: &[Duration], percent: usize) -> Duration {
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

fn compare(label: &str, many: &[Duration], one: &[Duration], percent: usize) {
    let [ours, theirs] =
        [many, one].map(|waits| format!("{:.1?} of {}", percentile(waits, percent), waits.len()));
    report::note(label, &format!("{ours} against {theirs}"));
}
