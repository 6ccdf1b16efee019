//! Tasks as a pupil hears of them.

use std::fmt;

use itertools::Itertools;
use jiff::Zoned;
use serde::{Deserialize, Serialize, Serializer};

use crate::game::Quiz;
use crate::protocol::description::RuleFields;

/// A terminal lists this many tasks, which leaves room on its screen for the closing advice.
const MOST_LINES: usize = 20;

/// What a task asks of a pupil.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[cfg_attr(test, derive(ts_rs::TS, strum::VariantArray))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TaskKind {
    Play,
    Matches,
    Claim,
    Quiz,
    Challenges,
}

impl TaskKind {
    /// How many right answers, wins or true rules earn full marks. It is `None` for a task that
    /// only directs the class. Stored marks are shares of these, so they must never change.
    pub(crate) fn out_of(self) -> Option<u32> {
        match self {
            Self::Play | Self::Matches => None,
            Self::Claim => Some(1),
            Self::Quiz => Some(Quiz::LENGTH as u32),
            Self::Challenges => Some(5),
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Play => "Play",
            Self::Matches => "Matches",
            Self::Claim => "Find the rule",
            Self::Quiz => "Quiz",
            Self::Challenges => "Challenges",
        }
    }

    /// The number in `title`, if that is the one which a task of this kind gets by default.
    pub(crate) fn number_in_title(self, title: &str, game: &str) -> Option<u32> {
        let rest = title.strip_prefix(self.label())?.strip_prefix(' ')?;
        rest.strip_suffix(&format!(" ({game})"))?.parse().ok()
    }
}

/// How far one pupil has got with a task.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::IntoStaticStr, strum::EnumString,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TaskState {
    #[default]
    NotStarted,
    Started,
    Done,
}

/// A mark from 0 to 100, to two decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number"))]
pub(crate) struct Mark {
    hundredths: u16,
}

impl Mark {
    pub(crate) fn from_percent(percent: f64) -> Self {
        Self {
            hundredths: (percent * 100.0).round() as u16,
        }
    }

    pub(crate) fn percent(self) -> f64 {
        f64::from(self.hundredths) / 100.0
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.percent().fmt(f)
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_plainly(&self.percent(), serializer)
    }
}

/// Writes a whole number as `75` and not `75.0`. The number must not be negative.
pub(crate) fn serialize_plainly<S: Serializer>(
    number: &f64,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        serializer.serialize_u64(*number as u64)
    } else {
        serializer.serialize_f64(*number)
    }
}

/// One task, and the reader's own work on it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OwnTask {
    pub(crate) id: u32,
    pub(crate) kind: TaskKind,
    pub(crate) game: String,
    pub(crate) title: String,
    /// The game's rules in words.
    pub(crate) rules: String,
    /// JSON has it in UTC, and a terminal in the server's time zone.
    #[serde(serialize_with = "in_utc")]
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub(crate) due: Option<Zoned>,
    /// Whether it is open to the reader, as a closed task is to a pupil who may do it again.
    pub(crate) open: bool,
    pub(crate) state: TaskState,
    /// How many questions they have answered, challenges they have played, or claims they have made.
    pub(crate) steps: u32,
    /// This is null until they are done, and for a task that has no mark.
    pub(crate) mark: Option<Mark>,
    #[serde(flatten)]
    pub(crate) fields: RuleFields,
    /// The 2 in "Quiz 2 (sticks)". It is null if the teacher has chosen the title.
    pub(crate) title_number: Option<u32>,
}

fn in_utc<S: Serializer>(time: &Option<Zoned>, serializer: S) -> Result<S::Ok, S::Error> {
    time.as_ref().map(Zoned::timestamp).serialize(serializer)
}

/// What has just happened to a task, or to the reader's work on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum TaskChange {
    /// The teacher has set it, opened it again, or let the reader do it again.
    Set,
    /// The teacher has changed its title or its due date.
    Amended,
    Closed,
    Deleted,
    /// The reader has started or resumed it.
    Started,
    /// The reader has left a quiz, or has ended a challenge that was not the last.
    Suspended,
    Done,
}

impl OwnTask {
    pub(crate) fn is_to_do(&self) -> bool {
        self.open && self.state != TaskState::Done
    }

    pub(super) fn announce(&self, change: TaskChange) -> String {
        let Self {
            id,
            title,
            rules,
            steps,
            ..
        } = self;
        let due = self
            .due_date()
            .map(|date| format!(" It is due on {date}."))
            .unwrap_or_default();
        let mark = self
            .mark
            .map(|mark| format!(" Your mark is {mark} out of 100."))
            .unwrap_or_default();
        let out_of = self.kind.out_of().unwrap_or_default();
        match (change, self.kind) {
            (TaskChange::Set, _) => {
                format!("The teacher has set a task: {title}.{due}\nTo start it, type: task {id}")
            }
            (TaskChange::Amended, _) => format!("The teacher has changed task {id}: {title}.{due}"),
            (TaskChange::Closed, _) => format!("The teacher has closed task {id}: {title}.{mark}"),
            (TaskChange::Deleted, _) => format!("The teacher has taken back task {id}: {title}."),
            (TaskChange::Started, TaskKind::Claim) => format!(
                "Task {id}: {title}.\n{rules}\nWhich piles lose for the player to move? Type play {} to look for them.\nThen list them, like claim 2 4 6, or give a formula: claim 3n+2",
                self.game
            ),
            (TaskChange::Started, TaskKind::Challenges) => format!(
                "Task {id}: {title}. This is challenge {} of {out_of}.",
                steps + 1
            ),
            (TaskChange::Started, _) => format!("Task {id}: {title}."),
            (TaskChange::Suspended, TaskKind::Challenges) => format!(
                "You have played {steps} of {out_of} challenges. For the next, type: task {id}"
            ),
            (TaskChange::Suspended, _) => {
                format!("Your answers are kept. To go on, type: task {id}")
            }
            (TaskChange::Done, _) => format!("You have finished task {id}: {title}.{mark}"),
        }
    }

    fn due_date(&self) -> Option<impl fmt::Display> {
        self.due
            .as_ref()
            .map(|due| due.strftime("%a %-d %b at %H:%M"))
    }

    /// The title comes last, since its width on a terminal cannot be known.
    fn line(&self) -> String {
        let progress = match (self.mark, self.state) {
            (Some(mark), _) => format!("mark {mark}"),
            (None, TaskState::NotStarted) => "to do".to_owned(),
            (None, _) => "started".to_owned(),
        };
        let due = self
            .due_date()
            .filter(|_| self.is_to_do())
            .map(|date| format!("due {date}: "))
            .unwrap_or_default();
        format!("{:3}  {progress:9}  {due}{}", self.id, self.title)
    }
}

/// Words a list of tasks. A reminder has only those that are still to do.
pub(super) fn list(open: &[OwnTask], closed: &[OwnTask], more: usize, is_reminder: bool) -> String {
    let listed = open
        .iter()
        .chain(closed)
        .filter(|task| !is_reminder || task.is_to_do())
        .collect_vec();
    let mut lines = vec![match (is_reminder, listed.is_empty()) {
        (_, true) => "You have no tasks.".to_owned(),
        (true, _) => "You have these tasks to do:".to_owned(),
        (false, _) => "Your tasks, with marks out of 100:".to_owned(),
    }];
    lines.extend(listed.iter().take(MOST_LINES).map(|task| task.line()));
    let more = more + listed.len().saturating_sub(MOST_LINES);
    lines.extend((more > 0).then(|| format!("and {more} more")));
    let first_to_do = listed.iter().find(|task| task.is_to_do());
    lines.extend(
        first_to_do.map(|task| format!("Type task and a number, like this: task {}", task.id)),
    );
    lines.join("\n")
}
