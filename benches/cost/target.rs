//! The servers under test.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
use tempfile::TempDir;

use crate::dialect::Dialect;
use crate::process::{Process, SERVER_CORE, is_installed, pinned};

pub(crate) const HOST_KEY: &str = "a-key-for-the-benchmark-only";

/// A running server on free loopback ports, in a temporary folder.
pub(crate) struct Target {
    pub(crate) name: &'static str,
    pub(crate) dialect: Dialect,
    pub(crate) address: SocketAddr,
    pub(crate) web: Option<SocketAddr>,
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

    /// It has the default settings and a new data file.
    pub(crate) fn laststick() -> Result<Self> {
        Self::laststick_with(Path::new("bench.db"))
    }

    pub(crate) fn laststick_with(data: &Path) -> Result<Self> {
        let mut command = pinned(SERVER_CORE, env!("CARGO_BIN_EXE_laststick"));
        command.args(["--listen", "127.0.0.1:0", "--web-listen", "127.0.0.1:0"]);
        command.args(["--host-key", HOST_KEY, "--data"]).arg(data);
        command.env("RUST_LOG", "info").stderr(Stdio::null());
        let mut target = Self::start("laststick", command, None)?;
        target.web = Some(target.process.read_after("web on ")?.parse()?);
        Ok(target)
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
            None => (Dialect::Text, process.read_after("listening on ")?.parse()?),
        };
        Ok(Self {
            name,
            dialect,
            address,
            web: None,
            process,
            _folder: folder,
        })
    }
}
