//! Events as JSON objects, for bots and the browser.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Actor, Event, Opponent, Prompt, Waiting, class_notice, phrases, teaching};
use crate::game::{Move, Piles, Position, Step, Take, Variant, letter};

const PROTOCOL: u32 = 1;

/// Numbers the prompts, so that a bot can answer each question exactly once.
#[derive(Debug, Default)]
pub(super) struct Turns {
    turn: u64,
    /// What the last prompt was for, unless the game has moved on since.
    asked: Option<(&'static str, Option<Waiting>)>,
}

impl Turns {
    /// The object for `event`, if it has one. An unasked prompt that repeats the last has none.
    pub(super) fn render(&mut self, event: &Event, asked: bool) -> Option<Value> {
        match event {
            Event::Started { .. }
            | Event::Moved { .. }
            | Event::Over { .. }
            | Event::Joined { .. } => self.asked = None,
            Event::Prompt(prompt) => {
                let waiting = match prompt {
                    Prompt::Wait(waiting) => Some(*waiting),
                    _ => None,
                };
                let question = (purpose(prompt), waiting);
                let changed = self.asked.replace(question) != Some(question);
                self.turn += u64::from(changed);
                if !changed && !asked {
                    return None;
                }
            }
            _ => {}
        }
        object(event, self.turn)
    }
}

fn purpose(prompt: &Prompt) -> &'static str {
    match prompt {
        Prompt::Start => "start",
        Prompt::First { .. } => "first",
        Prompt::Move { .. } => "move",
        Prompt::Wait(_) => "wait",
    }
}

fn object(event: &Event, turn: u64) -> Option<Value> {
    Some(match event {
        Event::Hello => json!({"event": "hello", "protocol": PROTOCOL}),
        Event::Started {
            variant,
            piles,
            kind,
            opponent,
            ..
        } => {
            let (opponent, computer): (&str, _) = match opponent {
                Opponent::Computer(level) => (level.into(), true),
                Opponent::Person(name) => (name, false),
            };
            let kind: &str = kind.into();
            let terms = json!({"opponent": opponent, "computer": computer, "kind": kind});
            merged([json!({"event": "started"}), game(variant, *piles), terms])
        }
        Event::Table { .. } => return None,
        Event::Moved {
            by, chosen, piles, ..
        } => {
            let by = if *by == Actor::You { "you" } else { "opponent" };
            merged([
                json!({"event": "moved", "by": by}),
                taking(*chosen),
                json!({"piles": piles}),
            ])
        }
        Event::Over { won, ending, .. } => {
            let result = if *won { "won" } else { "lost" };
            json!({"event": "over", "result": result, "reason": <&str>::from(ending)})
        }
        Event::Hint { variant, piles } => {
            let position = Position::new(&variant.solver, *piles);
            json!({
                "event": "hint",
                "winning": position.is_won(),
                "moves": winning_moves(position),
                "message": teaching::hint(&variant.solver, *piles),
            })
        }
        Event::Review { record, side } => {
            let own = record.game.steps().filter(|step| step.side == *side);
            json!({
                "event": "review",
                "moves": own.map(|step| marked(&step)).collect_vec(),
                "message": teaching::review(record, *side),
            })
        }
        Event::Score { own, all, online } => json!({
            "event": "score",
            "won": own.won,
            "lost": own.lost,
            "all_won": all.won,
            "all_lost": all.lost,
            "online": online,
        }),
        Event::Joined { name, alias, code } => merged([
            json!({"event": "joined", "name": name}),
            optional("alias", alias.as_deref()),
            optional("code", code.as_deref()),
            json!({"message": class_notice::welcome(name, alias.as_deref(), code.as_deref())}),
        ]),
        Event::Notice(notice) => text(notice.into(), notice.message(), notice.fields()),
        Event::ClassNotice(news) => text(news.into(), news.message(), news.fields()),
        Event::Refused { refusal, .. } => {
            json!({"event": "error", "code": <&str>::from(refusal), "message": refusal.to_string()})
        }
        Event::Prompt(prompt) => merged([
            json!({"event": "prompt", "turn": turn, "for": purpose(prompt)}),
            question(prompt),
        ]),
        Event::Bye(farewell) => json!({"event": "bye", "reason": <&str>::from(farewell)}),
    })
}

fn text(topic: &str, message: String, fields: Value) -> Value {
    merged([
        json!({"event": "text", "topic": topic, "message": message}),
        fields,
    ])
}

fn question(prompt: &Prompt) -> Value {
    let timed = |fields, clock: &Option<Duration>| {
        merged([
            fields,
            optional("clock_ms", clock.map(|left| left.as_millis() as u64)),
        ])
    };
    match prompt {
        Prompt::Start => json!({}),
        Prompt::First { piles, clock } => timed(json!({"piles": piles}), clock),
        Prompt::Move {
            piles, take, clock, ..
        } => timed(json!({"piles": piles, "legal": legal(take, *piles)}), clock),
        Prompt::Wait(waiting) => json!({"why": <&str>::from(waiting)}),
    }
}

/// An object with that one field, or with none.
fn optional(key: &str, value: Option<impl Into<Value>>) -> Value {
    value.map(|value| (key, value)).into_iter().collect()
}

/// For each pile, the runs of counts that it allows.
fn legal(take: &Take, piles: Piles) -> Vec<Vec<[u32; 2]>> {
    let runs = |&size| {
        take.runs(size)
            .iter()
            .map(|run| [*run.start(), *run.end()])
            .collect()
    };
    piles.sizes().iter().map(runs).collect()
}

pub(super) fn game(variant: &Variant, piles: Piles) -> Value {
    let take = variant.rules().take();
    json!({
        "game": variant.name,
        "piles": piles,
        "take": take.most().map_or(json!("any"), |most| take.counts(most).collect()),
        "last_stick": variant.rules().last_stick().as_str(),
        "rules": phrases::rules(variant, piles),
    })
}

pub(crate) fn marked(step: &Step<'_>) -> Value {
    merged([
        json!({"piles": step.before.piles()}),
        taking(step.chosen),
        json!({"verdict": step.verdict(), "winning_moves": winning_moves(step.before)}),
    ])
}

fn winning_moves(position: Position<'_>) -> Vec<Value> {
    position.winning_moves().into_iter().map(taking).collect()
}

fn taking(chosen: Move) -> Value {
    json!({"pile": letter(chosen.pile()), "count": chosen.count()})
}

/// One object with the fields of all, in order.
fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = objects.into_iter().filter_map(|object| match object {
        Value::Object(fields) => Some(fields),
        _ => None,
    });
    Value::Object(fields.flatten().collect())
}
