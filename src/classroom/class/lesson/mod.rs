//! The current lesson: its settings, its pause, who has come to it, and its tournament.

mod attendance;
mod demonstration;
mod fixtures;
mod tournament;

use std::sync::Arc;

use jiff::Timestamp;

use attendance::Attendance;

pub(super) use demonstration::Demonstration;
pub(crate) use demonstration::DemonstrationStep;
pub(crate) use fixtures::Fixture;
pub(super) use fixtures::Fixtures;
pub(super) use tournament::{Countdown, Tournament};

use super::names::plain_text;
use super::{
    Adjustment, ClaimsShown, LessonId, LessonPhase, LessonRecord, PlayerId, Policy, TeacherError,
    TournamentRecord,
};
use crate::game::{OwnRules, Variant};
use crate::protocol::own_rules;
use crate::session::{DefaultGame, GameSettings, Shared};

/// A class has at most this many lessons at a time.
const MOST_LESSONS: usize = 1000;

const LONGEST_TITLE: usize = 60;
const LONGEST_MESSAGE: usize = 200;

/// A class's latest lesson. Once it has ended, its settings stay in force until the next starts, but
/// nothing more is recorded in it.
pub(super) struct Lesson {
    id: LessonId,
    /// How many lessons came before it, less the deleted ones.
    earlier: usize,
    title: String,
    /// The teacher's choices, which overrule the configuration's and carry over to the next lesson.
    game_choice: Option<String>,
    hints_choice: Option<bool>,
    /// What those choices and the configuration come to.
    settings: GameSettings,
    /// This is the game of those settings, which is not solved anew for every reading.
    game: Arc<Variant>,
    /// Whether the data file knows that this is the game, as the gradebook needs it to.
    is_game_saved: bool,
    claims_shown: ClaimsShown,
    door_closed: bool,
    /// Whether only those on the class list may come in. This carries over too.
    list_only: bool,
    chart_revealed: bool,
    pause: Option<String>,
    attendance: Attendance,
    /// `None` until the lesson ends, and then the key of the game whose labels it keeps.
    marked_game: Option<String>,
}

impl Lesson {
    pub(super) fn new(
        record: LessonRecord,
        attendees: Vec<PlayerId>,
        earlier: usize,
        policy: &Policy,
        shared: &Shared,
    ) -> Self {
        // A game that the configuration no longer has gives way to the configuration's own.
        let listed = record
            .game
            .iter()
            .chain([&policy.game])
            .find_map(|game| shared.listed_game(game));
        let settings = GameSettings {
            game: record
                .rules
                .map(DefaultGame::MadeUp)
                .or(listed)
                .unwrap_or(DefaultGame::Listed(0)),
            hints: record.hints.unwrap_or(policy.hints),
        };
        let game = shared.game_of(settings);
        Self {
            is_game_saved: record.marked_game.as_ref() == Some(&game.key),
            game,
            claims_shown: record.claims,
            id: record.id,
            title: record.title,
            game_choice: record.game,
            hints_choice: record.hints,
            settings,
            door_closed: record.door_closed,
            list_only: record.list_only,
            chart_revealed: record.chart_revealed,
            pause: record.pause,
            earlier,
            attendance: Attendance::new(record.phase, record.is_automatic, attendees),
            marked_game: record
                .marked_game
                .filter(|_| matches!(record.phase, LessonPhase::Ended { .. })),
        }
    }

    /// What to store for this lesson, along with the two facts about it that other parts own.
    pub(super) fn record(
        &self,
        aliases: Option<bool>,
        tournament: TournamentRecord,
    ) -> LessonRecord {
        LessonRecord {
            id: self.id,
            title: self.title.clone(),
            game: self.game_choice.clone(),
            rules: self.made_up_rules(),
            marked_game: Some(self.marked_game().to_owned()),
            phase: self.attendance.phase(),
            is_automatic: self.attendance.is_automatic(),
            claims: self.claims_shown,
            hints: self.hints_choice,
            aliases,
            door_closed: self.door_closed,
            list_only: self.list_only,
            chart_revealed: self.chart_revealed,
            pause: self.pause.clone(),
            tournament,
        }
    }

    pub(super) fn check_title(typed: &str) -> Result<String, TeacherError> {
        teachers_text(typed, LONGEST_TITLE)
    }

    pub(super) fn check_room_for_next(&self) -> Result<(), TeacherError> {
        (self.earlier + 1 < MOST_LESSONS)
            .then_some(())
            .ok_or(TeacherError::TooManyLessons {
                limit: MOST_LESSONS,
            })
    }

    /// One of the lessons before this one has been deleted.
    pub(super) fn forget_earlier(&mut self) {
        self.earlier = self.earlier.saturating_sub(1);
    }

    /// `main_game` is the key of the game that the class worked on most, if it worked on any.
    pub(super) fn end(&mut self, at: Timestamp, main_game: Option<String>) {
        self.attendance.end(at);
        self.marked_game = Some(main_game.unwrap_or_else(|| self.game.key.clone()));
    }

    /// The lesson that follows this one, with the same game and hints. With no `title` it is automatic.
    pub(super) fn next(&self, title: Option<String>, now: Timestamp) -> Self {
        let attendance = Attendance::new(
            LessonPhase::InProgress { active_at: now },
            title.is_none(),
            Vec::new(),
        );
        let title = title.unwrap_or_default();
        let id = LessonId(self.id.0 + 1);
        Self {
            id,
            title: if title.is_empty() {
                format!("Lesson {}", id.number())
            } else {
                title
            },
            game_choice: self.game_choice.clone(),
            hints_choice: self.hints_choice,
            settings: self.settings,
            game: Arc::clone(&self.game),
            is_game_saved: false,
            claims_shown: ClaimsShown::None,
            door_closed: false,
            list_only: self.list_only,
            chart_revealed: false,
            pause: None,
            earlier: self.earlier + 1,
            attendance,
            marked_game: None,
        }
    }

    /// Applies all of `change` but the aliases, which are a matter of names.
    pub(super) fn adjust(
        &mut self,
        change: Adjustment,
        shared: &Shared,
    ) -> Result<(), TeacherError> {
        self.settings.game = match (&change.rules, &change.game) {
            (Some(rules), _) => {
                DefaultGame::MadeUp(own_rules(rules).map_err(TeacherError::BadRules)?)
            }
            (_, Some(game)) if *game != self.game.name => {
                shared.listed_game(game).ok_or(TeacherError::NoSuchGame)?
            }
            _ => self.settings.game,
        };
        let before = std::mem::replace(&mut self.game, shared.game_of(self.settings));
        if before.key != self.game.key {
            // What the teacher has revealed of one game would give away the next.
            self.chart_revealed = false;
            if self.claims_shown == ClaimsShown::All {
                self.claims_shown = ClaimsShown::Wrong;
            }
        }
        if change.game.is_some() && self.made_up_rules().is_none() {
            self.game_choice = change.game;
        }
        self.claims_shown = change.claims_shown.unwrap_or(self.claims_shown);
        if let Some(hints) = change.hints {
            self.settings.hints = hints;
            self.hints_choice = Some(hints);
        }
        self.door_closed = change.door_closed.unwrap_or(self.door_closed);
        self.list_only = change.list_only.unwrap_or(self.list_only);
        self.chart_revealed = change.chart_revealed.unwrap_or(self.chart_revealed);
        Ok(())
    }

    /// Takes the chart and the claims off the board.
    pub(super) fn clear_board(&mut self) {
        self.claims_shown = ClaimsShown::None;
        self.chart_revealed = false;
    }

    /// Returns the message as the class will see it.
    pub(super) fn pause(&mut self, typed: &str) -> Result<&str, TeacherError> {
        Ok(self.pause.insert(teachers_text(typed, LONGEST_MESSAGE)?))
    }

    /// Returns whether the lesson was paused.
    pub(super) fn resume(&mut self) -> bool {
        self.pause.take().is_some()
    }

    pub(super) fn attendance(&self) -> &Attendance {
        &self.attendance
    }

    pub(super) fn attendance_mut(&mut self) -> &mut Attendance {
        &mut self.attendance
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self.attendance.phase(), LessonPhase::Ended { .. })
    }

    /// The first lesson at which a pupil who is added now is expected. One who `is_latecomer` is not
    /// expected at this one, unless it is an automatic one, which may last for ever.
    pub(super) fn first_for(&self, is_latecomer: bool) -> LessonId {
        let is_too_late = self.has_ended() || (is_latecomer && !self.attendance.is_automatic());
        LessonId(self.id.0 + u64::from(is_too_late))
    }

    /// The key of the game whose labels are this lesson's.
    pub(super) fn marked_game(&self) -> &str {
        self.marked_game.as_deref().unwrap_or(&self.game.key)
    }

    pub(super) fn id(&self) -> LessonId {
        self.id
    }

    pub(super) fn title(&self) -> &str {
        &self.title
    }

    pub(super) fn settings(&self) -> GameSettings {
        self.settings
    }

    pub(super) fn game(&self) -> &Arc<Variant> {
        &self.game
    }

    pub(super) fn made_up_rules(&self) -> Option<OwnRules> {
        match self.settings.game {
            DefaultGame::MadeUp(rules) => Some(rules),
            DefaultGame::Listed(_) => None,
        }
    }

    /// Returns whether the data file had yet to learn which game is in force. The caller saves it if so.
    pub(super) fn mark_game_saved(&mut self) -> bool {
        !std::mem::replace(&mut self.is_game_saved, true)
    }

    pub(super) fn claims_shown(&self) -> ClaimsShown {
        self.claims_shown
    }

    pub(super) fn is_door_closed(&self) -> bool {
        self.door_closed
    }

    pub(super) fn is_list_only(&self) -> bool {
        self.list_only
    }

    pub(super) fn is_chart_revealed(&self) -> bool {
        self.chart_revealed
    }

    /// The teacher's message, which may be empty, while the lesson is paused.
    pub(super) fn pause_message(&self) -> Option<&str> {
        self.pause.as_deref()
    }

    pub(super) fn is_paused(&self) -> bool {
        self.pause.is_some()
    }
}

/// What the teacher has typed, made safe for a terminal, if it is no longer than `limit`.
pub(crate) fn teachers_text(typed: &str, limit: usize) -> Result<String, TeacherError> {
    plain_text(typed, limit).ok_or(TeacherError::TooLong { limit })
}
