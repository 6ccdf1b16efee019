//! A server process and a client for it. Time-outs here only turn a hang into a failure.

mod bot;
mod chromium;
mod class;
#[cfg(all(unix, feature = "classroom"))]
pub(crate) mod costly_lists;
#[cfg(all(unix, feature = "classroom"))]
pub(crate) mod crowd;
#[cfg(unix)]
mod daemon;
mod json_client;
mod proxy;
mod web;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub(crate) use bot::Bot;
pub(crate) use chromium::Chromium;
pub(crate) use class::Class;
#[cfg(unix)]
pub(crate) use daemon::{Daemon, free_address};
pub(crate) use json_client::{JsonClient, SWITCH_TO_JSON};
pub(crate) use proxy::Proxy;

pub(crate) const START: &str = "How many sticks do you want to start with (0 to quit): ";
pub(crate) const REMOVE: &str = "How many sticks do you wish to remove: ";
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

/// Keeps every test on loopback and free ports, and out of the real data folder.
const TEST_SETTINGS: [(&str, &str); 3] = [
    ("LASTSTICK_LISTEN", "127.0.0.1:0"),
    (
        "LASTSTICK_WEB_LISTEN",
        if cfg!(feature = "classroom") {
            "127.0.0.1:0"
        } else {
            "off"
        },
    ),
    ("LASTSTICK_DATA", "none"),
];

/// The binary under test, or an installed copy that `BINARY_UNDER_TEST` names.
pub(crate) fn binary() -> String {
    std::env::var("BINARY_UNDER_TEST").unwrap_or_else(|_| env!("CARGO_BIN_EXE_laststick").into())
}

/// A command that none of the developer's own settings reach.
pub(crate) fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("LASTSTICK_")) {
        command.env_remove(name);
    }
    command.env_remove("RUST_LOG").envs(TEST_SETTINGS);
    command
}

pub(crate) fn laststick(args: &[&str]) -> Command {
    let mut command = isolated(&binary());
    command.args(args);
    command
}

/// Runs a command that must fail, and returns its exit status and what it said.
pub(crate) fn failure(command: &mut Command) -> (i32, String) {
    let Output { status, stderr, .. } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8(stderr).unwrap())
}

/// Repeats `check` until it gives something.
#[track_caller]
pub(crate) fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A running server, killed on drop.
pub(crate) struct Server {
    process: Child,
    folder: TempDir,
    pub(crate) address: SocketAddr,
    /// What it printed as it started.
    pub(crate) directions: String,
}

impl Server {
    pub(crate) fn start(args: &[&str]) -> Self {
        Self::spawn(laststick(args))
    }

    /// A server that the system stops once it has used 1 GiB of memory or 60 s of CPU time.
    #[cfg(unix)]
    pub(crate) fn capped(args: &[&str]) -> Self {
        let mut shell = isolated("sh");
        let script = "ulimit -d 1048576 && ulimit -t 60 && exec \"$0\" \"$@\"";
        shell.args(["-c", script, &binary()]).args(args);
        Self::spawn(shell)
    }

    pub(crate) fn with_config(toml: &str) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, toml).unwrap();
        Self::start(&["--config", file.path().to_str().unwrap()])
    }

    pub(crate) fn spawn(mut command: Command) -> Self {
        let folder = TempDir::new().unwrap();
        let log = File::create(folder.path().join("log")).unwrap();
        command
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(log);
        let mut server = Self {
            process: command.spawn().unwrap(),
            folder,
            address: ([0, 0, 0, 0], 0).into(),
            directions: String::new(),
        };
        let mut stdout = BufReader::new(server.process.stdout.take().unwrap());
        while !server.directions.contains("Ctrl-C") {
            let read = stdout.read_line(&mut server.directions).unwrap();
            assert!(read > 0, "the server did not start: {}", server.log());
        }
        server.address = server.printed_after("listening on ").parse().unwrap();
        server
    }

    /// The word that follows `label` in the directions.
    pub(crate) fn printed_after(&self, label: &str) -> &str {
        let (_, rest) = self.directions.split_once(label).unwrap();
        rest.split_whitespace().next().unwrap()
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// A client that has read the greeting.
    pub(crate) fn player(&self) -> Client {
        let mut client = Client::connect(self.address);
        client.read_through(START);
        client
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        signal(&self.process, name);
    }

    #[cfg_attr(not(unix), allow(dead_code))]
    pub(crate) fn wait(&mut self) -> ExitStatus {
        eventually(|| self.process.try_wait().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[cfg(unix)]
pub(crate) fn signal(process: &Child, name: &str) {
    let script = format!("kill -{name} {}", process.id());
    assert!(
        Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    );
}

pub(crate) struct Client(BufReader<TcpStream>);

impl Client {
    pub(crate) fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub(crate) fn stream(&self) -> &TcpStream {
        self.0.get_ref()
    }

    pub(crate) fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    /// Sends a line and reads up to the next prompt.
    #[track_caller]
    pub(crate) fn ask(&mut self, line: &str) -> String {
        self.send(format!("{line}\n"));
        self.read_prompt()
    }

    #[track_caller]
    pub(crate) fn read_prompt(&mut self) -> String {
        let mut text = self.read_through(": ");
        // A reply is one write, so ": " with more behind it is not yet the prompt.
        while !self.0.buffer().is_empty() {
            text += &self.read_through(": ");
        }
        text
    }

    #[track_caller]
    pub(crate) fn read_through(&mut self, end: &str) -> String {
        let mut bytes = Vec::new();
        while !bytes.ends_with(end.as_bytes()) {
            let read = self
                .0
                .read_until(*end.as_bytes().last().unwrap(), &mut bytes);
            let so_far = String::from_utf8_lossy(&bytes);
            assert!(
                matches!(read, Ok(1..)),
                "{read:?} waiting for {end:?} after {so_far:?}"
            );
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub(crate) fn read_bytes_to_end(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes).unwrap();
        bytes
    }

    pub(crate) fn read_to_end(&mut self) -> String {
        String::from_utf8(self.read_bytes_to_end()).unwrap()
    }
}

pub(crate) fn tally(own: (u64, u64), all: (u64, u64), online: usize) -> String {
    format!(
        "You won {} games and lost {} games.\r\nAll players: {} won, {} lost, {online} online.\r\n",
        own.0, own.1, all.0, all.1,
    )
}
