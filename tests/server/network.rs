//! Matches over a network that drops without a word, on TCP and on the WebSocket.
//!
//! Each test waits for what the server says, so a slow machine makes it longer and not wrong.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use tungstenite::Message;

use crate::support::{JsonClient, PATIENCE, Proxy, SWITCH_TO_JSON, Server};

#[derive(Clone, Copy)]
enum Way {
    Tcp,
    WebSocket,
}

/// Only Linux tells the server, or lets the proxy pretend, that a TCP connection is silent.
const WAYS: &[Way] = if cfg!(target_os = "linux") {
    &[Way::Tcp, Way::WebSocket]
} else {
    &[Way::WebSocket]
};

/// A client that never stops reading, and so answers pings as a browser does.
struct Pupil {
    network: Proxy,
    lines: Sender<String>,
    events: Receiver<Value>,
}

impl Pupil {
    fn connect(server: &Server, way: Way) -> Self {
        let network = Proxy::to(match way {
            Way::Tcp => server.address,
            Way::WebSocket => server.web_address(),
        });
        let stream = TcpStream::connect(network.address).unwrap();
        let (lines, to_send) = channel();
        let (heard, events) = channel();
        thread::spawn(move || match way {
            Way::Tcp => speak_tcp(stream, to_send, &heard),
            Way::WebSocket => speak_websocket(stream, &to_send, &heard),
        });
        Self {
            network,
            lines,
            events,
        }
    }

    /// Returns the pupil and their code.
    fn join(server: &Server, way: Way, name: &str) -> (Self, String) {
        let pupil = Self::connect(server, way);
        pupil.say(&format!("join {name}"));
        let code = pupil.hear("joined")["code"].as_str().unwrap().to_owned();
        (pupil, code)
    }

    fn say(&self, line: &str) {
        self.lines.send(line.to_owned()).unwrap();
    }

    /// Waits for an event, a topic or a prompt by its name. No game may end on the way.
    #[track_caller]
    fn hear(&self, name: &str) -> Value {
        loop {
            let event = self
                .events
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {name} came"));
            if ["event", "topic", "for"]
                .iter()
                .any(|key| event[key] == name)
            {
                return event;
            }
            assert!(
                event["event"] != "over" && event["topic"] != "void",
                "{event} came before {name}"
            );
        }
    }
}

fn speak_tcp(stream: TcpStream, to_send: Receiver<String>, heard: &Sender<Value>) {
    let mut writer = stream.try_clone().unwrap();
    thread::spawn(move || {
        [SWITCH_TO_JSON.to_owned()]
            .into_iter()
            .chain(to_send)
            .try_for_each(|line| writer.write_all(format!("{line}\n").as_bytes()))
    });
    let mut json = JsonClient::before_greeting();
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    lines
        .filter_map(|line| json.decode(&line).ok()?)
        .for_each(|event| drop(heard.send(event)));
}

fn speak_websocket(stream: TcpStream, to_send: &Receiver<String>, heard: &Sender<Value>) {
    let url = format!("ws://{}/ws", stream.peer_addr().unwrap());
    let (mut socket, _) = tungstenite::client(url, stream).unwrap();
    socket
        .get_ref()
        .set_read_timeout(Some(Duration::from_millis(20)))
        .unwrap();
    loop {
        to_send
            .try_iter()
            .for_each(|line| drop(socket.send(Message::text(line))));
        match socket.read() {
            Ok(Message::Text(text)) => drop(heard.send(text.parse().unwrap())),
            Ok(_) => {}
            Err(tungstenite::Error::Io(error))
                if matches!(
                    error.kind(),
                    std::io::ErrorKind::WouldBlock | std::io::ErrorKind::TimedOut
                ) => {}
            Err(_) => return,
        }
    }
}

/// Runs a test for each way in, side by side, on servers with this move clock and grace time.
fn each_way(clock: &str, grace: &str, test: impl Fn(&Server, Way) + Sync) {
    let config = format!("class.move_clock = '{clock}'\nclass.rejoin_grace = '{grace}'");
    thread::scope(|scope| {
        for &way in WAYS {
            let (config, test) = (&config, &test);
            scope.spawn(move || test(&Server::with_config(config), way));
        }
    });
}

/// Ann and Bob with their codes, in a match in which Ann has just been asked for the first move.
fn start_match(server: &Server, way: Way) -> [(Pupil, String); 2] {
    let [ann, bob] = ["Ann", "Bob"].map(|name| Pupil::join(server, way, name));
    ann.0.say("match");
    ann.0.hear("wait");
    bob.0.say("match");
    ann.0.hear("first");
    ann.0.say("yes");
    ann.0.hear("move");
    bob.0.hear("chosen");
    // This shows the server that Bob has seen the match too.
    bob.0.say("score");
    bob.0.hear("score");
    [ann, bob]
}

#[test]
fn a_drop_that_outlasts_the_clock_costs_no_time_on_it() {
    each_way("2s", "1m", |server, way| {
        let [(ann, _), (bob, _)] = start_match(server, way);
        ann.network.cut();
        bob.hear("away");
        ann.network.mend();
        assert_eq!(ann.hear("clock_resumed")["seconds"], 2);
        ann.say("1");
        bob.hear("back");
        bob.hear("moved");
    });
}

#[test]
fn a_drop_that_ends_in_a_new_connection_costs_no_time_either() {
    each_way("30s", "1m", |server, way| {
        let [(ann, code), (bob, _)] = start_match(server, way);
        ann.network.cut();
        bob.hear("away");
        ann.network.reset();
        let ann = Pupil::connect(server, way);
        ann.say(&format!("rejoin {code}"));
        // Noticing the drop took 3 seconds, all of which have been given back.
        assert!(ann.hear("move")["clock_ms"].as_u64().unwrap() > 27_500);
    });
}

#[test]
fn a_live_player_who_stalls_loses_on_time_even_on_a_slow_network() {
    each_way("2s", "1m", |server, way| {
        let [(ann, _), (bob, _)] = start_match(server, way);
        ann.network.delay(Duration::from_millis(150));
        assert_eq!(bob.hear("over")["reason"], "out_of_time");
    });
}

#[test]
fn one_who_stays_away_loses_and_hears_so_on_coming_back() {
    each_way("2s", "5s", |server, way| {
        let [(ann, code), (bob, _)] = start_match(server, way);
        ann.network.cut();
        assert_eq!(bob.hear("over")["reason"], "absent");
        let again = Pupil::connect(server, way);
        again.say(&format!("rejoin {code}"));
        assert_eq!(again.hear("over")["result"], "lost");
    });
}

#[test]
fn when_both_are_cut_off_the_match_counts_for_nobody() {
    each_way("2s", "6s", |server, way| {
        let pupils = start_match(server, way);
        pupils.iter().for_each(|(pupil, _)| pupil.network.cut());
        crate::support::eventually(|| (server.board()["matches_in_progress"] == 0).then_some(()));
        for (_, code) in &pupils {
            let again = Pupil::connect(server, way);
            again.say(&format!("rejoin {code}"));
            assert_eq!(again.hear("void")["reason"], "both_away");
        }
        assert_eq!([&server.board()["won"], &server.board()["lost"]], [0, 0]);
    });
}

#[test]
fn a_match_that_a_queued_pupil_never_saw_counts_for_nobody() {
    each_way("2s", "5s", |server, way| {
        let [(ann, _), (bob, _)] = ["Ann", "Bob"].map(|name| Pupil::join(server, way, name));
        ann.say("match");
        ann.hear("wait");
        ann.network.cut();
        // Systems time packets in steps of some milliseconds, so the two must not coincide.
        thread::sleep(Duration::from_millis(200));
        bob.say("match");
        assert_eq!(bob.hear("void")["reason"], "never_seen");
    });
}
