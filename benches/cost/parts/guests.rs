//! What a guest costs, beside a bare event loop and Redis.

use anyhow::Result;

use crate::client::Client;
use crate::order::Order;
use crate::report;
use crate::rounds::{GUEST_ROUNDS, bursts};
use crate::target::Target;

pub(super) fn moves() -> Result<()> {
    for connections in [50, 1_000, 10_000] {
        println!("A guest's move, at {connections} connections");
        let targets = Target::all()?;
        let connect = |target: &Target| Client::start(target, connections);
        let mut clients = targets.iter().map(connect).collect::<Result<Vec<_>>>()?;
        let sides = bursts(GUEST_ROUNDS, &targets, &mut clients, Order::Moves)?;
        report::ratio("CPU to the bare loop", &sides[0].cpu, &sides[1].cpu, 1.15);
        if let Some(redis) = sides.get(2) {
            report::ratio("CPU to Redis", &sides[0].cpu, &redis.cpu, 1.0);
        }
        report::ratio("p99 to the bare loop", &sides[0].p99, &sides[1].p99, 1.5);
    }
    Ok(())
}

pub(super) fn memory() -> Result<()> {
    const CONNECTIONS: usize = 10_000;
    println!("Memory for each of {CONNECTIONS} idle connections, after a burst of play");
    for (index, target) in Target::all()?.into_iter().enumerate() {
        let before = target.process.resident_bytes()?;
        let mut client = Client::start(&target, CONNECTIONS)?;
        client.run(Order::Moves)?;
        let each = target.process.resident_bytes()?.saturating_sub(before) / CONNECTIONS;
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
    let mut clients = [
        Client::start(&targets[0], 0)?,
        Client::start(&targets[1], 0)?,
    ];
    let sides = bursts(GUEST_ROUNDS, &targets, &mut clients, Order::Churn)?;
    report::ratio("CPU to the bare loop", &sides[0].cpu, &sides[1].cpu, 1.2);
    Ok(())
}
