//! Pinned child processes, and the CPU time and memory that they use.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub(crate) const SERVER_CORE: &str = "0";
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
