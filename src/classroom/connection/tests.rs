//! Connections to a running actor, over a scripted transport.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::{ClassLink, Liveness};
use crate::classroom::VOCABULARY;
use crate::classroom::actor::{ClassActor, OwnerCommand};
use crate::classroom::state::ClassroomState;
use crate::config::{Config, Data};
use crate::server::ServerState;
use crate::server::tests::{Client, Scripted, line};

impl Liveness for Scripted {
    fn set_watched(&mut self, _: bool) {}

    fn probe(&mut self) -> Option<Duration> {
        None
    }

    fn has_hung_up(&mut self) -> bool {
        false
    }
}

impl Client {
    /// Takes a name, and returns its code.
    async fn join(&mut self, name: &str) -> String {
        let reply = self.ask(&format!("join {name}")).await;
        let words = reply.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let mut codes = words.filter(|word| word.len() == 9 && word.find('-') == Some(4));
        codes.next().unwrap().to_owned()
    }
}

fn open(path: &Path, entropy: fn() -> u64) -> (ClassroomState, ClassActor) {
    let Config(mut settings) = Config::default();
    settings.store.path = Some(Data::File(path.to_owned()));
    let server = ServerState::new(&settings, &VOCABULARY, 1024).unwrap();
    ClassroomState::open(&settings, Arc::new(server), entropy).unwrap()
}

async fn connect(classroom: &Arc<ClassroomState>) -> Client {
    let link = ClassLink::new(
        classroom,
        classroom.classes.first_handle(),
        &classroom.metrics.tcp,
        [127, 0, 0, 1].into(),
    );
    Client::with(&classroom.server, link).await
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
    let path = folder.path().join("class.db");
    let (classroom, actor) = open(&path, entropy);
    let (classroom, actor) = (Arc::new(classroom), tokio::spawn(actor.run()));
    let mut ann = connect(&classroom).await;
    let code = ann.join("Ann").await;
    ann.win().await;
    let mut guest = connect(&classroom).await;
    guest.win().await;
    guest.ask("2").await;

    let made = classroom
        .classes
        .command(OwnerCommand::Create { title: "8A".into() })
        .await;
    let mut cy = connect(&classroom).await;
    cy.ask(&format!("class {}", made.unwrap().unwrap().0.code.as_str()))
        .await;
    cy.join("Cy").await;
    cy.ask("7").await;

    MUST_PANIC.store(true, Relaxed);
    let bob = connect(&classroom).await;
    bob.inputs.send(line("join Bob")).await.unwrap();
    bob.task.await.unwrap();
    ann.task.await.unwrap();

    assert!(cy.ask("2").await.contains("The computer removes 1 sticks."));
    assert!(guest.ask("1").await.contains("You win!!"));
    let mut ann = connect(&classroom).await;
    assert!(ann.ask(&format!("rejoin {code}")).await.contains("Ann"));
    ann.win().await;
    let score = ann.ask("score").await;
    assert!(
        score.contains("You won 2 games") && score.contains("4 won, 0 lost, 3 online"),
        "{score}"
    );
    connect(&classroom).await.join("Bob").await;
    classroom.classes.stop().await;
    actor.await.unwrap().unwrap();
    let (restarted, _) = open(&path, entropy);
    assert_eq!(restarted.server.shared.scoreboard.totals().won, 4);
}
