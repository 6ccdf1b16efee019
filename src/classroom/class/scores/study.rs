//! What one pupil has shown in one lesson, game by game: positions, claims and quizzes.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::understanding::{Assessment, assess, explain};
use crate::game::{Attempt, Piles, Quiz, TestedClaim, Variant};

/// Of each game, this many of the latest claims are kept, and as many quizzes.
const MOST_KEPT: usize = 5;

/// Only a teacher who makes up game after game can come to more than this. The oldest then goes.
const MOST_GAMES: usize = 32;

/// The data file keeps this as JSON, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Study(Vec<GameStudy>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct GameStudy {
    /// This is the game's [key](Variant::key).
    game: Box<str>,
    evidence: Evidence,
    /// Most pupils make no claim and take no quiz in most games, so these take no room until then.
    conjectures: Option<Box<Conjectures>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Conjectures {
    counts: Findings,
    claims: Vec<TestedClaim>,
    quizzes: Vec<u8>,
    /// Whether `counts.quiz_right` is the mark of a task, which no quiz of the pupil's own replaces.
    #[serde(default)]
    is_task_marked: bool,
}

/// How a pupil's claims and quizzes in one game have gone. Claims never change their label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Findings {
    pub(crate) claims: u32,
    /// This is the number of their first claim that was the rule, which tells a thought from a search.
    pub(crate) rule_found_at: Option<u32>,
    pub(crate) quizzes: u32,
    /// How many of eight questions were right, in the teacher's quiz if they have done one, and
    /// otherwise in the latest that they finished.
    pub(crate) quiz_right: Option<u8>,
}

/// All that lies behind a pupil's label in one game.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameEvidence {
    game: String,
    #[serde(flatten)]
    assessment: Assessment,
    #[serde(flatten)]
    findings: Findings,
    why: String,
    /// These are in the order in which they were first met, as are the two lists below.
    positions: Vec<MetPosition>,
    latest_claims: Vec<MadeClaim>,
    latest_quizzes: Vec<u8>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MetPosition {
    piles: Vec<u32>,
    right: bool,
    dealt: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MadeClaim {
    claim: String,
    /// This is the smallest pile that it gets wrong, or null if it holds.
    fails_at: Option<u32>,
}

impl From<&TestedClaim> for MadeClaim {
    fn from(tested: &TestedClaim) -> Self {
        Self {
            claim: tested.text.clone(),
            fails_at: tested.counterexample.map(|wrong| wrong.pile),
        }
    }
}

impl Study {
    /// The keys of the games in which the pupil has shown anything.
    pub(crate) fn games(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|it| &*it.game)
    }

    pub(crate) fn assessment(&self, game: &str) -> Assessment {
        assess(self.find(game).map_or(&[], |it| it.evidence.positions()))
    }

    /// Why the pupil has their label in this game, in a sentence or two for the teacher.
    pub(crate) fn reason(&self, game: &str) -> String {
        explain(self.find(game).map_or(&[], |it| it.evidence.positions()))
    }

    pub(crate) fn findings(&self, game: &str) -> Findings {
        self.conjectures(game)
            .map(|it| it.counts)
            .unwrap_or_default()
    }

    /// The latest comes last.
    pub(crate) fn latest_claims(&self, game: &str) -> &[TestedClaim] {
        self.conjectures(game).map_or(&[], |it| &it.claims)
    }

    pub(crate) fn has_quiz_mark(&self) -> bool {
        self.games()
            .any(|game| self.findings(game).quiz_right.is_some())
    }

    pub(super) fn has_claims(&self) -> bool {
        self.0.iter().any(|it| {
            it.conjectures
                .as_ref()
                .is_some_and(|it| it.counts.claims > 0)
        })
    }

    pub(crate) fn has_met(&self, game: &Variant, piles: Piles) -> bool {
        self.find(&game.key)
            .is_some_and(|it| it.evidence.has_met(piles))
    }

    /// Whether [`add_attempt`](Self::add_attempt) would change anything.
    pub(crate) fn is_news(&self, game: &Variant, attempt: &Attempt<'_>) -> bool {
        self.find(&game.key)
            .is_none_or(|it| it.evidence.is_news(attempt))
    }

    pub(crate) fn add_attempt(&mut self, game: &Variant, attempt: &Attempt<'_>) {
        self.entry(game).evidence.add(attempt);
    }

    pub(crate) fn add_claim(&mut self, game: &Variant, claim: TestedClaim) {
        let conjectures = self.entry(game).conjectures.get_or_insert_default();
        let counts = &mut conjectures.counts;
        counts.claims = counts.claims.saturating_add(1);
        counts.rule_found_at = counts
            .rule_found_at
            .or(claim.is_the_rule.then_some(counts.claims));
        conjectures
            .claims
            .retain(|earlier| earlier.text != claim.text);
        // Later claims do not push out the best that holds, which the board needs for the reveal.
        let claims = &mut conjectures.claims;
        if claims.len() >= MOST_KEPT {
            let best = claims
                .iter()
                .position_max_by_key(|it| it.is_the_rule.then_some(it.up_to));
            claims.remove(usize::from(best == Some(0) && claims[0].is_the_rule));
        }
        push_latest(claims, claim, MOST_KEPT);
    }

    /// Counts a quiz that the pupil chose to take. Its answers have been added one by one already, and
    /// it has a mark only if it was finished.
    pub(crate) fn add_own_quiz(&mut self, quiz: &Quiz) {
        let conjectures = self.count_quiz(quiz.variant());
        if quiz.question().is_none() {
            let right = quiz.right_answers() as u8;
            push_latest(&mut conjectures.quizzes, right, MOST_KEPT);
            if !conjectures.is_task_marked {
                conjectures.counts.quiz_right = Some(right);
            }
        }
    }

    /// Counts a quiz that the teacher set, and that has just been marked.
    pub(crate) fn add_task_quiz(&mut self, game: &Variant, right: u8) {
        let conjectures = self.count_quiz(game);
        push_latest(&mut conjectures.quizzes, right, MOST_KEPT);
        conjectures.counts.quiz_right = Some(right);
        conjectures.is_task_marked = true;
    }

    fn count_quiz(&mut self, game: &Variant) -> &mut Conjectures {
        let conjectures = self.entry(game).conjectures.get_or_insert_default();
        conjectures.counts.quizzes = conjectures.counts.quizzes.saturating_add(1);
        conjectures
    }

    pub(crate) fn explained(&self) -> Vec<GameEvidence> {
        let explained = |study: &GameStudy| {
            let positions = study.evidence.positions();
            let claims = self.latest_claims(&study.game).iter();
            GameEvidence {
                game: study.game.to_string(),
                assessment: assess(positions),
                findings: self.findings(&study.game),
                why: explain(positions),
                positions: positions
                    .iter()
                    .map(|met| MetPosition {
                        piles: met.piles(),
                        right: met.is_right(),
                        dealt: met.is_dealt(),
                    })
                    .collect(),
                latest_claims: claims.map(MadeClaim::from).collect(),
                latest_quizzes: study
                    .conjectures
                    .as_ref()
                    .map(|it| it.quizzes.clone())
                    .unwrap_or_default(),
            }
        };
        self.0.iter().map(explained).collect()
    }

    fn find(&self, game: &str) -> Option<&GameStudy> {
        self.0.iter().find(|it| *it.game == *game)
    }

    fn conjectures(&self, game: &str) -> Option<&Conjectures> {
        self.find(game)?.conjectures.as_deref()
    }

    fn entry(&mut self, game: &Variant) -> &mut GameStudy {
        let index = self
            .0
            .iter()
            .position(|it| *it.game == game.key)
            .unwrap_or_else(|| {
                push_latest(
                    &mut self.0,
                    GameStudy {
                        game: game.key.as_str().into(),
                        ..GameStudy::default()
                    },
                    MOST_GAMES,
                );
                self.0.len() - 1
            });
        &mut self.0[index]
    }
}

/// These lists are short and there is one for every pupil, so they keep no spare room.
fn push_latest<T>(list: &mut Vec<T>, item: T, most: usize) {
    list.drain(..usize::from(list.len() >= most));
    list.reserve_exact(1);
    list.push(item);
}
