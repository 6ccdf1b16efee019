//! Who has come to the lesson, and whether it is still taking place.

use jiff::{SignedDuration, Timestamp};
use rustc_hash::FxHashSet;

use crate::classroom::class::{LessonPhase, PlayerId};

/// While pupils are connected, the data file is told so this often.
const SAVED_EVERY: SignedDuration = SignedDuration::from_mins(1);

pub(in crate::classroom::class) struct Attendance {
    /// This is as the data file has it.
    phase: LessonPhase,
    is_automatic: bool,
    last_active: Timestamp,
    attendees: FxHashSet<PlayerId>,
}

impl Attendance {
    pub(super) fn new(phase: LessonPhase, is_automatic: bool, attendees: Vec<PlayerId>) -> Self {
        let (LessonPhase::InProgress {
            active_at: last_active,
        }
        | LessonPhase::Ended { at: last_active }) = phase;
        Self {
            phase,
            is_automatic,
            last_active,
            attendees: attendees.into_iter().collect(),
        }
    }

    pub(super) fn phase(&self) -> LessonPhase {
        self.phase
    }

    pub(in crate::classroom::class) fn is_automatic(&self) -> bool {
        self.is_automatic
    }

    /// Whether time alone can end the lesson. It never ends one that the teacher did not start.
    pub(in crate::classroom::class) fn can_time_out(&self) -> bool {
        !self.is_automatic && matches!(self.phase, LessonPhase::InProgress { .. })
    }

    /// When the lesson came to an end for want of pupils, if it has. The wall clock decides, so time
    /// with the server stopped or the laptop asleep counts.
    pub(in crate::classroom::class) fn timed_out_at(&self, now: Timestamp) -> Option<Timestamp> {
        (self.can_time_out()
            && now.duration_since(self.last_active) >= LessonPhase::LONGEST_UNATTENDED)
            .then_some(self.last_active)
    }

    /// Notes that a pupil is connected.
    pub(in crate::classroom::class) fn note_activity(&mut self, now: Timestamp) {
        self.last_active = now;
    }

    /// Returns whether the latest activity is due to be saved. The caller saves the lesson if so.
    pub(in crate::classroom::class) fn take_unsaved_activity(&mut self) -> bool {
        let is_due = self.can_time_out()
            && matches!(self.phase, LessonPhase::InProgress { active_at } if self.last_active.duration_since(active_at).abs() >= SAVED_EVERY);
        if is_due {
            self.phase = LessonPhase::InProgress {
                active_at: self.last_active,
            };
        }
        is_due
    }

    pub(super) fn end(&mut self, at: Timestamp) {
        self.phase = LessonPhase::Ended { at };
    }

    /// Returns whether this is news, and so has to be saved. Nobody attends a lesson that has ended.
    pub(in crate::classroom::class) fn mark_present(&mut self, id: PlayerId) -> bool {
        matches!(self.phase, LessonPhase::InProgress { .. }) && self.attendees.insert(id)
    }

    pub(in crate::classroom::class) fn was_present(&self, id: PlayerId) -> bool {
        self.attendees.contains(&id)
    }

    pub(in crate::classroom::class) fn forget(&mut self, id: PlayerId) {
        self.attendees.remove(&id);
    }
}
