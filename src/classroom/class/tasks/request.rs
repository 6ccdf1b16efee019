//! What the teacher asks of a task, and the checks on it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Deserializer};

use super::TaskRecord;
use crate::classroom::class::{TeacherError, teachers_text};
use crate::classroom::protocol::TaskKind;
use crate::game::{Catalog, OwnRules, Variant};
use crate::protocol::own_rules;

const LONGEST_TITLE: usize = 60;
const WEIGHTS: RangeInclusive<f64> = 0.0..=1000.0;

/// A date outside these is a slip, and a spreadsheet might not hold it.
const DUE_YEARS: RangeInclusive<i16> = 1970..=2999;

/// A task to set.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewTask {
    pub(crate) kind: TaskKind,
    /// A listed game's name. With neither this nor `rules`, the game is the lesson's.
    pub(crate) game: Option<String>,
    /// Made-up rules, as they are typed after `rules`.
    pub(crate) rules: Option<String>,
    pub(crate) title: Option<String>,
    pub(crate) due: Option<String>,
    pub(crate) weight: Option<f64>,
}

/// What to change about a task. The rest stays.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TaskAmendment {
    pub(crate) open: Option<bool>,
    pub(crate) title: Option<String>,
    /// `Some(None)`, which is `null` in JSON, takes the due date away.
    #[serde(default, deserialize_with = "even_if_null")]
    pub(crate) due: Option<Option<String>>,
    pub(crate) weight: Option<f64>,
}

fn even_if_null<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(field).map(Some)
}

impl NewTask {
    /// A task in the lesson's game, with the usual title and weight.
    pub(crate) fn of_kind(kind: TaskKind) -> Self {
        Self {
            kind,
            game: None,
            rules: None,
            title: None,
            due: None,
            weight: None,
        }
    }

    pub(super) fn game(
        &self,
        lessons_game: &Arc<Variant>,
        catalog: &Catalog,
    ) -> Result<Arc<Variant>, TeacherError> {
        let game = match (&self.rules, &self.game) {
            (Some(_), Some(name)) if name != OwnRules::SHARED => {
                return Err(TeacherError::GameAndRules);
            }
            (Some(rules), _) => own_rules(rules)
                .map_err(TeacherError::BadRules)?
                .game(OwnRules::SHARED),
            (None, Some(name)) if *name != lessons_game.name => {
                Arc::clone(catalog.find(name).ok_or(TeacherError::NoSuchGame)?)
            }
            _ => Arc::clone(lessons_game),
        };
        if self.kind == TaskKind::Claim && !game.piles.is_single() {
            return Err(TeacherError::ClaimOfSeveralPiles {
                game: game.name.clone(),
            });
        }
        Ok(game)
    }

    /// The fields that can also be changed later.
    pub(super) fn into_amendment(self) -> TaskAmendment {
        TaskAmendment {
            open: None,
            title: self.title,
            due: Some(self.due),
            weight: self.weight,
        }
    }
}

impl TaskAmendment {
    /// The task with all of this but `open`. An empty title leaves the title as it is.
    pub(super) fn applied_to(&self, task: &TaskRecord) -> Result<TaskRecord, TeacherError> {
        let title = teachers_text(self.title.as_deref().unwrap_or_default(), LONGEST_TITLE)?;
        let weight = self.weight.unwrap_or(task.weight);
        if !WEIGHTS.contains(&weight) {
            return Err(TeacherError::BadWeight {
                most: *WEIGHTS.end() as u32,
            });
        }
        Ok(TaskRecord {
            title: if title.is_empty() {
                task.title.clone()
            } else {
                title
            },
            due: match &self.due {
                Some(typed) => typed.as_deref().map(due_date).transpose()?,
                None => task.due,
            },
            weight,
            ..task.clone()
        })
    }
}

fn due_date(typed: &str) -> Result<Timestamp, TeacherError> {
    let due = typed.trim().parse::<Timestamp>().ok();
    due.filter(|&due| DUE_YEARS.contains(&TimeZone::UTC.to_datetime(due).year()))
        .ok_or(TeacherError::BadDueDate)
}
