//! What the server costs, as ratios to a bare event loop and to Redis within one run.
//!
//! `cargo bench` runs every part; `cargo bench -- moves churn` runs some. Linux only: it pins
//! processes with `taskset` and reads their CPU time and memory from `/proc`.

mod bare;
mod client;
mod process;

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use client::Client;
use process::{CLIENT_CORE, Process, Target, is_installed, pinned};

/// Absolute times drift by a third within a run, so the servers take turns in short bursts.
const ROUNDS: usize = 15;

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["as-bare-loop"] => return bare::serve(),
        ["as-client", dialect, address, connections] => {
            return client::obey(dialect.parse()?, address.parse()?, connections.parse()?);
        }
        _ if !args.iter().any(|arg| arg == "--bench") => return Ok(()),
        _ => {}
    }
    ensure!(
        is_installed("taskset"),
        "this benchmark needs Linux and its taskset"
    );
    ensure!(
        std::thread::available_parallelism()?.get() >= 2,
        "this benchmark needs two cores"
    );
    if !is_installed("redis-server") {
        println!("redis-server is not installed, so its figures are left out");
    }
    let parts = [
        ("moves", moves as fn() -> Result<()>),
        ("memory", memory),
        ("churn", churn),
        ("tester", tester),
    ];
    let everything = args.iter().all(|arg| arg.starts_with("--"));
    for (name, part) in parts {
        if everything || args.iter().any(|arg| arg == name) {
            part().context(name)?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Sample {
    cpu_microseconds: f64,
    p99_milliseconds: f64,
}

/// For each target, one sample a round. The first round only warms up.
fn take_turns(targets: &[Target], clients: &mut [Client], order: &str) -> Result<Vec<Vec<Sample>>> {
    let mut samples = vec![Vec::new(); targets.len()];
    for round in 0..=ROUNDS {
        for turn in 0..targets.len() {
            let index = (round + turn) % targets.len();
            let before = targets[index].process.cpu_time()?;
            let (count, p99) = clients[index].burst(order)?;
            let cpu = targets[index].process.cpu_time()? - before;
            samples[index].extend((round > 0).then_some(Sample {
                cpu_microseconds: cpu.as_secs_f64() * 1e6 / count as f64,
                p99_milliseconds: p99.as_secs_f64() * 1e3,
            }));
        }
    }
    Ok(samples)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of the rounds' ratios, with each side's own median for scale.
fn compare(label: &str, ours: &[Sample], theirs: &[Sample], of: fn(&Sample) -> f64, unit: &str) {
    let ratio = median(ours.iter().zip(theirs).map(|(a, b)| of(a) / of(b)));
    let (ours, theirs) = (median(ours.iter().map(of)), median(theirs.iter().map(of)));
    println!("  {label:24} {ratio:.2} x   ({ours:.2} {unit} against {theirs:.2})");
}

fn moves() -> Result<()> {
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

fn memory() -> Result<()> {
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

fn churn() -> Result<()> {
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

fn tester() -> Result<()> {
    if !(is_installed("redis-server") && is_installed("redis-benchmark")) {
        return Ok(());
    }
    for connections in [50, 1_000, 10_000] {
        println!("The load tester's own work for one request, at {connections} connections");
        let (laststick, redis) = (Target::laststick()?, Target::redis()?);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            let (cpu, requests) = run_tester(laststick.address, connections)?;
            let sample = |cpu: Duration| Sample {
                cpu_microseconds: cpu.as_secs_f64() * 1e6 / requests as f64,
                p99_milliseconds: 0.0,
            };
            ours.push(sample(cpu));
            theirs.push(sample(run_redis_benchmark(
                redis.address,
                connections,
                requests,
            )?));
        }
        compare(
            "CPU to redis-benchmark",
            &ours,
            &theirs,
            |s| s.cpu_microseconds,
            "us",
        );
    }
    Ok(())
}

/// The whole process's CPU time, connecting included, and every request that it checked.
fn run_tester(address: SocketAddr, connections: usize) -> Result<(Duration, u64)> {
    let mut command = pinned(CLIENT_CORE, env!("CARGO_BIN_EXE_laststick"));
    command.args(format!("load {address} -c {connections} -d 2s --json").split(' '));
    let (cpu, output) = Process::run_to_end(command)?;
    let report: serde_json::Value = output.parse()?;
    match (
        report["requests"].as_u64(),
        report["closing_requests"].as_u64(),
    ) {
        (Some(timed), Some(closing)) => Ok((cpu, timed + closing)),
        _ => bail!("unexpected report: {report}"),
    }
}

fn run_redis_benchmark(address: SocketAddr, connections: usize, requests: u64) -> Result<Duration> {
    let mut command = pinned(CLIENT_CORE, "redis-benchmark");
    let port = address.port();
    command.args(
        format!("-h 127.0.0.1 -p {port} -t ping_inline -q -c {connections} -n {requests}")
            .split(' '),
    );
    Ok(Process::run_to_end(command)?.0)
}
