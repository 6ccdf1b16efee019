//! What a load test is asked to do.

use std::net::IpAddr;

use clap::builder::ArgPredicate;

use crate::config::{Count, Wait};

const LOAD_ONLY: [&str; 7] = [
    "connections",
    "rate",
    "ramp_up",
    "reconnect_every",
    "sources",
    "max_pile",
    "max_p99",
];

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Plan {
    /// The server
    #[arg(value_name = "ADDR", default_value = "localhost:2323", value_parser = host_and_port)]
    pub(super) target: String,
    /// How many connections play at once
    #[arg(short, long, value_name = "N", default_value = "50")]
    pub(super) connections: Count<1_000_000>,
    /// Rehearse a lesson: join this many simulated pupils, who play at human speed
    #[arg(long, value_name = "N", conflicts_with_all = LOAD_ONLY)]
    pub(crate) class: Option<Count<500>>,
    /// With --class, the class that the pupils join [default: the first class]
    #[arg(long, value_name = "CODE", requires = "class")]
    pub(super) class_code: Option<String>,
    /// How long to measure for; with --class, the default is 50m
    #[arg(short, long, value_name = "TIME", default_value = "10s")]
    #[arg(default_value_if("class", ArgPredicate::IsPresent, "50m"))]
    pub(super) duration: Wait,
    /// Requests a second over all connections, timed from when each was due [default: flat out]
    #[arg(short, long, value_name = "R", value_parser = rate)]
    pub(super) rate: Option<f64>,
    /// The average pause before each request; with --class, the default is 3s
    #[arg(long, value_name = "TIME", conflicts_with = "rate")]
    pub(super) think: Option<Wait>,
    /// Open the connections evenly over this much of the duration
    #[arg(long, value_name = "TIME")]
    pub(super) ramp_up: Option<Wait>,
    /// Quit and connect again after this many games
    #[arg(long, value_name = "N")]
    pub(super) reconnect_every: Option<Count>,
    /// Local addresses to connect from, in turn; each has its own supply of ports
    #[arg(long = "source", value_name = "IP", value_delimiter = ',')]
    sources: Vec<IpAddr>,
    /// The largest pile to start with
    #[arg(long, value_name = "N", default_value = "30")]
    pub(super) max_pile: Count<1_000_000>,
    /// The same seed plays the same games
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) seed: u64,
    /// How long to wait for a connection or a reply
    #[arg(long, value_name = "TIME", default_value = "5s")]
    pub(super) timeout: Wait,
    /// Fail if the 99th percentile of latency is above this
    #[arg(long, value_name = "TIME")]
    pub(super) max_p99: Option<Wait>,
    /// Print the summary as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

impl Plan {
    /// A fault in how the flags combine.
    pub(crate) fn conflict(&self) -> Option<&'static str> {
        let too_slow = self.ramp_up.is_some_and(|ramp| ramp.0 > self.duration.0);
        too_slow.then_some("--ramp-up is part of --duration, so it cannot be longer")
    }

    pub(super) fn source(&self, index: u32) -> Option<IpAddr> {
        let turn = (index as usize).checked_rem(self.sources.len())?;
        Some(self.sources[turn])
    }
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => Ok(text.into()),
        _ => Err("expected a host and a port, such as localhost:2323"),
    }
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|rate| (0.01..=1e9).contains(rate));
    rate.ok_or("expected a number of requests a second, from 0.01 to 1000000000")
}
