//! A player with no name, whose results last as long as their connection.

use fastrand::Rng;

use super::{LessonSettings, Next, Session, Shared};
use crate::game::{Kind, Side, Streaks};
use crate::protocol::{Command, Device, Event, Outbox};
use crate::scoreboard::Tally;

/// A session together with the tally and streaks that the class would keep for a named player.
#[derive(Debug)]
pub(crate) struct Guest {
    session: Session,
    tally: Tally,
    streaks: Streaks,
    device: Option<Device>,
}

/// What a guest brings along when they take a name. Their streaks stay behind: a guest can drop a
/// losing challenge without a trace, so those prove nothing.
#[derive(Clone, Debug)]
pub(crate) struct Newcomer {
    pub(crate) session: Session,
    pub(crate) tally: Tally,
    pub(crate) device: Option<Device>,
}

impl Guest {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            session: Session::new(rng),
            tally: Tally::default(),
            streaks: Streaks::default(),
            device: None,
        }
    }

    /// As [`Session::handle`], but it leaves only `Ask` and `Quit` to its caller.
    pub(crate) fn handle(
        &mut self,
        command: Command,
        shared: &Shared,
        lesson: LessonSettings,
        out: &mut impl Outbox,
    ) -> Next {
        if let Command::Device(device) = command {
            self.device = Some(device);
        }
        match self.session.handle(command, shared, lesson, out) {
            Next::Ended(record, terms) => {
                let won = record.winner == Some(Side::Player);
                self.tally.count(won);
                shared.scoreboard.count_guest(won);
                if terms.kind == Kind::Challenge {
                    let game = &record.game.variant().name;
                    let before = self.streaks.of(game);
                    out.send(Event::streak(game, before, self.streaks.count(game, won)));
                }
            }
            Next::Score => out.send(self.score(shared)),
            Next::Status => out.send(self.session.status(shared, lesson, &self.streaks)),
            Next::StartQuiz(game) => self.session.start_quiz(game, |_| false, out),
            // Nothing is kept of a guest's claims and quizzes, and a guest has had no match.
            Next::Prompt | Next::Claimed(..) | Next::QuizEnded(_) | Next::Rematch => {}
            next @ (Next::Ask(_) | Next::Quit) => return next,
        }
        Next::Prompt
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) fn score(&self, shared: &Shared) -> Event {
        shared.score_event(self.tally)
    }

    /// Nothing while a game or a quiz is in hand, since a name is taken only between games.
    pub(crate) fn as_newcomer(&self) -> Option<Box<Newcomer>> {
        (self.session.game().is_none() && !self.session.is_in_quiz()).then(|| {
            Box::new(Newcomer {
                session: self.session.clone(),
                tally: self.tally,
                device: self.device,
            })
        })
    }
}
