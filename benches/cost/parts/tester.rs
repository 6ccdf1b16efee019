//! What the load tester costs, beside `redis-benchmark`.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::process::{CLIENT_CORE, Process, is_installed, pinned};
use crate::report;
use crate::target::{Target, binary_under_test};

pub(super) fn tester() -> Result<()> {
    if !(is_installed("redis-server") && is_installed("redis-benchmark")) {
        return Ok(());
    }
    for connections in [50, 1_000, 10_000] {
        println!("The load tester's own work for one request, at {connections} connections");
        let (laststick, redis) = (Target::laststick()?, Target::redis()?);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            let (cpu, requests) = run_tester(laststick.address, connections, "guests")?;
            ours.push(cpu.div_f64(requests as f64));
            let cpu = run_redis_benchmark(redis.address, connections, requests)?;
            theirs.push(cpu.div_f64(requests as f64));
        }
        report::ratio("CPU to redis-benchmark", &ours, &theirs, 0.75);
    }
    Ok(())
}

/// The whole process's CPU time, connecting included, and every request that it checked.
pub(super) fn run_tester(
    address: SocketAddr,
    connections: usize,
    scenario: &str,
) -> Result<(Duration, u64)> {
    let mut command = pinned(CLIENT_CORE, binary_under_test()?);
    command.args(
        format!("load {address} -c {connections} -d 2s --scenario {scenario} --json").split(' '),
    );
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
