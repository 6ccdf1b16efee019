//! What the JSON scenarios share: a player's connections, its game in hand and its results.

use std::mem;

use super::event::{Event, Question, Started};
use super::json_client::JsonClient;
use super::position::Position;
use crate::load::failure::{Failure, MOST_LINES_KEPT};
use crate::scoreboard::Tally;

/// One connection, or the two of a match. A `side` is an index of those.
pub(super) struct Table {
    clients: Vec<JsonClient>,
    in_game: bool,
    games: Tally,
    /// The lines of the game in hand, or of the one that is being asked for.
    typed: Vec<String>,
}

impl Table {
    pub(super) fn new(clients: Vec<JsonClient>, games: Tally) -> Self {
        Self {
            clients,
            in_game: false,
            games,
            typed: Vec::new(),
        }
    }

    pub(super) fn client(&mut self, side: usize) -> &mut JsonClient {
        &mut self.clients[side]
    }

    pub(super) fn clients(&mut self) -> &mut [JsonClient] {
        &mut self.clients
    }

    pub(super) fn in_game(&self) -> bool {
        self.in_game
    }

    pub(super) fn take_games(&mut self) -> Tally {
        mem::take(&mut self.games)
    }

    pub(super) async fn send(&mut self, side: usize, line: String) {
        self.clients[side].send(&line).await;
        if !self.in_game {
            self.typed.clear();
        }
        self.note(match self.clients.len() {
            1 => line,
            _ => format!("player {}: {line}", side + 1),
        });
    }

    /// Adds to the record of the game something that the server chose, and a person must know.
    pub(super) fn note(&mut self, line: String) {
        if self.typed.len() < MOST_LINES_KEPT {
            self.typed.push(line);
        }
    }

    /// Reads the start of a game. The caller checks that it is the right one.
    pub(super) async fn read_start(&mut self, side: usize) -> Result<(Started, Position), Failure> {
        let client = &mut self.clients[side];
        let started = match client.next().await? {
            Event::Started(started) => started,
            other => return Err(client.reject(other, "the start of a game").await),
        };
        self.in_game = true;
        let position = Position::new(&started).ok_or_else(|| client.wrong("a playable game"))?;
        Ok((started, position))
    }

    /// Reads the end of the game on every connection. `side` has `won`, and any other has not.
    pub(super) async fn read_end(&mut self, side: usize, won: bool) -> Result<(), Failure> {
        for (index, client) in self.clients.iter_mut().enumerate() {
            let has_won = won == (index == side);
            client.expect(Event::over(has_won)).await?;
            client.count(has_won);
            self.games.count(has_won);
        }
        // A farewell may come in place of the prompts, and by then the game is over.
        self.in_game = false;
        for client in &mut self.clients {
            client.expect_prompt(Question::Start).await?;
        }
        self.typed.clear();
        Ok(())
    }

    pub(super) fn with_game(&self, failure: Failure) -> Failure {
        failure.in_game(self.typed.iter().cloned())
    }

    pub(super) fn last_events(&self) -> String {
        let events = self.clients.iter().map(JsonClient::last_event);
        Vec::from_iter(events).join(" and ")
    }
}
