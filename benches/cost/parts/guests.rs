//! What a guest costs, beside a bare event loop and Redis.

use anyhow::Result;

use crate::client::Client;
use crate::rounds::{Sample, compare, take_turns};
use crate::target::Target;

pub(crate) fn moves() -> Result<()> {
    for connections in [50, 1_000, 10_000] {
        println!("One move, at {connections} connections");
        let targets = Target::all()?;
        let connect = |target: &Target| Client::start(target, connections);
        let mut clients = targets.iter().map(connect).collect::<Result<Vec<_>>>()?;
        let samples = take_turns(&targets, &mut clients, "moves")?;
        let cpu = |sample: &Sample| sample.cpu_microseconds;
        compare("CPU to the bare loop", &samples[0], &samples[1], cpu, "us");
        if let Some(redis) = samples.get(2) {
            compare("CPU to Redis", &samples[0], redis, cpu, "us");
        }
        compare(
            "p99 to the bare loop",
            &samples[0],
            &samples[1],
            |s| s.p99_milliseconds,
            "ms",
        );
    }
    Ok(())
}

pub(crate) fn memory() -> Result<()> {
    const CONNECTIONS: usize = 10_000;
    println!("Memory for each of {CONNECTIONS} idle connections, after a burst of play");
    for target in Target::all()? {
        let before = target.process.resident_bytes()?;
        let mut client = Client::start(&target, CONNECTIONS)?;
        client.burst("moves")?;
        let each = target.process.resident_bytes()?.saturating_sub(before) / CONNECTIONS;
        println!("  {:24} {each} bytes", target.name);
    }
    Ok(())
}

pub(crate) fn churn() -> Result<()> {
    println!("Connect, start a game, play one move, close");
    let targets = [Target::laststick()?, Target::bare_loop()?];
    let mut clients = [
        Client::start(&targets[0], 0)?,
        Client::start(&targets[1], 0)?,
    ];
    let samples = take_turns(&targets, &mut clients, "churn")?;
    compare(
        "CPU to the bare loop",
        &samples[0],
        &samples[1],
        |s| s.cpu_microseconds,
        "us",
    );
    Ok(())
}
