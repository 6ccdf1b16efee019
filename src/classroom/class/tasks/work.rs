//! One pupil's work on one task.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::classroom::protocol::{TaskKind, TaskState};
use crate::game::{LARGEST_STUDIED, Move, Piles, Quiz, TestedClaim, Variant};

/// The teacher sees this many of a pupil's latest claims, and the count of them all.
const MOST_CLAIMS_KEPT: usize = 10;

/// The record from which a mark comes. Once it is done, nothing changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    pub(crate) state: TaskState,
    /// How many questions were answered, challenges played or claims made.
    pub(crate) steps: u32,
    /// How many of those were right, or were won.
    pub(crate) right: u32,
    /// When the pupil last worked on it.
    pub(crate) changed_at: Timestamp,
    pub(crate) detail: Option<Box<WorkDetail>>,
}

/// The data file keeps this as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum WorkDetail {
    /// An unfinished quiz: each question's piles, and each answer's pile and count.
    Quiz {
        questions: Vec<Vec<u32>>,
        answers: Vec<Option<(usize, u32)>>,
    },
    /// The latest comes last.
    Claims(Vec<TestedClaim>),
}

impl Work {
    pub(crate) fn latest_claims(&self) -> &[TestedClaim] {
        match self.detail.as_deref() {
            Some(WorkDetail::Claims(claims)) => claims,
            _ => &[],
        }
    }

    /// The quiz as the pupil left it, if they have begun one.
    pub(in crate::classroom::class) fn quiz(&self, game: &Arc<Variant>) -> Option<Quiz> {
        let WorkDetail::Quiz { questions, answers } = self.detail.as_deref()? else {
            return None;
        };
        let questions = questions
            .iter()
            .map(|sizes| Piles::new(sizes, LARGEST_STUDIED).ok());
        let answers = answers
            .iter()
            .map(|answer| answer.map(|(pile, count)| Move::new(pile, count)));
        Some(Quiz::resume(
            Arc::clone(game),
            questions.collect::<Option<_>>()?,
            answers.collect(),
        ))
    }

    pub(in crate::classroom::class) fn record_quiz(&mut self, quiz: &Quiz) {
        self.steps = quiz.answers().len() as u32;
        self.right = quiz.right_answers() as u32;
        self.detail = Some(Box::new(WorkDetail::Quiz {
            questions: quiz
                .questions()
                .iter()
                .map(|piles| piles.sizes().to_vec())
                .collect(),
            answers: quiz
                .answers()
                .iter()
                .map(|answer| answer.map(|it| (it.pile(), it.count())))
                .collect(),
        }));
        if quiz.question().is_none() {
            self.finish();
        }
    }

    pub(in crate::classroom::class) fn record_challenge(&mut self, won: bool) {
        self.steps += 1;
        self.right += u32::from(won);
        if Some(self.steps) == TaskKind::Challenges.out_of() {
            self.finish();
        }
    }

    pub(in crate::classroom::class) fn record_claim(&mut self, claim: &TestedClaim) {
        self.steps = self.steps.saturating_add(1);
        let earlier = self.latest_claims();
        let kept = &earlier[earlier.len().saturating_sub(MOST_CLAIMS_KEPT - 1)..];
        self.detail = Some(Box::new(WorkDetail::Claims(
            kept.iter().chain([claim]).cloned().collect(),
        )));
        if claim.is_the_rule {
            self.right = 1;
            self.finish();
        }
    }

    /// Marks the work as it stands.
    pub(super) fn finish(&mut self) {
        self.state = TaskState::Done;
        self.detail
            .take_if(|detail| matches!(**detail, WorkDetail::Quiz { .. }));
    }
}
