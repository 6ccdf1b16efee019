//! The benchmark's handle on a client process.
//!
//! Each client has its own process, to keep 30,000 sockets within the open-file limit.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::order::Order;
use crate::process::{Process, pinned};
use crate::target::Target;

/// A client whose connections stay open until it is dropped.
pub(crate) struct Client(Process);

impl Client {
    pub(crate) fn start(target: &Target, connections: usize) -> Result<Self> {
        let mut command = pinned(target.client_cores, std::env::current_exe()?);
        let (dialect, address) = (target.dialect, target.address);
        command.args(format!("as-client {dialect} {address} {connections}").split(' '));
        let mut process = Process::spawn(command)?;
        process.read_after("ready")?;
        Ok(Self(process))
    }

    /// How many requests or visits the order took, and their p99.
    pub(crate) fn run(&mut self, order: Order) -> Result<(u64, Duration)> {
        writeln!(self.0.child.stdin.as_mut().context("no input")?, "{order}")?;
        let answer = self.0.read_after("done ")?;
        let (count, p99) = answer.split_once(' ').context("a bad answer")?;
        Ok((count.parse()?, Duration::from_micros(p99.parse()?)))
    }
}
