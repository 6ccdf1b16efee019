//! Taking a name in the class, and getting it back on the next connection.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::event::{Event, Outcome, Question};
use super::json_client::{JsonClient, said};
use crate::load::failure::{Failure, Kind};
use crate::scoreboard::Tally;

/// A name has a random part, so one from an earlier run is rarely in the way even once.
const MOST_NAMES_TRIED: usize = 5;

/// The rejoin code of each connection's name. With these, reconnections and the steps of a search
/// add no names to the class.
#[derive(Default)]
pub(in crate::load) struct Names(Mutex<HashMap<u32, String>>);

impl Names {
    fn codes(&self) -> MutexGuard<'_, HashMap<u32, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives connection number `index` its name and leaves it at the start prompt. If a game from
    /// its last connection is still in hand, it resigns, and the result of that is returned.
    pub(super) async fn sign_in(
        &self,
        client: &mut JsonClient,
        index: u32,
        class_code: Option<&str>,
    ) -> Result<Tally, Failure> {
        let (events, question) = match self.rejoin(client, index).await? {
            Some(rejoined) => rejoined,
            None => join(client, index, class_code).await?,
        };
        let mut shown_name = None;
        let mut is_match = false;
        for event in events {
            match event {
                Event::Joined { name, alias, code } => {
                    self.codes().extend(code.map(|code| (index, code)));
                    shown_name = alias.or(Some(name));
                }
                Event::Started(started) => is_match = !started.computer,
                _ => {}
            }
        }
        // The name is typed back in an invitation, so it must not hold a second line.
        let shown_name = shown_name.filter(|name| !name.contains(char::is_control));
        let shown_name = shown_name.ok_or_else(|| client.wrong("to have joined"))?;

        let mut resigned = Tally::default();
        if question != Question::Start {
            let (events, _) = client.ask("resign").await?;
            let is_loss = |event: &Event| {
                matches!(
                    event,
                    Event::Over {
                        result: Outcome::Lost,
                        ..
                    }
                )
            };
            if events.iter().any(is_loss) {
                resigned = Tally {
                    won: is_match.into(),
                    lost: 1,
                };
            }
        }
        let (events, question) = client.ask("score").await?;
        let (Some(&Event::Score { won, lost, .. }), Question::Start) = (events.last(), question)
        else {
            return Err(client.wrong("a score and the start prompt"));
        };
        client.begin(shown_name, Tally { won, lost });
        Ok(resigned)
    }

    /// Nothing, if the connection has had no name or the server has forgotten it.
    async fn rejoin(
        &self,
        client: &mut JsonClient,
        index: u32,
    ) -> Result<Option<(Vec<Event>, Question)>, Failure> {
        // The server is slow to refuse a code on purpose. If that outlasts the time limit, the
        // code is gone from here, so that the next connection does not wait for the same refusal.
        let Some(code) = self.codes().remove(&index) else {
            return Ok(None);
        };
        let reply = client.ask(&format!("rejoin {code}")).await;
        if reply
            .as_ref()
            .is_ok_and(|(events, _)| refusal(events).is_some())
        {
            return Ok(None);
        }
        self.codes().insert(index, code);
        reply.map(Some)
    }
}

/// `rehearse` marks the name as a simulated pupil's, so that the teacher can delete them all.
async fn join(
    client: &mut JsonClient,
    index: u32,
    class_code: Option<&str>,
) -> Result<(Vec<Event>, Question), Failure> {
    if let Some(code) = class_code {
        let (events, _) = client.ask(&format!("class {code}")).await?;
        if let Some((_, message)) = refusal(&events) {
            return Err(said(Kind::ClassRefused, message));
        }
    }
    for _ in 0..MOST_NAMES_TRIED {
        let tag = fastrand::u32(100_000..1_000_000);
        let reply = client
            .ask(&format!("rehearse load {tag}-{}", index + 1))
            .await?;
        match refusal(&reply.0) {
            None => return Ok(reply),
            Some(("name_taken" | "name_looks_taken", _)) => {}
            Some((_, message)) => return Err(said(Kind::ClassRefused, message)),
        }
    }
    Err(Failure::new(Kind::ClassRefused, "every name was taken"))
}

/// The code and the message of the first error among `events`.
fn refusal(events: &[Event]) -> Option<(&str, &str)> {
    events.iter().find_map(|event| match event {
        Event::Error { code, message } => Some((code.as_str(), message.as_str())),
        _ => None,
    })
}
