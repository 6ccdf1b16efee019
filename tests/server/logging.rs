//! The server's output: what is in it, and that a reader who stops reading holds nothing up.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};

use crate::support::{Client, PATIENCE, START, Server, eventually, laststick, signal};

/// A process whose standard output and standard error are full and never read. Killed on drop.
struct Unread {
    process: Child,
    _reader: UnixStream,
}

impl Unread {
    fn spawn(command: &mut Command) -> Self {
        // A socket pair blocks as a pipe does, and can be filled without knowing its size.
        let (mut writer, reader) = UnixStream::pair().unwrap();
        writer.set_nonblocking(true).unwrap();
        while writer.write(b"x").is_ok() {}
        writer.set_nonblocking(false).unwrap();
        let output = OwnedFd::from(writer);
        command.stdout(output.try_clone().unwrap()).stderr(output);
        Self {
            process: command.spawn().unwrap(),
            _reader: reader,
        }
    }

    fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.process.try_wait().unwrap()).code()
    }
}

impl Drop for Unread {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn play_and_shutdown_go_on_when_nobody_reads_the_output() {
    let address = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let mut command = laststick(&["--listen", &address.to_string()]);
    let mut server = Unread::spawn(command.env("RUST_LOG", "laststick=debug"));
    eventually(|| TcpStream::connect(address).ok());
    // Each connection logs two lines, so these overflow the log's queue.
    for _ in 0..2500 {
        let mut client = Client::connect(address);
        client.send("quit\n");
        assert!(client.read_to_end().contains(START));
    }
    signal(&server.process, "TERM");
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
fn a_failure_exits_when_nobody_reads_its_message() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let mut server = Unread::spawn(&mut laststick(&["--listen", &address]));
    assert_eq!(server.exit_code(), Some(1));
}

#[test]
fn the_last_lines_are_written_before_the_exit() {
    let mut command = laststick(&[]);
    command.env("RUST_LOG", "laststick=debug");
    let mut server = Server::spawn(command);
    let players: Vec<_> = (0..50).map(|_| server.player()).collect();
    server.signal("TERM");
    for mut player in players {
        player.read_to_end();
    }
    assert!(server.wait().success());
    assert!(server.log().contains("shutting down"));
    assert_eq!(server.log().matches("farewell=Shutdown").count(), 50);
}

#[test]
#[cfg(feature = "classroom")]
fn nothing_that_a_browser_sends_is_logged_at_any_level() {
    let mut command = laststick(&[]);
    command.env("RUST_LOG", "trace");
    let server = Server::spawn(command);
    let mut socket = server.socket();
    socket.ask("secret");
    socket.ask("quit");
    let log = eventually(|| Some(server.log()).filter(|log| log.contains("farewell=Quit")));
    assert!(!log.contains("secret"), "{log}");
}

#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut command = laststick(&[]);
        command.env("NO_COLOR", no_color);
        let patience = Some(PATIENCE.as_millis() as u64);
        let mut terminal = rexpect::session::spawn_command(command, patience).unwrap();
        let shown = terminal.exp_string("max_connections").unwrap();
        assert_eq!(shown.contains('\x1b'), is_coloured, "{shown}");
    }
}
