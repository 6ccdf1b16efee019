//! A player with no name, whose results last as long as their connection.

use std::sync::Arc;

use fastrand::Rng;

use super::{GameSettings, Outcome, Session, Shared};
use crate::game::{Kind, Side, Streaks};
use crate::protocol::{Command, Event, Outbox, Prompt};
use crate::scoreboard::Tally;

/// A [`Session`] with its player's tally and streaks. This is what counts a finished game on the
/// shared scoreboard.
#[derive(Clone, Debug)]
pub(crate) struct Guest {
    session: Session,
    tally: Tally,
    streaks: Streaks,
}

impl Guest {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            session: Session::new(rng),
            tally: Tally::default(),
            streaks: Streaks::default(),
        }
    }

    /// Answers one command, all but the closing prompt, and counts the game if it has ended. Only
    /// [`Outcome::Quit`] and [`Outcome::Extension`] leave the caller anything more to do.
    pub(crate) fn handle(
        &mut self,
        command: Command,
        shared: &Shared,
        settings: GameSettings,
        out: &mut impl Outbox,
    ) -> Outcome {
        let outcome = self.session.handle(command, shared, settings, out);
        match &outcome {
            Outcome::GameEnded(record, terms) => {
                let won = record.winner == Some(Side::Player);
                self.tally.count(won);
                shared.scoreboard.count_guest(won);
                if terms.kind == Kind::Challenge {
                    let game = record.game.variant();
                    let before = self.streaks.of(game);
                    out.send(Event::streak(
                        &game.name,
                        before,
                        self.streaks.count(game, won),
                    ));
                }
            }
            Outcome::Score => out.send(self.score(shared)),
            Outcome::Status => out.send(self.session.status(shared, settings, &self.streaks)),
            Outcome::StartQuiz(game) => self.session.deal_quiz(Arc::clone(game), |_| false, out),
            // Nothing is kept of a guest's claims and quizzes, and a guest has had no match.
            Outcome::Claimed(..) | Outcome::QuizEnded(_) | Outcome::Rematch => {}
            Outcome::Answered | Outcome::Extension(_) | Outcome::Quit => {}
        }
        outcome
    }

    /// Carries on as `earlier`, the same person on a connection that has been lost.
    pub(crate) fn resume(&mut self, mut earlier: Self, out: &mut impl Outbox) {
        earlier.session.resume(&self.session, out);
        *self = earlier;
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) fn prompt(&self) -> Prompt {
        self.session.prompt()
    }

    /// Whether the player has neither a game nor a quiz in hand.
    pub(crate) fn is_between_games(&self) -> bool {
        self.session.game().is_none() && self.session.quiz().is_none()
    }

    pub(crate) fn tally(&self) -> Tally {
        self.tally
    }

    pub(crate) fn score(&self, shared: &Shared) -> Event {
        shared.score_event(self.tally)
    }
}
