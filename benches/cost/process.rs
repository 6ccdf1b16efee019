//! Pinned child processes, and the CPU time and memory that they use.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

pub(crate) const SERVER_CORE: &str = "0";
pub(crate) const CLIENT_CORE: &str = "1";
pub(crate) const BOTH_CORES: &str = "0,1";

pub(crate) fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

pub(crate) fn pinned(core: &str, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", core]).arg(program);
    command
}

/// Threads that start afterwards are pinned too.
pub(crate) fn pin_this_process(core: &str) -> Result<()> {
    let id = std::process::id().to_string();
    let output = Command::new("taskset").args(["-cp", core, &id]).output()?;
    ensure!(output.status.success(), "taskset cannot use core {core}");
    Ok(())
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
        let cpu = process.cpu_in_all()?;
        ensure!(process.child.wait()?.success(), "it failed: {output}");
        Ok((cpu, output))
    }

    /// The rest of the next line that contains `label`.
    pub(crate) fn read_after(&mut self, label: &str) -> Result<String> {
        let mut lines = (&mut self.output).lines().map_while(Result::ok);
        let found = lines.find_map(|line| Some(line.split_once(label)?.1.to_owned()));
        found.with_context(|| format!("a process ended before it said {label:?}"))
    }

    /// Waits for a quarter of a second in which it uses under 2% of a core.
    pub(crate) fn wait_until_quiet(&self) -> Result<()> {
        const STEP: Duration = Duration::from_millis(250);
        let mut stopwatch = Stopwatch::start(self)?;
        for _ in 0..480 {
            std::thread::sleep(STEP);
            if stopwatch.lap()? < STEP / 50 {
                return Ok(());
            }
        }
        bail!("the server was still busy after two minutes")
    }

    /// User and system time, that of ended threads included, to a hundredth of a second.
    fn cpu_in_all(&self) -> Result<Duration> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let (_, after_name) = stat.rsplit_once(") ").context("no name in stat")?;
        let times = after_name
            .split(' ')
            .skip(11)
            .take(2)
            .map(str::parse::<u64>);
        Ok(Duration::from_millis(10 * times.sum::<Result<u64, _>>()?))
    }

    /// Each thread's user and system time, to the nanosecond.
    fn cpu_by_thread(&self) -> Result<HashMap<OsString, Duration>> {
        let mut times = HashMap::new();
        for thread in fs::read_dir(format!("/proc/{}/task", self.child.id()))? {
            let thread = thread?;
            // A thread can end between the listing and this.
            if let Ok(stats) = fs::read_to_string(thread.path().join("schedstat")) {
                let nanoseconds = stats.split(' ').next().unwrap_or_default().parse()?;
                times.insert(thread.file_name(), Duration::from_nanos(nanoseconds));
            }
        }
        ensure!(!times.is_empty(), "/proc gives no CPU time for a process");
        Ok(times)
    }

    /// This leaves out the program's own file, whose pages the system may drop at any time.
    pub(crate) fn resident_bytes(&self) -> Result<usize> {
        let maps = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.child.id()))?;
        let (_, rest) = maps.split_once("Anonymous:").context("no Anonymous line")?;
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

/// Measures a process's CPU time in laps.
///
/// A thread that ends takes its time out of `/proc`, so each is counted apart. The server ends a
/// thread only after ten idle seconds, so a shorter lap misses nothing.
pub(crate) struct Stopwatch<'a> {
    process: &'a Process,
    last: HashMap<OsString, Duration>,
}

impl<'a> Stopwatch<'a> {
    pub(crate) fn start(process: &'a Process) -> Result<Self> {
        let last = process.cpu_by_thread()?;
        Ok(Self { process, last })
    }

    /// The CPU time since the start or the previous lap.
    pub(crate) fn lap(&mut self) -> Result<Duration> {
        let before = std::mem::replace(&mut self.last, self.process.cpu_by_thread()?);
        let used = self.last.iter().map(|(thread, now)| {
            now.saturating_sub(before.get(thread).copied().unwrap_or_default())
        });
        Ok(used.sum())
    }
}
