//! One simulated pupil: what it makes of each event, and what it types after how long.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use fastrand::Rng;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use strum::VariantArray;
use tokio::time::Instant;

use super::skill::Skill;
use crate::game::{LARGEST_STUDIED, LastStick, Rules, Solver, Take, letter};
use crate::load::Plan;

const HUMAN_THINK: Duration = Duration::from_secs(3);

/// A pupil waits this many thinks for a match before giving up.
const THINKS_OF_PATIENCE: u32 = 8;

/// Names from earlier rehearsals are skipped, up to this many.
const MOST_NAMES_TRIED: u32 = 100;

pub(super) struct Pupil {
    pub(super) has_joined: bool,
    pub(super) games: u64,
    skill: Skill,
    /// The code of their class, until they have typed it.
    class_code: Option<String>,
    /// The numbers that their name may still have.
    numbers: Box<dyn Iterator<Item = u32> + Send>,
    rng: Rng,
    think: Duration,
    solver: Option<Solver>,
    in_tournament: bool,
    invited_by: Option<String>,
    /// The number of a task that they have been told to start or to go on with.
    task: Option<u64>,
}

impl Pupil {
    pub(super) fn new(plan: &Plan, number: u32, class_size: u32) -> Self {
        Self {
            has_joined: false,
            games: 0,
            class_code: plan.class_code.clone(),
            skill: Skill::VARIANTS[(number as usize - 1) % Skill::VARIANTS.len()],
            numbers: Box::new((0..MOST_NAMES_TRIED).map(move |round| number + round * class_size)),
            rng: Rng::with_seed(plan.seed.wrapping_add(number.into())),
            think: plan.think.map_or(HUMAN_THINK, |think| think.0),
            solver: None,
            in_tournament: false,
            invited_by: None,
            task: None,
        }
    }

    /// Takes in any event but a prompt or a farewell.
    pub(super) fn notice(&mut self, event: &Value) -> Result<()> {
        let field = |name: &str| event[name].as_str().unwrap_or_default();
        match (field("event"), field("topic")) {
            ("joined", _) => self.has_joined = true,
            ("started", _) | (_, "quiz_started") => {
                self.solver = Some(solver_for(event).context("rules that make no sense")?)
            }
            ("over", _) => self.games += 1,
            ("error", _) if !self.has_joined && field("code") != "name_taken" => {
                bail!("joining was refused: {}", event["message"])
            }
            (_, topic @ ("tournament" | "tournament_over")) => {
                self.in_tournament = topic == "tournament"
            }
            (_, "task") => {
                self.task = event["task"]["id"]
                    .as_u64()
                    .filter(|_| matches!(field("change"), "set" | "suspended"))
            }
            (_, "invited") => self.invited_by = Some(field("name").to_owned()),
            (_, "invitation_ended") => self.invited_by = None,
            _ => {}
        }
        Ok(())
    }

    /// The line that answers `prompt`, and when the pupil will have thought of it.
    pub(super) fn answer(&mut self, prompt: &Value) -> Result<Option<(String, Instant)>> {
        let mut pause = self.think.mul_f64(0.3 + 1.4 * self.rng.f64());
        let line = match prompt["for"].as_str().unwrap_or_default() {
            "start" if self.class_code.is_some() => {
                pause = Duration::ZERO;
                format!("class {}", self.class_code.take().unwrap_or_default())
            }
            "start" if !self.has_joined => {
                let number = self
                    .numbers
                    .next()
                    .context("every name is taken; delete the old simulated pupils")?;
                format!("rehearse {number:02} {}", self.skill)
            }
            "start" if self.task.is_some() => {
                format!("task {}", self.task.take().unwrap_or_default())
            }
            "start" => match self.invited_by.take() {
                Some(name) => format!("match {name}"),
                None if !self.in_tournament && self.rng.u8(..4) == 0 => self.conjecture(),
                None if self.in_tournament || self.rng.u8(..3) > 0 => "match".to_owned(),
                None => "challenge".to_owned(),
            },
            "wait" if prompt["why"] == "pairing" && !self.in_tournament => {
                pause = self.think * THINKS_OF_PATIENCE;
                "cancel".to_owned()
            }
            "wait" => return Ok(None),
            _ => self
                .turn(prompt)
                .context("a position that makes no sense")?,
        };
        Ok(Some((line, Instant::now() + pause)))
    }

    /// A claim about the game that they played last, or now and then a quiz.
    fn conjecture(&mut self) -> String {
        match &self.solver {
            Some(solver) if self.rng.u8(..3) > 0 => format!(
                "claim {}",
                self.skill
                    .claim(solver, self.games, &mut self.rng)
                    .iter()
                    .join(" ")
            ),
            _ => "quiz".to_owned(),
        }
    }

    fn turn(&mut self, prompt: &Value) -> Option<String> {
        let position = self
            .solver
            .as_ref()?
            .position(&Vec::deserialize(&prompt["piles"]).ok()?)
            .ok()?;
        if prompt["for"] == "first" {
            let goes_first = self.skill.goes_first(position, self.games, &mut self.rng);
            return Some(if goes_first { "yes" } else { "no" }.to_owned());
        }
        if prompt["for"] == "quiz"
            && self
                .skill
                .says_nothing_wins(position, self.games, &mut self.rng)
        {
            return Some("0".to_owned());
        }
        let chosen = self.skill.choose(position, self.games, &mut self.rng)?;
        Some(format!("{} {}", letter(chosen.pile()), chosen.count()))
    }
}

fn solver_for(started: &Value) -> Option<Solver> {
    let take = match Vec::<u32>::deserialize(&started["take"]) {
        Ok(counts) => Take::from_counts(counts).ok()?,
        Err(_) => Take::any(),
    };
    let rules = Rules::new(take, LastStick::from_word(started["last_stick"].as_str()?)?);
    Solver::new(rules, LARGEST_STUDIED).ok()
}
