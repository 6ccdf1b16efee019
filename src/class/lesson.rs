//! The lesson: its settings, and the pause.

use serde::{Deserialize, Serialize};

use super::{Class, HostError, Ledger, PlayerId, Tournament};
use crate::game::Streaks;
use crate::protocol::{ClassNotice, Event};

const LONGEST_TITLE: usize = 60;
const LONGEST_MESSAGE: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct LessonId(pub(crate) u32);

/// What the teacher has set. A `None` follows the configuration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lesson {
    pub(crate) id: LessonId,
    pub(crate) title: String,
    pub(crate) game: Option<String>,
    pub(crate) hints: Option<bool>,
    pub(crate) aliases: Option<bool>,
    pub(crate) door_closed: bool,
    pub(crate) chart_revealed: bool,
    /// The teacher's message, while the class is paused.
    pub(crate) pause: Option<String>,
    pub(crate) tournament: Tournament,
}

/// The settings to change. The others stay.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Adjustment {
    pub(crate) game: Option<String>,
    pub(crate) hints: Option<bool>,
    pub(crate) aliases: Option<bool>,
    pub(crate) door_closed: Option<bool>,
    pub(crate) chart_revealed: Option<bool>,
}

impl Class {
    /// A fresh leaderboard, with the same players and the same work. Games in hand count in it.
    pub(crate) fn start_lesson(&mut self, title: &str) -> Result<(), HostError> {
        let id = LessonId(self.lesson.id.0 + 1);
        let title = match plain_text(title, LONGEST_TITLE)? {
            title if title.is_empty() => format!("Lesson {}", id.0),
            title => title,
        };
        self.end_tournament();
        self.resume();
        let Lesson {
            game,
            hints,
            aliases,
            ..
        } = std::mem::take(&mut self.lesson);
        self.lesson = Lesson {
            id,
            title,
            game,
            hints,
            aliases,
            ..Lesson::default()
        };
        self.ledger = Ledger::default();
        for player in self.roster.iter_mut() {
            player
                .session
                .restore(player.session.tally(), Streaks::default());
        }
        self.save_lesson();
        Ok(())
    }

    pub(crate) fn adjust(&mut self, change: Adjustment) -> Result<(), HostError> {
        if let Some(game) = &change.game {
            self.shared
                .catalog
                .find(game)
                .ok_or(HostError::NoSuchGame)?;
        }
        let lesson = &mut self.lesson;
        lesson.game = change.game.or(lesson.game.take());
        lesson.hints = change.hints.or(lesson.hints);
        lesson.door_closed = change.door_closed.unwrap_or(lesson.door_closed);
        lesson.chart_revealed = change.chart_revealed.unwrap_or(lesson.chart_revealed);
        if let Some(aliases) = change
            .aliases
            .filter(|&aliases| aliases != self.uses_aliases())
        {
            // An invitation is accepted by a name that is about to stop working.
            self.withdraw_invitations();
            self.lesson.aliases = Some(aliases);
            for id in self.roster.present() {
                self.name_opponent(id);
            }
            self.tell_everybody(|class, id| ClassNotice::Alias(aliases.then(|| class.shown(id))));
        }
        self.apply_work();
        self.save_lesson();
        Ok(())
    }

    /// Stops every named player's game and every clock.
    pub(crate) fn pause(&mut self, message: &str) -> Result<(), HostError> {
        let message = plain_text(message, LONGEST_MESSAGE)?;
        self.lesson.pause = Some(message.clone());
        self.save_lesson();
        self.tell_everybody(|_, _| ClassNotice::Paused(message.clone()));
        Ok(())
    }

    pub(crate) fn resume(&mut self) {
        if self.lesson.pause.take().is_none() {
            return;
        }
        self.save_lesson();
        for id in self.roster.present() {
            self.tell(id, ClassNotice::Resumed);
            let game = self
                .match_of(id)
                .map(|bout| &bout.game)
                .or(self.roster[id].session.game());
            if let Some(table) = game.map(Event::table) {
                self.send(id, table);
            }
        }
        self.dispatch(None);
    }

    pub(super) fn is_paused(&self) -> bool {
        self.lesson.pause.is_some()
    }

    pub(super) fn uses_aliases(&self) -> bool {
        self.lesson.aliases.unwrap_or(self.policy.aliases)
    }

    /// Tells a player who has just arrived what the class is in the middle of.
    pub(super) fn catch_up(&mut self, id: PlayerId) {
        if self.lesson.tournament.is_running() {
            self.tell(id, ClassNotice::Tournament(self.lesson.tournament.left));
        }
        if let Some(message) = self.lesson.pause.clone() {
            self.tell(id, ClassNotice::Paused(message));
        }
    }

    /// A game that the configuration no longer has gives way to the configuration's own.
    pub(super) fn apply_work(&self) {
        let game = self
            .lesson
            .game
            .as_ref()
            .filter(|game| self.shared.catalog.find(game).is_some());
        let hints = self.lesson.hints.unwrap_or(self.policy.hints);
        self.shared
            .set_work(game.unwrap_or(&self.policy.game), hints);
    }

    pub(super) fn save_lesson(&mut self) {
        self.unsaved
            .lessons
            .insert(self.lesson.id, self.lesson.clone());
    }

    /// A whole step.
    pub(super) fn tell_everybody(&mut self, news: impl Fn(&Self, PlayerId) -> ClassNotice) {
        for id in self.roster.present() {
            self.tell(id, news(self, id));
        }
        self.dispatch(None);
    }
}

fn plain_text(text: &str, limit: usize) -> Result<String, HostError> {
    super::names::plain_text(text, limit).ok_or(HostError::TooLong { limit })
}
