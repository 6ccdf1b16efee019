//! A player that reads JSON events: any scenario over the WebSocket, and the named ones over TCP.

use std::task::{Context, Poll};

use fastrand::Rng;

use super::ClientSession;
use super::challenge::Challenges;
use super::json_client::JsonClient;
use super::matches::Matches;
use super::practice::Practice;
use super::referee::Referee;
use super::setup::Setup;
use super::table::Table;
use crate::load::failure::{Failure, Kind};
use crate::load::plan::Scenario;
use crate::scoreboard::Tally;

pub(in crate::load) struct JsonSession {
    table: Table,
    script: Script,
}

enum Script {
    Practice(Practice),
    Challenges(Challenges),
    Matches(Matches),
}

impl ClientSession for JsonSession {
    async fn open(setup: &Setup, index: u32, rng: Rng) -> Result<Self, Failure> {
        let plan = &setup.plan;
        let mut clients = Vec::new();
        let mut resigned = Tally::default();
        for side in 0..plan.connections_each() {
            let number = index * plan.connections_each() + side;
            let mut client = JsonClient::open(&setup.endpoint, plan.source(number)).await?;
            if plan.scenario != Scenario::Guests {
                let class_code = plan.class_code.as_deref();
                resigned = resigned + setup.names.sign_in(&mut client, number, class_code).await?;
            }
            clients.push(client);
        }
        Ok(Self {
            table: Table::new(clients, resigned),
            script: match plan.scenario {
                Scenario::Guests => {
                    Script::Practice(Practice::new(Referee::new(rng, plan.max_pile.0)))
                }
                Scenario::Challenges => Script::Challenges(Challenges::new(rng)),
                Scenario::Matches => Script::Matches(Matches::new(rng)),
            },
        })
    }

    fn in_game(&self) -> bool {
        self.table.in_game()
    }

    async fn request(&mut self) -> Result<(), Failure> {
        let answered = match &mut self.script {
            Script::Practice(script) => script.request(&mut self.table).await,
            Script::Challenges(script) => script.request(&mut self.table).await,
            Script::Matches(script) => script.request(&mut self.table).await,
        };
        match answered {
            Ok(()) => Ok(()),
            Err(failure) => Err(Box::pin(self.explain(failure)).await),
        }
    }

    fn take_games(&mut self) -> Tally {
        self.table.take_games()
    }

    fn poll_unasked(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let mut clients = self.table.clients().iter_mut();
        if clients.any(|client| client.poll_unasked(cx).is_ready()) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }

    async fn read_unasked(&mut self) -> Failure {
        let side = self
            .table
            .clients()
            .iter()
            .position(JsonClient::has_unasked);
        let client = self.table.client(side.unwrap_or(0));
        let failure = match client.next().await {
            Ok(event) => client.reject(event, "nothing between two requests").await,
            Err(failure) => failure,
        };
        self.explain(failure).await
    }

    async fn quit(&mut self) -> Result<Tally, Failure> {
        let mut totals = Tally::default();
        for side in 0..self.table.clients().len() {
            match self.table.client(side).quit().await {
                Ok(all) => totals = all,
                Err(failure) => return Err(self.explain(failure).await),
            }
        }
        Ok(totals)
    }

    fn timed_out(&self) -> Failure {
        let detail = format!("no whole reply came after {}", self.table.last_events());
        self.table.with_game(Failure::new(Kind::TimedOut, detail))
    }
}

impl JsonSession {
    /// Between two matches, a server that stops sends the two sides away one after the other. The
    /// one that is left may first find its partner missing, so both farewells are read to judge by.
    async fn explain(&mut self, mut failure: Failure) -> Failure {
        let may_be_stopping = failure.is_shutdown()
            || matches!(failure.kind(), Kind::ClassRefused | Kind::GameInterrupted);
        if may_be_stopping && !self.in_game() && self.table.clients().len() > 1 {
            for client in self
                .table
                .clients()
                .iter_mut()
                .filter(|client| !client.has_left())
            {
                match client.quit_alone().await {
                    Err(other) if other.is_shutdown() => failure = other,
                    Err(other) if failure.is_shutdown() => return other,
                    _ => {}
                }
            }
        }
        self.table.with_game(failure)
    }
}
