//! The connection loop over a scripted transport, mostly on paused time.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};

use super::*;
use crate::config::Config;
use crate::protocol::{Farewell, Line, Vocabulary};
use crate::session::{DefaultGame, GameSettings, Guest};

pub(crate) struct Scripted {
    inputs: mpsc::Receiver<Received>,
    writes: mpsc::Sender<String>,
}

/// An extension that adds no command.
struct Nothing;

impl Extension<Scripted> for Nothing {
    fn settings(&self) -> GameSettings {
        GameSettings {
            game: DefaultGame::Listed(0),
            hints: true,
        }
    }

    async fn handle(
        &mut self,
        line: String,
        _: &mut Guest,
        _: &mut Connection<Scripted>,
    ) -> io::Result<ControlFlow<Farewell>> {
        panic!("{line} is not in the vocabulary")
    }
}

impl Transport for Scripted {
    const SPEAKS_JSON: bool = false;

    async fn receive(&mut self) -> Received {
        let input = self.inputs.recv().await;
        assert_ne!(input, Some(line("panic")), "the test asked for this panic");
        input.unwrap_or(Received::End(Farewell::EndOfInput))
    }

    async fn send(&mut self, reply: &[u8]) -> io::Result<()> {
        let text = String::from_utf8_lossy(reply).into_owned();
        self.writes.send(text).await.map_err(io::Error::other)
    }

    async fn close(&mut self) {}
}

pub(crate) fn line(text: &str) -> Received {
    Received::Line(Line::Text(text.to_owned()))
}

pub(crate) struct Client {
    pub(crate) inputs: mpsc::Sender<Received>,
    writes: mpsc::Receiver<String>,
    pub(crate) task: JoinHandle<()>,
}

impl Client {
    async fn connect(server: &Arc<ServerState>) -> Self {
        Self::with(server, Nothing).await
    }

    pub(crate) async fn with(
        server: &Arc<ServerState>,
        extension: impl Extension<Scripted>,
    ) -> Self {
        let ((inputs, far_inputs), (far_writes, mut writes)) = (mpsc::channel(8), mpsc::channel(1));
        let transport = Scripted {
            inputs: far_inputs,
            writes: far_writes,
        };
        let socket = server.admission.track_socket();
        let serving = serve(
            transport,
            socket,
            [127, 0, 0, 1].into(),
            Arc::clone(server),
            |_| extension,
        );
        let task = tokio::spawn(serving);
        writes.recv().await.unwrap();
        Self {
            inputs,
            writes,
            task,
        }
    }

    /// The one write that `text` causes.
    pub(crate) async fn ask(&mut self, text: &str) -> String {
        self.inputs.send(line(text)).await.unwrap();
        self.writes.recv().await.unwrap()
    }

    /// Returns the reply to the winning move.
    pub(crate) async fn win(&mut self) -> String {
        self.ask("2").await;
        self.ask("1").await
    }
}

fn server() -> Arc<ServerState> {
    Arc::new(ServerState::new(&Config::default().0, &Vocabulary::NONE, 1024).unwrap())
}

#[tokio::test(start_paused = true)]
async fn a_reply_is_one_write() {
    let mut client = Client::connect(&server()).await;
    client.ask("7").await;
    let expected =
        "The computer removes 1 sticks.\r\n| | | |\r\nHow many sticks do you wish to remove: ";
    assert_eq!(client.ask("2").await, expected);
}

#[tokio::test(start_paused = true)]
async fn the_idle_time_runs_from_the_last_line() {
    let mut client = Client::connect(&server()).await;
    sleep(Duration::from_secs(29 * 60)).await;
    client.ask("7").await;
    let asked = Instant::now();
    let goodbye = client.writes.recv().await.unwrap();
    assert_eq!(asked.elapsed().as_secs(), 30 * 60);
    assert!(goodbye.starts_with("\r\nYou have been quiet"), "{goodbye}");
    assert!(
        goodbye.ends_with("0 won, 0 lost, 1 online.\r\n"),
        "{goodbye}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_client_that_does_not_read_is_dropped() {
    let server = server();
    let client = Client::connect(&server).await;
    let start = Instant::now();
    for _ in 0..3 {
        client.inputs.send(line("help")).await.unwrap();
    }
    client.task.await.unwrap();
    assert_eq!(start.elapsed().as_secs(), 30);
    assert_eq!(server.shared.scoreboard.online(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_panic_ends_only_its_own_connection() {
    let server = server();
    let (doomed, mut other) = (
        Client::connect(&server).await,
        Client::connect(&server).await,
    );
    doomed.inputs.send(line("panic")).await.unwrap();
    assert!(doomed.task.await.unwrap_err().is_panic());
    assert!(other.ask("score").await.contains("0 lost, 1 online."));
    assert_eq!(server.admission.open_sockets(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_burst_of_lines_does_not_disarm_the_idle_time() {
    let mut client = Client::connect(&server()).await;
    for _ in 0..3 {
        sleep(Duration::from_secs(30 * 60) - Duration::from_millis(1)).await;
        for _ in 0..200 {
            client.ask("").await;
        }
    }
    assert!(
        client
            .writes
            .recv()
            .await
            .unwrap()
            .contains("You have been quiet")
    );
}

#[tokio::test(start_paused = true)]
async fn a_drain_lets_a_game_end_and_a_stop_does_not() {
    let server = server();
    let mut waiting = Client::connect(&server).await;
    let mut finishing = Client::connect(&server).await;
    let mut slow = Client::connect(&server).await;
    finishing.ask("2").await;
    slow.ask("21").await;

    server.shutdown.drain();
    assert!(
        waiting
            .writes
            .recv()
            .await
            .unwrap()
            .contains("shutting down")
    );
    assert!(finishing.ask("1").await.contains("You win!!"));
    assert!(
        finishing
            .writes
            .recv()
            .await
            .unwrap()
            .contains("You won 1 games")
    );
    assert!(slow.ask("1").await.contains("The computer removes"));

    server.stop().await;
    assert!(slow.writes.recv().await.unwrap().contains("shutting down"));
}
