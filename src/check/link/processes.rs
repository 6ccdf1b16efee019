//! Keeps track of the processes that a student's program starts, and ends them all.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use portable_pty::Child;

use super::{MOST_MEMORY, MOST_PROCESSES, Stop};

/// The leader of each session that is running.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every program that is being marked, and then this process with `status`.
pub(crate) fn end_every_program(status: i32) -> ! {
    // The lock stays held, so that no other thread starts one more.
    let leaders = running();
    leaders.iter().copied().for_each(end_group);
    system::end_strays(&[]);
    std::process::exit(status)
}

/// A program and all that it has started. Dropping it kills them.
pub(super) struct ProcessTree {
    child: Box<dyn Child + Send + Sync>,
    leader: u32,
    has_ended: bool,
}

impl ProcessTree {
    /// Runs `spawn`, which must make its child the leader of a new session.
    pub(super) fn start(
        spawn: impl FnOnce() -> io::Result<Box<dyn Child + Send + Sync>>,
    ) -> io::Result<Self> {
        let mut leaders = running();
        system::adopt_orphans();
        let child = spawn()?;
        let leader = child.process_id().ok_or(io::ErrorKind::NotFound)?;
        leaders.push(leader);
        Ok(Self {
            child,
            leader,
            has_ended: false,
        })
    }

    /// How the program ended, if it has. An exit status means nothing: `void main` leaves any.
    pub(super) fn ending(&mut self) -> Option<Stop> {
        let status = self.child.try_wait().ok()??;
        self.has_ended = true;
        Some(if status.signal().is_some() {
            Stop::Crashed
        } else {
            Stop::Ended
        })
    }

    /// The session's processes, where the system lists them, or `None` if they break a limit.
    pub(super) fn members_within_limits(&self) -> Option<Vec<u32>> {
        let members = system::members(self.leader);
        let memory: u64 = members.iter().copied().map(system::memory).sum();
        (members.len() <= MOST_PROCESSES && memory <= MOST_MEMORY).then_some(members)
    }
}

/// The processor time that these processes have used. It is zero where the system does not say.
pub(super) fn processor_time(members: &[u32]) -> Duration {
    members.iter().copied().map(system::processor_time).sum()
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        end_group(self.leader);
        if !self.has_ended {
            #[cfg(not(unix))]
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
        let mut leaders = running();
        leaders.retain(|&leader| leader != self.leader);
        system::end_strays(&leaders);
    }
}

#[cfg(unix)]
fn as_pid(id: u32) -> Option<rustix::process::Pid> {
    rustix::process::Pid::from_raw(id.try_into().ok()?)
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::sync::OnceLock;
    use std::time::Duration;

    use rustix::process::{self, Signal, WaitOptions};

    use super::as_pid;

    /// The sessions that were here before any program: this process's own, and those of children
    /// that a shell handed down. Nothing in them is ever ended.
    static SPARED: OnceLock<Vec<u32>> = OnceLock::new();

    struct Process {
        id: u32,
        parent: u32,
        session: u32,
        /// Its time on the processor, in hundredths of a second.
        ticks: u64,
    }

    impl Process {
        fn read(id: u32) -> Option<Self> {
            let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
            let parent = fields.nth(1)?.parse().ok()?;
            let session = fields.nth(1)?.parse().ok()?;
            let ticks = fields.skip(7).take(2).flat_map(str::parse::<u64>).sum();
            Some(Self {
                id,
                parent,
                session,
                ticks,
            })
        }
    }

    /// The processes below this one. Since orphans are adopted, nothing it started is elsewhere.
    fn descendants() -> Vec<Process> {
        let own = std::process::id();
        let mut found: Vec<Process> = Vec::new();
        let can_walk = fs::exists(format!("/proc/{own}/task/{own}/children")).unwrap_or(false);
        let mut everyone: Vec<_> = if can_walk {
            Vec::new()
        } else {
            numbered_entries("/proc")
                .filter_map(Process::read)
                .collect()
        };
        let mut parents = vec![own];
        while let Some(parent) = parents.pop() {
            let known = found.len();
            found.extend(everyone.extract_if(.., |process| process.parent == parent));
            for thread in numbered_entries(&format!("/proc/{parent}/task")).filter(|_| can_walk) {
                let list = fs::read_to_string(format!("/proc/{parent}/task/{thread}/children"));
                let list = list.unwrap_or_default();
                found.extend(
                    list.split_whitespace()
                        .filter_map(|id| Process::read(id.parse().ok()?)),
                );
            }
            parents.extend(found[known..].iter().map(|process| process.id));
        }
        found
    }

    pub(in crate::check::link) fn numbered_entries(
        folder: &str,
    ) -> impl Iterator<Item = u32> + use<> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
    }

    /// Has orphans become this process's children, so that one that left its session is found.
    pub(super) fn adopt_orphans() {
        SPARED.get_or_init(|| {
            let _ = process::set_child_subreaper(Some(process::getpid()));
            let present = descendants()
                .into_iter()
                .chain(Process::read(std::process::id()));
            present.map(|process| process.session).collect()
        });
    }

    pub(super) fn members(leader: u32) -> Vec<u32> {
        let mut members = Vec::new();
        for process in descendants() {
            if process.session == leader || members.contains(&process.parent) {
                members.push(process.id);
            }
        }
        members
    }

    pub(super) fn processor_time(id: u32) -> Duration {
        Duration::from_millis(10 * Process::read(id).map_or(0, |process| process.ticks))
    }

    pub(super) fn memory(id: u32) -> u64 {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
        let resident = status
            .split_once("VmRSS:")
            .and_then(|(_, rest)| rest.split_whitespace().next());
        resident
            .and_then(|size| size.parse::<u64>().ok())
            .unwrap_or(0)
            * 1024
    }

    /// Kills the children outside the sessions of `leaders`. Their own children are then adopted,
    /// and go in the next round.
    pub(super) fn end_strays(leaders: &[u32]) {
        let Some(spared) = SPARED.get() else { return };
        for _ in 0..500 {
            let mut strays = descendants();
            strays.retain(|process| {
                process.parent == std::process::id()
                    && !spared.contains(&process.session)
                    && !leaders.contains(&process.session)
            });
            if strays.is_empty() {
                return;
            }
            for pid in strays.iter().filter_map(|stray| as_pid(stray.id)) {
                let _ = process::kill_process(pid, Signal::KILL);
                let _ = process::waitpid(Some(pid), WaitOptions::NOHANG);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

#[cfg(target_os = "linux")]
pub(super) use system::numbered_entries;

#[cfg(unix)]
fn end_group(leader: u32) {
    if let Some(group) = as_pid(leader) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}

/// Windows ends a console's processes when the console closes.
#[cfg(not(unix))]
fn end_group(_leader: u32) {}

/// Other systems do not list a session's processes.
#[cfg(not(target_os = "linux"))]
mod system {
    pub(super) fn adopt_orphans() {}

    pub(super) fn members(_leader: u32) -> Vec<u32> {
        Vec::new()
    }

    pub(super) fn processor_time(_id: u32) -> std::time::Duration {
        std::time::Duration::ZERO
    }

    pub(super) fn memory(_id: u32) -> u64 {
        0
    }

    pub(super) fn end_strays(_leaders: &[u32]) {}
}
