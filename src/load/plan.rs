//! What a load test is asked to do.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::builder::ArgPredicate;
use serde::Serialize;
use serde_json::{Value, json};

use super::target::Target;
use crate::config::{Count, Wait};

const LOAD_ONLY: [&str; 15] = [
    "connections",
    "rate",
    "ramp_up",
    "reconnect_every",
    "sources",
    "max_pile",
    "max_p99",
    "scenario",
    "no_scoreboard",
    "keep_going",
    "find_rate",
    "threads",
    "report",
    "baseline",
    "max_slowdown",
];

/// What the connections play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(super) enum Scenario {
    /// Sticks against the computer, without a name
    Guests,
    /// Challenges under a name, which load the class and the disk
    Challenges,
    /// Matches between pairs of named connections
    Matches,
}

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Plan {
    /// The server: HOST:PORT, or an http, https, ws or wss URL to play over the WebSocket
    #[arg(value_name = "ADDR", default_value = "localhost:2323")]
    pub(super) target: Target,
    /// How many connections play at once
    #[arg(short, long, value_name = "N", default_value = "50")]
    pub(super) connections: Count<1_000_000>,
    /// What they play
    #[arg(long, value_name = "NAME", default_value = "guests")]
    pub(super) scenario: Scenario,
    /// Rehearse a lesson: join this many simulated pupils, who play at human speed
    #[arg(long, value_name = "N", conflicts_with_all = LOAD_ONLY)]
    pub(crate) class: Option<Count<500>>,
    /// The class in which names are taken [default: the first class]
    #[arg(long, value_name = "CODE", value_parser = class_code)]
    pub(super) class_code: Option<String>,
    /// How long to measure for; the default is 50m with --class, and 3s a step with --find-rate
    #[arg(short, long, value_name = "TIME", default_value = "10s")]
    #[arg(default_value_if("class", ArgPredicate::IsPresent, "50m"))]
    #[arg(default_value_if("find_rate", "true", "3s"))]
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
    /// Search for the highest rate that keeps --max-p99 with no error, starting from any --rate
    #[arg(long, requires = "max_p99", conflicts_with_all = ["think", "ramp_up", "keep_going"])]
    pub(super) find_rate: bool,
    /// Connect again after a failure, and report each outage
    #[arg(long)]
    pub(super) keep_going: bool,
    /// Do not check the scoreboard, for servers that do not share one
    #[arg(long)]
    pub(super) no_scoreboard: bool,
    /// How many threads make the load
    #[arg(long, value_name = "N", default_value = "1")]
    threads: Count<256>,
    /// Also trust the certificates in this PEM file: an authority's, or the server's own
    #[arg(long, value_name = "FILE")]
    pub(super) ca_cert: Option<PathBuf>,
    /// Write one self-contained HTML page with the run's plots
    #[arg(long, value_name = "FILE")]
    pub(crate) report: Option<PathBuf>,
    /// Compare with the --json output of an earlier run
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// Fail if throughput, p99 or capacity is this much worse than the baseline's
    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = percent)]
    pub(super) max_slowdown: Option<f64>,
    /// Print the summary as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

impl Plan {
    /// A fault in how the flags combine.
    pub(crate) fn conflict(&self) -> Option<&'static str> {
        let takes_names = self.class.is_some() || self.scenario != Scenario::Guests;
        if self.ramp_up.is_some_and(|ramp| ramp.0 > self.duration.0) {
            Some("--ramp-up is part of --duration, so it cannot be longer")
        } else if !self.connections.0.is_multiple_of(self.connections_each()) {
            Some("a match takes two connections, so --connections must be even")
        } else if self.class_code.is_some() && !takes_names {
            Some("--class-code needs --class, or --scenario challenges or matches")
        } else if self.ca_cert.is_some() && !self.target.is_secure() {
            Some("--ca-cert needs an address that begins with https:// or wss://")
        } else {
            None
        }
    }

    /// How many connections one player drives. In a match it plays both sides.
    pub(super) fn connections_each(&self) -> u32 {
        1 + u32::from(self.scenario == Scenario::Matches)
    }

    pub(super) fn players(&self) -> u32 {
        self.connections.0 / self.connections_each()
    }

    /// No thread is started without a player.
    pub(super) fn threads(&self) -> u32 {
        self.threads.0.min(self.players())
    }

    /// The flags that shape the load or judge it. Times are in seconds.
    pub(super) fn settings(&self) -> Value {
        let seconds = |wait: Wait| wait.0.as_secs_f64();
        json!({
            "address": self.target.to_string(),
            "scenario": self.scenario,
            "class_code": self.class_code,
            "connections": self.connections.0,
            "threads": self.threads(),
            "duration": seconds(self.duration),
            "rate": self.rate,
            "think": self.think.map(seconds),
            "ramp_up": self.ramp_up.map(seconds),
            "reconnect_every": self.reconnect_every.map(|games| games.0),
            "sources": self.sources,
            "max_pile": self.max_pile.0,
            "seed": self.seed,
            "timeout": seconds(self.timeout),
            "max_p99": self.max_p99.map(seconds),
            "find_rate": self.find_rate,
            "keep_going": self.keep_going,
            "no_scoreboard": self.no_scoreboard,
        })
    }

    pub(super) fn source(&self, index: u32) -> Option<IpAddr> {
        let turn = (index as usize).checked_rem(self.sources.len())?;
        Some(self.sources[turn])
    }
}

/// The code is typed to the server, so it must not hold a second line.
fn class_code(text: &str) -> Result<String, &'static str> {
    let code =
        Some(text.trim()).filter(|code| !code.is_empty() && !code.contains(char::is_control));
    code.map(str::to_owned).ok_or("expected a class's code")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    let percent = percent.filter(|percent| (0.0..=1e6).contains(percent));
    percent.ok_or("expected a percentage from 0 to 1000000, such as 10")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|rate| (0.01..=1e9).contains(rate));
    rate.ok_or("expected a number of requests a second, from 0.01 to 1000000000")
}
