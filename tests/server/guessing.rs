//! The limit on guessing, over real sockets. Its timing is tested beside the code, on paused time.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use tungstenite::Message;

use crate::support::{Client, PATIENCE, Server, eventually};

const WARNING: &str = "too many codes or keys";
const WRONG_CLASS: &str = "GET /c/AAAAAA/ HTTP/1.1\r\n\r\n";
const WRONG_KEY: &str = "GET /api/host/lesson HTTP/1.1\r\nAuthorization: Bearer wrong\r\n\r\n";

fn send_and_hang_up(address: SocketAddr, text: &str) {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
}

#[test]
fn the_burst_is_free_and_only_then_does_the_log_warn() {
    let server = Server::start(&[]);
    let mut guesser = Client::connect(server.web_address());
    let mut guess = || {
        guesser.send(WRONG_CLASS);
        assert!(guesser.read_through("board.\n").contains(" 404 "));
    };
    let start = Instant::now();
    (0..200).for_each(|_| guess());
    assert!(!server.log().contains(WARNING));
    let mut tries = 200;
    while !server.log().contains(WARNING) {
        assert!(start.elapsed() < PATIENCE);
        guess();
        tries += 1;
    }
    // A slow machine only makes this more true.
    assert!(tries <= 201 + start.elapsed().as_millis() / 50);
}

#[test]
fn a_class_signs_in_beside_a_script_that_waits_for_no_answer() {
    let server = Server::start(&[]);
    let class = server.make_class("7B");
    let codes = Vec::from_iter((0..30).map(|n| class.bot().join(&format!("Pupil {n}"))));
    let (is_done, start) = (AtomicBool::new(false), Instant::now());
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) && start.elapsed() < PATIENCE {
                send_and_hang_up(server.web_address(), WRONG_CLASS);
                send_and_hang_up(server.web_address(), WRONG_KEY);
                server.player().send("rejoin AAAA-AAAA\n");
                let guess = Message::text("class AAAAAA");
                server.socket().0.send(guess).unwrap();
                thread::sleep(Duration::from_millis(2));
            }
        });
        eventually(|| server.log().contains(WARNING).then_some(()));
        let pupils = Vec::from_iter(codes.iter().map(|code| {
            let (server, class) = (&server, &class);
            scope.spawn(move || {
                server.get(&format!("/c/{}/", class.code));
                let mut socket = server.socket_at(&format!("/c/{}/ws", class.code));
                let events = socket.ask(&format!("rejoin {code}"));
                assert!(
                    events.iter().any(|it| it["event"] == "joined"),
                    "{events:?}"
                );
                class.host("GET", "lesson", "");
            })
        }));
        pupils.into_iter().for_each(|pupil| pupil.join().unwrap());
        is_done.store(true, Relaxed);
    });
    assert_eq!(server.log().matches(WARNING).count(), 1);
}

#[test]
fn with_the_budget_spent_hanging_up_learns_nothing_and_a_pass_skips_the_queue() {
    let server = Server::start(&[]);
    let (known, unknown) = (server.make_class("7B").code, server.make_class("8A").code);
    let rejoin_code = server.bot().join("Ann");
    let page = server.request("GET", &format!("/c/{known}/"), &[], "");
    let cookie = page.headers()["set-cookie"].to_str().unwrap();
    let pass = cookie.split(';').next().unwrap();

    // Each of these has its next 10 guesses ready, which keeps the budget spent for half a minute.
    let _script = Vec::from_iter((0..80).map(|_| {
        let mut guesser = Client::connect(server.web_address());
        guesser.send(WRONG_KEY.repeat(10));
        guesser
    }));
    eventually(|| server.log().contains(WARNING).then_some(()));
    let send_and_half_close = |address, text: String| {
        let mut client = Client::connect(address);
        client.send(text);
        client.stream().shutdown(std::net::Shutdown::Write).unwrap();
        client.read_to_end()
    };
    let ask_for = |code: &str| {
        let request = format!("GET /c/{code}/api/lobby HTTP/1.1\r\nCookie: a=b; {pass}\r\n\r\n");
        send_and_half_close(server.web_address(), request)
    };
    // A try may arrive just as the budget has regained one, and is then checked.
    for code in [&unknown, "AAAAAA"] {
        eventually(|| ask_for(code).starts_with("HTTP/1.1 429").then_some(()));
    }
    for code in [&rejoin_code, "AAAA-AAAA"] {
        let rejoin = || send_and_half_close(server.address, format!("rejoin {code}\n"));
        eventually(|| rejoin().contains("Too many wrong codes").then_some(()));
    }
    assert!(ask_for(&known).starts_with("HTTP/1.1 200"));
}
