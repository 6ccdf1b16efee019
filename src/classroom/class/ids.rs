//! The numbers of classes, and of their players, lessons and tasks.
//!
//! Each class counts its players, lessons and tasks from 1, and that number is all that its teacher and its
//! pupils see. The id has the class in its upper half, so ids are unique on the whole server, and no
//! number that a client sends can reach into another class.

use serde::{Serialize, Serializer};

/// A server holds at most this many classes at a time.
pub(crate) const MOST_CLASSES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ClassId(pub(crate) u32);

/// It is never given to anybody else, even after its player has been deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayerId(pub(crate) u64);

/// Lesson ids only increase, so the current lesson has its class's highest id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LessonId(pub(crate) u64);

/// Task ids only increase, and that of a deleted task is not used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TaskId(pub(crate) u64);

impl ClassId {
    /// Whatever names no class means this one, which cannot be deleted.
    pub(crate) const FIRST: Self = Self(0);

    pub(crate) fn player(self, number: u32) -> PlayerId {
        PlayerId(self.id_of(number))
    }

    pub(crate) fn lesson(self, number: u32) -> LessonId {
        LessonId(self.id_of(number))
    }

    pub(crate) fn task(self, number: u32) -> TaskId {
        TaskId(self.id_of(number))
    }

    /// The lowest and the highest id that a player, a lesson or a task of this class can have.
    pub(crate) fn id_range(self) -> [u64; 2] {
        [self.id_of(0), self.id_of(u32::MAX)]
    }

    fn id_of(self, number: u32) -> u64 {
        u64::from(self.0) << 32 | u64::from(number)
    }

    fn of(id: u64) -> Self {
        Self((id >> 32) as u32)
    }
}

impl PlayerId {
    pub(crate) fn class(self) -> ClassId {
        ClassId::of(self.0)
    }

    pub(crate) fn number(self) -> u32 {
        self.0 as u32
    }
}

impl LessonId {
    pub(crate) fn class(self) -> ClassId {
        ClassId::of(self.0)
    }

    pub(crate) fn number(self) -> u32 {
        self.0 as u32
    }
}

impl TaskId {
    pub(crate) fn class(self) -> ClassId {
        ClassId::of(self.0)
    }

    pub(crate) fn number(self) -> u32 {
        self.0 as u32
    }
}

impl Serialize for PlayerId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.number())
    }
}

impl Serialize for LessonId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.number())
    }
}
