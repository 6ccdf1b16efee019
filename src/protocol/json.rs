//! Events as JSON objects, for bots and the browser.
//!
//! The types here, and those that they contain, are the format that `docs/json.md` describes.
//! Fields are written in the order in which they are declared. Programs rely on what has been
//! released, so add a field at the end of its object, and never rename or remove one.

use std::time::Duration;

use serde::Serialize;

use super::description::GameDescription;
use super::hint::Hint;

use super::review::WordedReview;
use super::taking::Taking;
use super::{
    Actor, ClaimReport, Event, Look, Notice, Opponent, Prompt, PromptHeader, QuizReport, Refusal,
    phrases,
};
use crate::game::{Ending, Kind, Piles, Quiz, Take};

const PROTOCOL: u32 = 1;

/// Appends `event` to `out` as one line, unless it is for terminals only.
pub(super) fn write(
    event: &Event,
    header: PromptHeader,
    out: &mut Vec<u8>,
) -> serde_json::Result<()> {
    match SessionEvent::new(event, header) {
        Some(notice @ SessionEvent::Notice { .. }) => write_notice(&notice, out),
        Some(object) => write_line(&object, out),
        None => Ok(()),
    }
}

pub(crate) fn write_line(object: &impl Serialize, out: &mut Vec<u8>) -> serde_json::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.extend_from_slice(b"\r\n");
    Ok(())
}

/// Writes a `text` event with its `topic` second, where somebody who reads the lines looks for it.
/// serde would put the tag of a flattened enum after the `message`.
pub(crate) fn write_notice(notice: &impl Serialize, out: &mut Vec<u8>) -> serde_json::Result<()> {
    let mut value = serde_json::to_value(notice)?;
    if let Some(object) = value.as_object_mut()
        && let Some(topic) = object.shift_remove("topic")
    {
        object.shift_insert(1, "topic".into(), topic);
    }
    write_line(&value, out)
}

/// One line of JSON mode, or one WebSocket message.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum SessionEvent<'a> {
    Hello {
        protocol: u32,
    },
    Started {
        #[serde(flatten)]
        game: GameDescription,
        /// This is a person's name, or the computer's level.
        opponent: &'a str,
        computer: bool,
        kind: Kind,
    },
    Moved {
        by: Mover,
        #[serde(flatten)]
        chosen: Taking,
        /// These are the piles after the move.
        piles: Piles,
    },
    Over {
        result: GameResult,
        reason: Ending,
    },
    Hint(Hint),
    Review(WordedReview),
    Claim(&'a ClaimReport),
    Quiz(&'a QuizReport),
    Score {
        won: u64,
        lost: u64,
        all_won: u64,
        all_lost: u64,
        online: usize,
    },
    #[serde(rename = "text")]
    Notice {
        message: String,
        #[serde(flatten)]
        notice: &'a Notice,
    },
    Error {
        #[cfg_attr(test, ts(type = "ErrorCode"))]
        code: &'static str,
        message: String,
        #[serde(flatten)]
        details: RefusalDetails<'a>,
    },
    Prompt {
        #[serde(flatten)]
        header: PromptHeader,
        #[serde(flatten)]
        question: Question,
    },
    Bye {
        #[cfg_attr(test, ts(type = "Farewell"))]
        reason: &'static str,
    },
}

/// What a page needs, beside a refusal's code, to word it in another language.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct RefusalDetails<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) limit: Option<usize>,
    /// The rule that a name breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        test,
        ts(
            optional,
            type = r#""length" | "too_many_bytes" | "invisible" | "loose_marks" | "reserved""#
        )
    )]
    pub(crate) fault: Option<&'static str>,
    /// Where names are kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) address: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mover {
    You,
    Opponent,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameResult {
    Won,
    Lost,
}

/// What a prompt asks. Against a person, `clock_ms` is the time that is left to answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "for", rename_all = "snake_case")]
pub(crate) enum Question {
    Start,
    First {
        piles: Piles,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        clock_ms: Option<u64>,
    },
    Move {
        piles: Piles,
        /// For each pile, these are the runs of counts that it allows, as `[least, most]`.
        legal: Vec<Vec<[u32; 2]>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        clock_ms: Option<u64>,
    },
    /// The answer is a move, or `0` for "nothing wins".
    Quiz {
        piles: Piles,
        legal: Vec<Vec<[u32; 2]>>,
        number: u8,
        of: usize,
    },
    Wait {
        #[cfg_attr(test, ts(type = "Waiting"))]
        why: &'static str,
    },
}

impl<'a> SessionEvent<'a> {
    fn new(event: &'a Event, header: PromptHeader) -> Option<Self> {
        Some(match event {
            Event::Hello => Self::Hello { protocol: PROTOCOL },
            Event::Started {
                variant,
                piles,
                kind,
                opponent,
                ..
            } => Self::Started {
                game: GameDescription::new(variant, *piles),
                opponent: match opponent {
                    Opponent::Computer(level) => level.into(),
                    Opponent::Person(name) => name,
                },
                computer: matches!(opponent, Opponent::Computer(_)),
                kind: *kind,
            },
            // A program has no use for a drawing, since `started` and `moved` give it the piles.
            Event::Table { .. } => return None,
            Event::Moved {
                by, chosen, piles, ..
            } => Self::Moved {
                by: match by {
                    Actor::You => Mover::You,
                    Actor::Computer | Actor::Person(_) => Mover::Opponent,
                },
                chosen: Taking::from(*chosen),
                piles: *piles,
            },
            Event::Over { won, ending, .. } => Self::Over {
                result: if *won {
                    GameResult::Won
                } else {
                    GameResult::Lost
                },
                reason: *ending,
            },
            Event::Hint {
                variant,
                piles,
                step,
                in_steps: true,
            } => Self::Hint(Hint::of_step(&variant.solver, *piles, *step)),
            Event::Hint { variant, piles, .. } => Self::Hint(Hint::new(&variant.solver, *piles)),
            Event::Claim(report) => Self::Claim(report),
            Event::Quiz(report) => Self::Quiz(report),
            Event::Review(review) => Self::Review(WordedReview::new(review)),
            Event::Score { own, all, online } => Self::Score {
                won: own.won,
                lost: own.lost,
                all_won: all.won,
                all_lost: all.lost,
                online: *online,
            },
            Event::Notice(notice) => Self::Notice {
                message: notice.message(),
                notice,
            },
            Event::Refused { refusal, look } => Self::Error {
                code: refusal.into(),
                message: error_message(refusal, *look),
                details: RefusalDetails {
                    limit: match *refusal {
                        Refusal::PileTooLarge { limit } => Some(limit as usize),
                        _ => None,
                    },
                    ..RefusalDetails::default()
                },
            },
            Event::Prompt(prompt) => Self::Prompt {
                header,
                question: Question::new(prompt),
            },
            Event::Bye(farewell) => Self::Bye {
                reason: farewell.code(),
            },
        })
    }
}

impl Question {
    fn new(prompt: &Prompt) -> Self {
        let milliseconds = |left: Duration| left.as_millis() as u64;
        match prompt {
            Prompt::Start => Self::Start,
            Prompt::First { piles, clock } => Self::First {
                piles: *piles,
                clock_ms: clock.map(milliseconds),
            },
            Prompt::Move {
                piles, take, clock, ..
            } => Self::Move {
                piles: *piles,
                legal: legal(take, *piles),
                clock_ms: clock.map(milliseconds),
            },
            Prompt::Quiz {
                piles,
                take,
                number,
            } => Self::Quiz {
                piles: *piles,
                legal: legal(take, *piles),
                number: *number,
                of: Quiz::LENGTH,
            },
            Prompt::Wait(wait) => Self::Wait { why: wait.code },
        }
    }
}

/// For each pile, the runs of counts that it allows, as `[least, most]`.
pub(crate) fn legal(take: &Take, piles: Piles) -> Vec<Vec<[u32; 2]>> {
    let runs = |&size| {
        let runs = take.runs(size).into_iter();
        runs.map(|run| [*run.start(), *run.end()]).collect()
    };
    piles.sizes().iter().map(runs).collect()
}

/// A refusal's own words speak of sticks, so an illegal move in Candies is worded here.
fn error_message(refusal: &Refusal, look: Option<Look>) -> String {
    match (refusal, look) {
        (&Refusal::IllegalMove { most, .. }, Some(Look::Candies)) => {
            // Candies allows every count up to the largest.
            let counts = phrases::counts(&Take::any(), most);
            let candies = if most == 1 { "candy" } else { "candies" };
            format!("You can only remove {counts} {candies}.")
        }
        _ => refusal.to_string(),
    }
}
