//! Real clients in a pseudo-terminal. Each fails if its program is missing.

use rexpect::session::PtySession;

use crate::support::{PATIENCE, REMOVE, START, Server};

const TELNET: &str = "inetutils-telnet 127.0.0.1";
const NETCAT: &str = "nc.openbsd 127.0.0.1";
const PLINK: &str = "plink -telnet 127.0.0.1 -P";

/// Wins a game from 7, correcting a slip on the way.
fn win_a_game(client: &str, server: &Server) -> PtySession {
    // A shell has its background jobs ignore Ctrl-C, and the client would inherit that.
    let port = server.address.port();
    let command = format!("env --default-signal=INT {client} {port}");
    let mut terminal = rexpect::spawn(&command, Some(PATIENCE.as_millis() as u64)).unwrap();
    for (prompt, keys) in [(START, "8\x7f7"), (REMOVE, "2"), (REMOVE, "\x1b[A3")] {
        terminal.exp_string(prompt).unwrap();
        terminal.send_line(keys).unwrap();
    }
    terminal.exp_string("You win!!").unwrap();
    terminal.exp_string(START).unwrap();
    terminal
}

fn expect_tally(mut terminal: PtySession) {
    terminal
        .exp_string("You won 1 games and lost 0 games.")
        .unwrap();
    terminal.exp_string("1 online.").unwrap();
}

fn plays_and_quits(client: &str) {
    let server = Server::start(&[]);
    let mut terminal = win_a_game(client, &server);
    terminal.send_line("0").unwrap();
    expect_tally(terminal);
}

/// These clients die of Ctrl-C themselves. The server must notice, and keep the result.
fn dies_of_ctrl_c(client: &str) {
    let server = Server::start(&[]);
    let mut terminal = win_a_game(client, &server);
    terminal.send_control('c').unwrap();
    terminal.exp_eof().unwrap();
    let mut other = server.player();
    crate::support::eventually(|| {
        other
            .ask("score")
            .contains("1 won, 0 lost, 1 online")
            .then_some(())
    });
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn telnet() {
    plays_and_quits(TELNET);
    for key in ['c', 'd'] {
        let server = Server::start(&[]);
        let mut terminal = win_a_game(TELNET, &server);
        terminal.send_control(key).unwrap();
        expect_tally(terminal);
    }
}

#[test]
#[ignore = "needs netcat-openbsd"]
fn netcat() {
    plays_and_quits(NETCAT);
    dies_of_ctrl_c(NETCAT);
}

#[test]
#[ignore = "needs putty-tools"]
fn plink() {
    plays_and_quits(PLINK);
    dies_of_ctrl_c(PLINK);
}
