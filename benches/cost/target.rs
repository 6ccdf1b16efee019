//! The servers under test.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::dialect::Dialect;
use crate::process::{BOTH_CORES, CLIENT_CORE, Process, SERVER_CORE, is_installed, pinned};

pub(crate) const HOST_KEY: &str = "a-key-for-the-benchmark-only";

/// A running server on free loopback ports, in a temporary folder.
pub(crate) struct Target {
    pub(crate) name: &'static str,
    pub(crate) dialect: Dialect,
    pub(crate) address: SocketAddr,
    pub(crate) web: Option<SocketAddr>,
    pub(crate) process: Process,
    /// Where its client is to run.
    pub(crate) client_cores: &'static str,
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
        Self::laststick_on(SERVER_CORE, data)
    }

    /// laststick with a worker for each of two cores, and the bare loop. Their clients share both.
    pub(crate) fn unpinned() -> Result<Vec<Self>> {
        let mut targets = vec![
            Self::laststick_on(BOTH_CORES, Path::new("bench.db"))?,
            Self::bare_loop_on(BOTH_CORES)?,
        ];
        for target in &mut targets {
            target.client_cores = BOTH_CORES;
        }
        Ok(targets)
    }

    /// laststick, for a client that plays over the WebSocket.
    pub(crate) fn websocket() -> Result<Self> {
        let mut target = Self::laststick()?;
        target.dialect = Dialect::WebSocket;
        target.address = target.web.context("there is no web port")?;
        Ok(target)
    }

    fn laststick_on(cores: &str, data: &Path) -> Result<Self> {
        let mut command = pinned(cores, env!("CARGO_BIN_EXE_laststick"));
        command.args(["--listen", "127.0.0.1:0", "--web-listen", "127.0.0.1:0"]);
        command.args(["--host-key", HOST_KEY, "--data"]).arg(data);
        command.env("RUST_LOG", "info").stderr(Stdio::null());
        let mut target = Self::start("laststick", command, None)?;
        target.web = Some(target.process.read_after("web on ")?.parse()?);
        Ok(target)
    }

    pub(crate) fn bare_loop() -> Result<Self> {
        Self::bare_loop_on(SERVER_CORE)
    }

    fn bare_loop_on(cores: &str) -> Result<Self> {
        let mut command = pinned(cores, std::env::current_exe()?);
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
            client_cores: CLIENT_CORE,
            _folder: folder,
        })
    }
}
