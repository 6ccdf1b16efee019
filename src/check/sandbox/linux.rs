//! Confining this process and all that it starts: Landlock for files, and seccomp for sockets.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::Context;
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};

use super::Confinement;

/// Linux 6.2. Before it, a file that could not be written could still be emptied.
const OLDEST: ABI = ABI::V3;

/// Linux 6.12, which also keeps signals inside a run.
const NEWEST: ABI = ABI::V6;

const LARGEST_FILE: u64 = 64 << 20;

/// A program's terminal is open already, but some open it again by these names.
const DEVICES: [&str; 6] = [
    "/dev/null",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/dev/tty",
    "/proc/self/fd/0",
];

pub(crate) fn can_confine() -> bool {
    ruleset().is_ok() && architecture().is_ok()
}

impl Confinement {
    /// Becomes the program, and so returns only if that fails.
    pub(crate) fn enter(self) -> anyhow::Error {
        let Err(error) = self.try_enter();
        error
    }

    fn try_enter(self) -> anyhow::Result<Infallible> {
        for (resource, limit) in [(Resource::Fsize, LARGEST_FILE), (Resource::Core, 0)] {
            // This fails only where the limit is lower already.
            let _ = setrlimit(
                resource,
                Rlimit {
                    current: Some(limit),
                    maximum: Some(limit),
                },
            );
        }
        ruleset()?
            .add_rules(path_beneath_rules(&self.read, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules(
                DEVICES.into_iter().chain(["."]),
                AccessFs::from_all(NEWEST),
            ))?
            .restrict_self()?;
        // In a container the teacher is often root.
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets {
                effective: none,
                permitted: none,
                inheritable: none,
            },
        )?;
        forbid_sockets()?;
        let error = Command::new(&self.command[0])
            .args(&self.command[1..])
            .exec();
        Err(error).context("it is not a program that may be run")
    }
}

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(OLDEST))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()
}

/// Landlock stops only TCP. Through a local socket, a program could have the desktop or Docker run
/// anything for it, and io_uring can make sockets too.
fn forbid_sockets() -> anyhow::Result<()> {
    let calls =
        BTreeMap::from([libc::SYS_socket, libc::SYS_io_uring_setup].map(|call| (call, Vec::new())));
    let refusal = SeccompAction::Errno(libc::EACCES.cast_unsigned());
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, architecture()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

fn architecture() -> anyhow::Result<TargetArch> {
    Ok(std::env::consts::ARCH.try_into()?)
}
