//! What a guest costs, beside a bare event loop and Redis.

use anyhow::Result;

use crate::client::Client;
use crate::order::Order;
use crate::report;
use crate::rounds::{GUEST_ROUNDS, bursts};
use crate::target::Target;

const CONNECTIONS: [usize; 3] = [50, 1_000, 10_000];

pub(super) fn moves() -> Result<()> {
    compare_moves("A guest's move", Target::all)
}

pub(super) fn threads() -> Result<()> {
    compare_moves("A guest's move with two workers", Target::unpinned)
}

/// `start` gives laststick, the bare loop and perhaps Redis. The baseline, if any, is added.
fn compare_moves(title: &str, start: fn() -> Result<Vec<Target>>) -> Result<()> {
    for connections in CONNECTIONS {
        println!("{title}, at {connections} connections");
        let mut targets = start()?;
        targets.extend(targets[0].baseline()?);
        let mut clients = connect(&targets, connections)?;
        let sides = bursts(GUEST_ROUNDS, &targets, &mut clients, Order::Moves)?;
        let side = |name| Some(&sides[targets.iter().position(|it| it.name == name)?]);
        report::plain_ratio("CPU to the bare loop", &sides[0].cpu, &sides[1].cpu);
        if let Some(baseline) = side("baseline") {
            let label = "CPU per move, to the baseline";
            report::ratio(label, &sides[0].cpu, &baseline.cpu, 1.06);
        }
        if let Some(redis) = side("Redis") {
            report::ratio("CPU to Redis", &sides[0].cpu, &redis.cpu, 1.0);
        }
        report::ratio("p99 to the bare loop", &sides[0].p99, &sides[1].p99, 1.5);
    }
    Ok(())
}

pub(super) fn websocket() -> Result<()> {
    for connections in CONNECTIONS {
        println!("A guest's move over the WebSocket, at {connections} connections");
        let targets = [Target::websocket()?, Target::laststick()?];
        let mut clients = connect(&targets, connections)?;
        clients[1].run(Order::Json)?;
        let sides = bursts(GUEST_ROUNDS, &targets, &mut clients, Order::Moves)?;
        report::ratio("CPU to JSON over TCP", &sides[0].cpu, &sides[1].cpu, 1.2);
    }
    Ok(())
}

fn connect(targets: &[Target], connections: usize) -> Result<Vec<Client>> {
    let start = |target| Client::start(target, connections);
    targets.iter().map(start).collect()
}

pub(super) fn memory() -> Result<()> {
    const IDLE: usize = 10_000;
    println!("Memory for each of {IDLE} idle connections, after a burst of play");
    for (index, target) in Target::all()?.into_iter().enumerate() {
        let before = target.process.resident_bytes()?;
        let mut client = Client::start(&target, IDLE)?;
        client.run(Order::Moves)?;
        let each = target.process.resident_bytes()?.saturating_sub(before) / IDLE;
        match index {
            0 => report::bytes(target.name, each, 2048),
            _ => report::note(target.name, &format!("{each} bytes")),
        }
    }
    Ok(())
}

pub(super) fn churn() -> Result<()> {
    println!("Connect, start a game, play one move, close");
    let targets = [Target::laststick()?, Target::bare_loop()?];
    let mut clients = connect(&targets, 0)?;
    let sides = bursts(GUEST_ROUNDS, &targets, &mut clients, Order::Churn)?;
    report::ratio("CPU to the bare loop", &sides[0].cpu, &sides[1].cpu, 1.2);
    Ok(())
}
