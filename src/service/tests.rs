//! The connection loop over a scripted door, mostly on paused time.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};

use super::*;
use crate::config::{Config, Data};
use crate::protocol::{Farewell, Line};

struct ScriptedIo {
    inputs: mpsc::Receiver<Received>,
    writes: mpsc::Sender<String>,
}

impl ClientIo for ScriptedIo {
    const TRANSPORT: Transport = Transport::Tcp;

    fn poll_input(&mut self, cx: &mut Context<'_>) -> Poll<Received> {
        self.inputs.poll_recv(cx).map(|input| {
            assert_ne!(input, Some(line("panic")), "the test asked for this panic");
            input.unwrap_or(Received::End(Farewell::EndOfInput))
        })
    }

    async fn send(&mut self, reply: &[u8]) -> io::Result<()> {
        let text = String::from_utf8_lossy(reply).into_owned();
        self.writes.send(text).await.map_err(io::Error::other)
    }

    fn set_watched(&mut self, _: bool) {}

    fn check_contact(&mut self, _: &mut Context<'_>) -> Option<Duration> {
        None
    }

    async fn close(&mut self) {}
}

fn line(text: &str) -> Received {
    Received::Line(Line::Text(text.to_owned()))
}

struct Client {
    inputs: mpsc::Sender<Received>,
    writes: mpsc::Receiver<String>,
    task: JoinHandle<()>,
}

impl Client {
    async fn connect(service: &Arc<Service>) -> Self {
        let ((inputs, door_inputs), (door_writes, mut writes)) =
            (mpsc::channel(8), mpsc::channel(1));
        let io = ScriptedIo {
            inputs: door_inputs,
            writes: door_writes,
        };
        let (socket, address) = (service.admission.sockets.token(), [127, 0, 0, 1].into());
        let task = tokio::spawn(serve(
            io,
            socket,
            address,
            Arc::clone(service),
            service.classes.first_handle(),
        ));
        writes.recv().await.unwrap();
        Self {
            inputs,
            writes,
            task,
        }
    }

    /// The one write that `text` causes.
    async fn ask(&mut self, text: &str) -> String {
        self.inputs.send(line(text)).await.unwrap();
        self.writes.recv().await.unwrap()
    }

    /// Takes a name, and returns its code.
    async fn join(&mut self, name: &str) -> String {
        let reply = self.ask(&format!("join {name}")).await;
        let words = reply.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let mut codes = words.filter(|word| word.len() == 9 && word.find('-') == Some(4));
        codes.next().unwrap().to_owned()
    }

    /// Returns the reply to the winning move.
    async fn win(&mut self) -> String {
        self.ask("2").await;
        self.ask("1").await
    }
}

fn settings_with_file(path: &std::path::Path) -> Settings {
    let Config(mut settings) = Config::default();
    settings.store.path = Some(Data::File(path.to_owned()));
    settings
}

fn service() -> Arc<Service> {
    let Config(settings) = Config::from_toml("store.path = 'none'").unwrap();
    let service = Arc::new(Service::start(&settings, 1024).unwrap().0);
    let timers = Arc::clone(&service.idle);
    tokio::spawn(async move { timers.run().await });
    service
}

#[tokio::test(start_paused = true)]
async fn a_reply_is_one_write() {
    let mut client = Client::connect(&service()).await;
    client.ask("7").await;
    let expected =
        "The computer removes 1 sticks.\r\n| | | |\r\nHow many sticks do you wish to remove: ";
    assert_eq!(client.ask("2").await, expected);
}

#[tokio::test(start_paused = true)]
async fn the_idle_time_runs_from_the_last_line() {
    let mut client = Client::connect(&service()).await;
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
    let service = service();
    let client = Client::connect(&service).await;
    let start = Instant::now();
    for _ in 0..3 {
        client.inputs.send(line("help")).await.unwrap();
    }
    client.task.await.unwrap();
    assert_eq!(start.elapsed().as_secs(), 30);
    assert_eq!(service.shared.scoreboard.online(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_panic_ends_only_its_own_connection() {
    let service = service();
    let (doomed, mut other) = (
        Client::connect(&service).await,
        Client::connect(&service).await,
    );
    doomed.inputs.send(line("panic")).await.unwrap();
    assert!(doomed.task.await.unwrap_err().is_panic());
    assert!(other.ask("score").await.contains("0 lost, 1 online."));
    assert_eq!(service.admission.sockets.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_burst_of_lines_does_not_disarm_the_idle_time() {
    let mut client = Client::connect(&service()).await;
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

#[tokio::test]
async fn after_a_panic_in_a_class_its_players_rejoin_and_everybody_else_plays_on() {
    static MUST_PANIC: AtomicBool = AtomicBool::new(false);
    let entropy = || {
        assert!(
            !MUST_PANIC.swap(false, Relaxed),
            "the test asked for this panic"
        );
        fastrand::u64(..)
    };
    let folder = tempfile::TempDir::new().unwrap();
    let settings = settings_with_file(&folder.path().join("class.db"));
    let (service, actor) = Service::start_with_entropy(&settings, 1024, entropy).unwrap();
    let (service, actor) = (Arc::new(service), tokio::spawn(actor.run()));
    let mut ann = Client::connect(&service).await;
    let code = ann.join("Ann").await;
    ann.win().await;
    let mut guest = Client::connect(&service).await;
    guest.win().await;
    guest.ask("2").await;

    let made = service
        .classes
        .command(OwnerCommand::Create { title: "8A".into() })
        .await;
    let mut cy = Client::connect(&service).await;
    cy.ask(&format!("class {}", made.unwrap().unwrap().0.code.as_str()))
        .await;
    cy.join("Cy").await;
    cy.ask("7").await;

    MUST_PANIC.store(true, Relaxed);
    let bob = Client::connect(&service).await;
    bob.inputs.send(line("join Bob")).await.unwrap();
    bob.task.await.unwrap();
    ann.task.await.unwrap();

    assert!(cy.ask("2").await.contains("The computer removes 1 sticks."));
    assert!(guest.ask("1").await.contains("You win!!"));
    let mut ann = Client::connect(&service).await;
    assert!(ann.ask(&format!("rejoin {code}")).await.contains("Ann"));
    ann.win().await;
    let score = ann.ask("score").await;
    assert!(
        score.contains("You won 2 games") && score.contains("4 won, 0 lost, 3 online"),
        "{score}"
    );
    Client::connect(&service).await.join("Bob").await;
    service.classes.stop().await;
    actor.await.unwrap().unwrap();
    let (restarted, _) = Service::start(&settings, 1024).unwrap();
    assert_eq!(restarted.shared.scoreboard.totals().won, 4);
}
