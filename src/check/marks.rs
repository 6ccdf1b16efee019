//! What marking one program comes to.

use super::assignment::Requirement;

/// Why a check failed, with the run that shows it. All its text is safe to print.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    problem: String,
    expected: String,
    input: Vec<String>,
    printed: String,
}

impl Failure {
    pub(super) fn new(
        expected: String,
        problem: String,
        input: Vec<String>,
        printed: String,
    ) -> Self {
        Self {
            problem,
            expected,
            input,
            printed,
        }
    }

    pub(super) fn problem(&self) -> &str {
        &self.problem
    }

    pub(super) fn expected(&self) -> &str {
        &self.expected
    }

    /// The lines that were typed.
    pub(super) fn input(&self) -> &[String] {
        &self.input
    }

    /// The end of the screen, with the typed lines in their places.
    pub(super) fn printed(&self) -> &str {
        &self.printed
    }
}

/// The result of one check, which is worth one mark.
#[derive(Debug)]
pub(super) struct Mark {
    requirement: Requirement,
    failure: Option<Failure>,
}

impl Mark {
    pub(super) fn new(requirement: Requirement, failure: Option<Failure>) -> Self {
        Self {
            requirement,
            failure,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        self.requirement.0
    }

    pub(super) fn sentence(&self) -> &'static str {
        self.requirement.1
    }

    pub(super) fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }
}

/// Every check of one program, in the assignment's order, and advice that costs no mark.
#[derive(Debug)]
pub(crate) struct Marks {
    checks: Vec<Mark>,
    advice: Option<String>,
}

impl Marks {
    pub(super) fn new(checks: Vec<Mark>, advice: Option<String>) -> Self {
        Self { checks, advice }
    }

    pub(crate) fn passed(&self) -> bool {
        self.score() == self.checks.len()
    }

    pub(super) fn score(&self) -> usize {
        self.checks
            .iter()
            .filter(|mark| mark.failure.is_none())
            .count()
    }

    pub(super) fn checks(&self) -> &[Mark] {
        &self.checks
    }

    pub(super) fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }

    /// The one problem behind every check's failure, as with a program that does not start.
    pub(super) fn common_problem(&self) -> Option<&str> {
        let mut problems = self
            .checks
            .iter()
            .map(|mark| mark.failure().map(Failure::problem));
        let first = problems.next()??;
        problems
            .all(|problem| problem == Some(first))
            .then_some(first)
    }
}
