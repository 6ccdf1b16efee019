//! A simulated pupil's connection, on which no wait for the server outlasts `--timeout`.

use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};
use serde_json::Value;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::pupil::Pupil;
use crate::load::client::JsonLink;
use crate::load::failure::{Failure, Kind};
use crate::load::session::Setup;

/// A pupil may rightly hear nothing for minutes, while it thinks or waits for an opponent. So after
/// this much silence it asks for the score, which tells a quiet class from a frozen server.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);

/// Returns when `stop` is cancelled and the server has shown that it is still there, when the
/// teacher removes the pupil, or when the server shuts down.
pub(super) async fn attend(
    pupil: &mut Pupil,
    setup: &Setup,
    stop: &CancellationToken,
) -> Result<()> {
    let patience = setup.plan.timeout.0;
    let opened = timeout(patience, JsonLink::open(&setup.endpoint, None)).await;
    let opened = opened.unwrap_or_else(|_| Err(setup.opening_timed_out()));
    let mut link = opened.map_err(|failure| explained(&failure))?;
    let timed_out = || {
        let detail = format!("the server did not answer within {patience:?}");
        explained(&Failure::new(Kind::TimedOut, detail))
    };
    // This is the next line and when it is due. A new question replaces it.
    let mut intention: Option<(String, Instant)> = None;
    let mut last_turn = Value::Null;
    let mut is_answer_owed = true;
    let mut is_leaving = false;
    // This is when the last line was sent, or the last prompt came.
    let mut last_word = Instant::now();
    loop {
        let check_at = last_word + LONGEST_SILENCE;
        let wake_at = match &intention {
            _ if is_answer_owed => last_word + patience,
            Some((_, due)) => check_at.min(*due),
            None => check_at,
        };
        let line = tokio::select! {
            biased;
            () = stop.cancelled(), if !is_answer_owed => {
                is_leaving = true;
                None
            }
            text = link.receive() => {
                let text = text.map_err(|failure| explained(&failure))?;
                let event: Value = text.parse().unwrap_or_default();
                match (event["event"].as_str(), event["reason"].as_str()) {
                    (Some("prompt"), _) if is_leaving => return Ok(()),
                    (Some("prompt"), _) => {
                        is_answer_owed = false;
                        last_word = Instant::now();
                        if intention.is_none() || event["turn"] != last_turn {
                            intention = pupil.answer(&event)?;
                            last_turn = event["turn"].clone();
                        }
                    }
                    (Some("bye"), Some("removed" | "replaced" | "shutdown" | "idle")) => return Ok(()),
                    (Some("bye"), _) => bail!("the server said goodbye: {}", event["reason"]),
                    // Events without end are no answer either.
                    _ if is_answer_owed && Instant::now() > wake_at => return Err(timed_out()),
                    _ => pupil.notice(&event)?,
                }
                continue;
            }
            () = sleep_until(wake_at) => {
                if is_answer_owed {
                    return Err(timed_out());
                }
                intention.take_if(|(_, due)| *due <= wake_at).map(|(line, _)| line)
            }
        };
        is_answer_owed = true;
        last_word = Instant::now();
        let sending = link.send(line.as_deref().unwrap_or("score"));
        timeout(patience, sending).await.map_err(|_| timed_out())?;
    }
}

pub(super) fn explained(failure: &Failure) -> Error {
    anyhow!("{}. {}", failure.detail(), failure.kind().advice())
}
