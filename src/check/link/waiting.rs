//! Asks the system whether a program is blocked reading its terminal.

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    /// It has used up what was typed, and waits for more.
    Reading,
    /// It is computing, or waits for its turn on a busy machine.
    Running,
    /// It is asleep, and not for input.
    Sleeping,
    /// The system does not say, so only silence can tell.
    Unknown,
}

#[cfg(target_os = "linux")]
pub(super) use linux::Watch;

#[cfg(not(target_os = "linux"))]
pub(super) struct Watch;

#[cfg(not(target_os = "linux"))]
impl Watch {
    pub(super) fn new(_terminal: &dyn portable_pty::MasterPty) -> Self {
        Self
    }

    pub(super) fn look(&mut self, _processes: &[u32]) -> Activity {
        Activity::Unknown
    }

    pub(super) fn settle(&mut self, _processes: &[u32]) {}
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::{Path, PathBuf};

    use super::Activity;
    use crate::check::link::processes::numbered_entries;

    /// The numbers of the system calls in which a thread can wait for input.
    struct Calls {
        read: &'static [u64],
        select: &'static [u64],
        poll: &'static [u64],
        epoll: &'static [u64],
    }

    const CALLS: Option<Calls> = if cfg!(target_arch = "x86_64") {
        Some(Calls {
            read: &[0, 19],
            select: &[23, 270],
            poll: &[7, 271],
            epoll: &[232, 281, 441],
        })
    } else if cfg!(any(target_arch = "aarch64", target_arch = "riscv64")) {
        Some(Calls {
            read: &[63, 65],
            select: &[72],
            poll: &[73],
            epoll: &[22, 441],
        })
    } else {
        None
    };

    pub(in crate::check::link) struct Watch {
        terminal: Option<PathBuf>,
        /// The thread that last waited, and how often it had gone to sleep by then. Until that
        /// count moves, it has not yet been woken by the line that was typed.
        last_wait: Option<(u32, u64)>,
    }

    impl Watch {
        pub(in crate::check::link) fn new(terminal: &dyn portable_pty::MasterPty) -> Self {
            Self {
                terminal: terminal.tty_name(),
                last_wait: None,
            }
        }

        /// Reports `Reading` once for each new wait of a thread of `processes`.
        pub(in crate::check::link) fn look(&mut self, processes: &[u32]) -> Activity {
            let mut reader = None;
            let mut running = Vec::new();
            let mut is_unclear = processes.is_empty();
            for &process in processes {
                for thread in numbered_entries(&format!("/proc/{process}/task")) {
                    let folder = format!("/proc/{process}/task/{thread}");
                    let sleeps = match state(&folder) {
                        Some(('S', sleeps)) => sleeps,
                        Some(('R' | 'D', _)) => {
                            running.push(process);
                            continue;
                        }
                        _ => continue,
                    };
                    match self.activity(&folder) {
                        // The second look shows that the call belongs to the same sleep.
                        Activity::Reading if state(&folder) == Some(('S', sleeps)) => {
                            reader = Some((process, (thread, sleeps)));
                        }
                        Activity::Unknown => is_unclear = true,
                        _ => {}
                    }
                }
            }
            match reader {
                Some((_, wait)) if self.last_wait == Some(wait) => Activity::Sleeping,
                // Another process, such as `tee`, may still be passing the output on.
                Some((process, _)) if running.iter().any(|&other| other != process) => {
                    Activity::Unknown
                }
                Some((_, wait)) => {
                    self.last_wait = Some(wait);
                    Activity::Reading
                }
                None if !running.is_empty() => Activity::Running,
                None if is_unclear => Activity::Unknown,
                None => Activity::Sleeping,
            }
        }

        /// Records the wait that silence revealed, so that it is not taken for a new one.
        pub(in crate::check::link) fn settle(&mut self, processes: &[u32]) {
            for &process in processes {
                self.look(&[process]);
            }
        }

        /// What the sleeping thread whose folder this is waits for.
        fn activity(&self, folder: &str) -> Activity {
            let (Some(calls), Ok(line)) = (CALLS, fs::read_to_string(format!("{folder}/syscall")))
            else {
                // A thread that has just gone says nothing about the others.
                let is_there = Path::new(folder).exists();
                return if is_there {
                    Activity::Unknown
                } else {
                    Activity::Sleeping
                };
            };
            let mut fields = line.split_whitespace();
            let call = fields.next().and_then(|call| call.parse().ok());
            let mut arguments =
                fields.map(|field| u64::from_str_radix(field.trim_start_matches("0x"), 16));
            let (Some(call), Some(Ok(first)), Some(Ok(second))) =
                (call, arguments.next(), arguments.next())
            else {
                return Activity::Sleeping;
            };
            let is_select = calls.select.contains(&call);
            if calls.read.contains(&call) && self.is_terminal(folder, first)
                || is_select && first == 1 && self.is_terminal(folder, 0)
            {
                Activity::Reading
            } else if is_select && first > 0
                || calls.poll.contains(&call) && second > 0
                || calls.epoll.contains(&call) && self.watches_terminal(folder, first)
            {
                // An event loop may be waiting for a timer as well.
                Activity::Unknown
            } else {
                Activity::Sleeping
            }
        }

        fn is_terminal(&self, folder: &str, descriptor: u64) -> bool {
            fs::read_link(format!("{folder}/fd/{descriptor}")).is_ok_and(|file| {
                self.terminal.as_ref() == Some(&file) || file == Path::new("/dev/tty")
            })
        }

        fn watches_terminal(&self, folder: &str, epoll: u64) -> bool {
            let list = fs::read_to_string(format!("{folder}/fdinfo/{epoll}")).unwrap_or_default();
            list.lines()
                .filter_map(|line| {
                    line.strip_prefix("tfd:")?
                        .split_whitespace()
                        .next()?
                        .parse()
                        .ok()
                })
                .any(|descriptor| self.is_terminal(folder, descriptor))
        }
    }

    /// A thread's state, and how often it has gone to sleep.
    fn state(folder: &str) -> Option<(char, u64)> {
        let status = fs::read(format!("{folder}/status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let field = |name| {
            status
                .lines()
                .find_map(|line| line.strip_prefix(name))
                .map(str::trim)
        };
        let sleeps = field("voluntary_ctxt_switches:").and_then(|count| count.parse().ok());
        Some((field("State:")?.chars().next()?, sleeps.unwrap_or(0)))
    }
}
