//! In place of the `classroom` feature: the smallest [`Extension`], which has the settings of the
//! configuration file and tells a player that names and classes are not here.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::config::Settings;
use crate::protocol::{Cause, Event, Farewell, Refusal, Vocabulary};
use crate::server::{Connection, Extension, Port, ServerState, Transport};
use crate::session::{DefaultGame, GameSettings, Guest};

pub(crate) const VOCABULARY: Vocabulary = Vocabulary {
    commands: &[],
    unlisted: &[
        "join", "rejoin", "who", "top", "match", "cancel", "decline", "class", "rehearse",
        "device", "resume", "task", "tasks",
    ],
    help: "",
    play_person: "On this server you can play only the computer. Type a number to start.",
};

pub(crate) type ClassroomError = Infallible;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Classroom(GameSettings);

impl<T: Transport> Extension<T> for Classroom {
    fn settings(&self) -> GameSettings {
        self.0
    }

    async fn handle(
        &mut self,
        _: String,
        guest: &Guest,
        connection: &mut Connection<T>,
    ) -> io::Result<ControlFlow<Farewell>> {
        let reply = vec![
            Event::refused(Refusal::LeftOut, guest.session().game()),
            Event::Prompt(guest.prompt()),
        ];
        connection.send(Cause::Asked, reply).await?;
        Ok(ControlFlow::Continue(()))
    }
}

impl Classroom {
    pub(crate) async fn open(
        settings: &Settings,
        server: &Arc<ServerState>,
        _: &Port,
    ) -> Result<Self, Infallible> {
        let game = server
            .shared
            .listed_game(settings.class.game.get_ref().as_str());
        Ok(Self(GameSettings {
            game: game.unwrap_or(DefaultGame::Listed(0)),
            hints: settings.class.hints,
        }))
    }

    pub(crate) fn web_addr(&self) -> Option<SocketAddr> {
        None
    }

    pub(crate) fn attach(self) -> impl FnOnce(IpAddr) -> Self + Clone {
        move |_| self
    }

    pub(crate) fn spawn(self) -> Self {
        self
    }

    pub(crate) async fn serve(&mut self) {
        std::future::pending().await
    }

    pub(crate) async fn stop(self) -> Result<(), Infallible> {
        Ok(())
    }
}
