//! What a named player costs, beside a guest.

use anyhow::Result;

use super::tester::run_tester;
use crate::client::Client;
use crate::order::Order;
use crate::process::Stopwatch;
use crate::report;
use crate::rounds::{CLASS_ROUNDS, take_turns};
use crate::target::Target;

pub(super) fn moves() -> Result<()> {
    for connections in [50, 1_000] {
        println!("A named player's move, saving included, at {connections} connections");
        compare_moves("CPU to a guest's, in text", connections, None)?;
        compare_moves("CPU to a guest's, in JSON", connections, Some(Order::Json))?;
    }
    Ok(())
}

fn compare_moves(label: &str, connections: usize, switch: Option<Order>) -> Result<()> {
    let targets = [Target::laststick()?, Target::laststick()?];
    let (mut clients, mut stopwatches) = (Vec::new(), Vec::new());
    for (target, join) in targets.iter().zip([Some(Order::Join), None]) {
        let mut client = Client::start(target, connections)?;
        for order in join.into_iter().chain(switch) {
            client.run(order)?;
        }
        clients.push(client);
        stopwatches.push(Stopwatch::start(&target.process)?);
    }
    // The stopwatches run on between turns, to catch the disk work that a burst leaves behind.
    let cpu = take_turns(CLASS_ROUNDS, 2, |side| {
        let (count, _) = clients[side].run(Order::Moves)?;
        Ok(stopwatches[side].lap()?.div_f64(count as f64))
    })?;
    report::ratio(label, &cpu[0], &cpu[1], 2.0);
    Ok(())
}

/// The load tester plays these, so a request's cost includes its share of connecting and joining.
pub(super) fn games() -> Result<()> {
    const SCENARIOS: [&str; 3] = ["guests", "challenges", "matches"];
    for connections in [50, 1_000] {
        println!("A request, saving included, at {connections} connections");
        let cpu = take_turns(CLASS_ROUNDS, SCENARIOS.len(), |side| {
            let target = Target::laststick()?;
            let mut stopwatch = Stopwatch::start(&target.process)?;
            let (_, requests) = run_tester(target.address, connections, SCENARIOS[side])?;
            target.process.wait_until_quiet()?;
            Ok(stopwatch.lap()?.div_f64(requests as f64))
        })?;
        report::plain_ratio("CPU to a guest's: challenge", &cpu[1], &cpu[0]);
        report::plain_ratio("CPU to a guest's: match", &cpu[2], &cpu[0]);
    }
    Ok(())
}

pub(super) fn memory() -> Result<()> {
    const PLAYERS: usize = 10_000;
    println!("Memory for each of {PLAYERS} idle named players");
    let target = Target::laststick()?;
    let before = target.process.resident_bytes()?;
    let mut client = Client::start(&target, PLAYERS)?;
    for (label, order) in [
        ("after joining", Order::Join),
        ("after a game each", Order::OneGame),
    ] {
        client.run(order)?;
        target.process.wait_until_quiet()?;
        let each = target.process.resident_bytes()?.saturating_sub(before) / PLAYERS;
        report::bytes(label, each, 4096);
    }
    Ok(())
}
