//! Finding out, while a player has a match or waits for one, whether the network still reaches them.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::liveness::{LONGEST_UNNOTICED_SILENCE, Liveness};
use crate::classroom::class::Contact;
use crate::classroom::protocol::ClassEvent;
use crate::protocol::{Event, Prompt};

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// Once the clock has run out, the opponent is waiting for the next check, so it comes sooner.
const OVERTIME_INTERVAL: Duration = Duration::from_millis(200);

/// A machine that has left its checks unanswered for this long is taken to be cut off.
const SILENCE: Duration = Duration::from_secs(3);

/// Turns a transport's checks into the [`Contact`] reports that the class needs.
pub(super) struct ContactWatch {
    next_check: Instant,
    /// Checks have been made without a break since this time.
    checked_since: Instant,
    game_sent: Instant,
    clock_ends: Option<Instant>,
    is_silent: bool,
}

impl ContactWatch {
    /// Starts, adjusts or ends the `watch` for a delivery that is about to be sent. A silent player
    /// stays watched, so that the class hears when they are back.
    pub(super) fn follow(
        watch: &mut Option<Self>,
        events: &[ClassEvent],
        prompt: &Prompt,
        transport: &mut impl Liveness,
    ) {
        let is_needed = prompt.clock().is_some()
            || matches!(prompt, Prompt::Wait(_))
            || watch.as_ref().is_some_and(|watch| watch.is_silent);
        if is_needed != watch.is_some() {
            transport.set_watched(is_needed);
            *watch = is_needed.then(Self::new);
        }
        let Some(watch) = watch else {
            return;
        };
        let now = Instant::now();
        watch.clock_ends = prompt.clock().map(|left| now + left);
        if events
            .iter()
            .any(|event| matches!(event, ClassEvent::Session(Event::Started { .. })))
        {
            watch.game_sent = now;
            watch.next_check = now;
        }
    }

    fn new() -> Self {
        Self {
            next_check: Instant::now() + CHECK_INTERVAL,
            checked_since: Instant::now(),
            game_sent: Instant::now(),
            clock_ends: None,
            is_silent: false,
        }
    }

    /// Waits until the `watch` is due for a [`check`](Self::check), and for ever if there is none.
    pub(super) async fn due(watch: Option<&Self>) {
        match watch {
            Some(watch) => sleep_until(watch.next_check).await,
            None => std::future::pending().await,
        }
    }

    /// Makes the check that is due. It returns `None` if it is too early to say anything.
    pub(super) fn check(&mut self, transport: &mut impl Liveness) -> Option<Contact> {
        let now = Instant::now();
        // After a break, as when the server was suspended, the client has had nothing to answer.
        if now - self.next_check > CHECK_INTERVAL {
            self.checked_since = now;
        }
        let until_clock_ends = self
            .clock_ends
            .filter(|_| !self.is_silent)
            .map_or(CHECK_INTERVAL, |end| end - now);
        self.next_check = now + until_clock_ends.clamp(OVERTIME_INTERVAL, CHECK_INTERVAL);
        self.probe(transport)
    }

    /// What can be said as the connection ends. A clean close is itself a sign of life.
    pub(super) fn last_report(mut self, transport: &mut impl Liveness) -> Option<Contact> {
        if self.is_silent {
            None
        } else {
            self.probe(transport)
        }
    }

    fn probe(&mut self, transport: &mut impl Liveness) -> Option<Contact> {
        let contact = match transport.probe() {
            None if self.is_silent => return None,
            None => Contact::Heard {
                ago: LONGEST_UNNOTICED_SILENCE,
            },
            Some(ago) if ago < SILENCE => Contact::Heard { ago },
            Some(_) if self.checked_since.elapsed() < SILENCE => return None,
            Some(ago) => Contact::Silent {
                has_seen_game: ago < self.game_sent.elapsed(),
            },
        };
        self.is_silent = matches!(contact, Contact::Silent { .. });
        Some(contact)
    }
}
