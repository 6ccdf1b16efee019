//! The servers under test.

use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::dialect::Dialect;
use crate::process::{BOTH_CORES, CLIENT_CORE, Process, SERVER_CORE, is_installed, pinned};

pub(crate) const HOST_KEY: &str = "a-key-for-the-benchmark-only";

/// The binary to measure: Cargo's, unless `BINARY_UNDER_TEST` names another.
pub(crate) fn binary_under_test() -> Result<PathBuf> {
    let named = binary_named_by("BINARY_UNDER_TEST")?;
    Ok(named.unwrap_or_else(|| env!("CARGO_BIN_EXE_laststick").into()))
}

/// The path in an environment variable, made absolute because each server runs in its own folder.
fn binary_named_by(variable: &str) -> Result<Option<PathBuf>> {
    let Some(path) = std::env::var_os(variable).map(PathBuf::from) else {
        return Ok(None);
    };
    ensure!(
        path.is_file(),
        "{variable} is {path:?}, which is not a file"
    );
    Ok(Some(std::path::absolute(path)?))
}

/// A running server on free loopback ports, in a temporary folder.
pub(crate) struct Target {
    pub(crate) name: &'static str,
    pub(crate) dialect: Dialect,
    pub(crate) address: SocketAddr,
    pub(crate) web: Option<SocketAddr>,
    pub(crate) process: Process,
    /// The cores that the server is pinned to.
    cores: &'static str,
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

    /// The laststick that `BASELINE` names, if any, on the same cores as this server.
    pub(crate) fn baseline(&self) -> Result<Option<Self>> {
        let Some(binary) = binary_named_by("BASELINE")? else {
            return Ok(None);
        };
        let mut baseline = Self::binary_on(&binary, self.cores, Path::new("bench.db"))?;
        baseline.name = "baseline";
        baseline.client_cores = self.client_cores;
        Ok(Some(baseline))
    }

    /// laststick, for a client that plays over the WebSocket.
    pub(crate) fn websocket() -> Result<Self> {
        let mut target = Self::laststick()?;
        target.dialect = Dialect::WebSocket;
        target.address = target.web.context("there is no web port")?;
        Ok(target)
    }

    fn laststick_on(cores: &'static str, data: &Path) -> Result<Self> {
        Self::binary_on(&binary_under_test()?, cores, data)
    }

    fn binary_on(binary: &Path, cores: &'static str, data: &Path) -> Result<Self> {
        let mut command = pinned(cores, binary);
        command.args(["--listen", "127.0.0.1:0", "--web-listen", "127.0.0.1:0"]);
        command.args(["--host-key", HOST_KEY, "--data"]).arg(data);
        command.env("RUST_LOG", "info").stderr(Stdio::null());
        let mut target = Self::start("laststick", cores, command, None)?;
        target.web = Some(target.process.read_after("web on ")?.parse()?);
        Ok(target)
    }

    pub(crate) fn bare_loop() -> Result<Self> {
        Self::bare_loop_on(SERVER_CORE)
    }

    fn bare_loop_on(cores: &'static str) -> Result<Self> {
        let mut command = pinned(cores, std::env::current_exe()?);
        command.arg("as-bare-loop");
        Self::start("bare loop", cores, command, None)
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
        Self::start("Redis", SERVER_CORE, command, Some(address))
    }

    fn start(
        name: &'static str,
        cores: &'static str,
        mut command: Command,
        redis: Option<SocketAddr>,
    ) -> Result<Self> {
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
            cores,
            client_cores: CLIENT_CORE,
            _folder: folder,
        })
    }
}
