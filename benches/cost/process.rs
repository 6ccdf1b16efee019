//! The servers under test, as pinned child processes.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, TcpListener};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::client::Dialect;

const SERVER_CORE: &str = "0";
pub(crate) const CLIENT_CORE: &str = "1";

pub(crate) fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

pub(crate) fn pinned(core: &str, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", core]).arg(program);
    command
}

/// A child process, killed on drop.
pub(crate) struct Process {
    pub(crate) child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    pub(crate) fn spawn(mut command: Command) -> Result<Self> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().context("no output")?);
        Ok(Self { child, output })
    }

    /// The CPU time and the output of a command that must succeed.
    pub(crate) fn run_to_end(command: Command) -> Result<(Duration, String)> {
        let mut process = Self::spawn(command)?;
        let mut output = String::new();
        process.output.read_to_string(&mut output)?;
        // Until it is waited for, an ended process keeps its entry in /proc.
        let cpu = process.cpu_time()?;
        ensure!(process.child.wait()?.success(), "it failed: {output}");
        Ok((cpu, output))
    }

    /// The rest of the next line that contains `label`.
    pub(crate) fn read_after(&mut self, label: &str) -> Result<String> {
        let mut lines = (&mut self.output).lines().map_while(Result::ok);
        let found = lines.find_map(|line| Some(line.split_once(label)?.1.to_owned()));
        found.with_context(|| format!("a process ended before it said {label:?}"))
    }

    /// User and system time of all threads, to the nanosecond.
    pub(crate) fn cpu_time(&self) -> Result<Duration> {
        let mut total = Duration::ZERO;
        for thread in fs::read_dir(format!("/proc/{}/task", self.child.id()))? {
            let stats = fs::read_to_string(thread?.path().join("schedstat"))?;
            total += Duration::from_nanos(stats.split(' ').next().unwrap_or_default().parse()?);
        }
        Ok(total)
    }

    pub(crate) fn resident_bytes(&self) -> Result<usize> {
        let maps = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.child.id()))?;
        let (_, rest) = maps.split_once("Rss:").context("no Rss line")?;
        Ok(rest
            .split_whitespace()
            .next()
            .unwrap_or_default()
            .parse::<usize>()?
            * 1024)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(crate) struct Target {
    pub(crate) name: &'static str,
    pub(crate) dialect: Dialect,
    pub(crate) address: SocketAddr,
    pub(crate) process: Process,
    _folder: TempDir,
}

impl Target {
    /// laststick, the bare loop and, if it is installed, Redis.
    pub(crate) fn all() -> Result<Vec<Self>> {
        let redis = is_installed("redis-server").then(Self::redis);
        [Self::laststick(), Self::bare_loop()]
            .into_iter()
            .chain(redis)
            .collect()
    }

    /// Default settings, but for free ports and a temporary folder.
    pub(crate) fn laststick() -> Result<Self> {
        let mut command = pinned(SERVER_CORE, env!("CARGO_BIN_EXE_laststick"));
        command.args([
            "--listen",
            "127.0.0.1:0",
            "--web-listen",
            "127.0.0.1:0",
            "--data",
            "bench.db",
        ]);
        command.env("RUST_LOG", "info").stderr(Stdio::null());
        Self::start("laststick", command, None)
    }

    pub(crate) fn bare_loop() -> Result<Self> {
        let mut command = pinned(SERVER_CORE, std::env::current_exe()?);
        command.arg("as-bare-loop");
        Self::start("bare loop", command, None)
    }

    pub(crate) fn redis() -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let mut command = pinned(SERVER_CORE, "redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &address.port().to_string()]);
        command.args([
            "--save",
            "",
            "--maxclients",
            "11000",
            "--tcp-backlog",
            "4096",
        ]);
        Self::start("Redis", command, Some(address))
    }

    fn start(name: &'static str, mut command: Command, redis: Option<SocketAddr>) -> Result<Self> {
        let folder = TempDir::new()?;
        command.current_dir(&folder);
        let mut process = Process::spawn(command)?;
        let (dialect, address) = match redis {
            Some(address) => process
                .read_after("Ready to accept")
                .map(|_| (Dialect::Ping, address))?,
            None => (
                Dialect::Sticks,
                process.read_after("listening on ")?.parse()?,
            ),
        };
        Ok(Self {
            name,
            dialect,
            address,
            process,
            _folder: folder,
        })
    }
}
