//! What marking one program comes to.

use super::assignment::Requirement;
use super::reader::harmless;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Outcome {
    Passed,
    /// There is evidence that the program broke the rule.
    Failed,
    /// A person has to look.
    Unsure,
    /// The program never got as far as reading any input.
    NotRun,
}

/// Why a check did not pass, with the run that shows it. All its text is safe to print.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    outcome: Outcome,
    problem: String,
    expected: String,
    input: Vec<String>,
    printed: String,
    /// If the run crashed or went into a loop, this is the same for every run that did so in that way.
    breakdown: Option<Box<str>>,
}

impl Finding {
    /// `printed` must be safe to print already.
    pub(super) fn unsure(
        expected: String,
        problem: String,
        input: Vec<String>,
        printed: String,
    ) -> Self {
        Self {
            outcome: Outcome::Unsure,
            problem: harmless(&problem),
            expected,
            input,
            printed,
            breakdown: None,
        }
    }

    pub(super) fn not_run(problem: String, printed: String) -> Self {
        let expected = "A program that starts and asks a question.".into();
        Self {
            outcome: Outcome::NotRun,
            ..Self::unsure(expected, problem, Vec::new(), printed)
        }
    }

    pub(super) fn with_breakdown(self, breakdown: Option<String>) -> Self {
        Self {
            breakdown: breakdown.map(Into::into),
            ..self
        }
    }

    pub(super) fn failed(self) -> Self {
        Self {
            outcome: Outcome::Failed,
            ..self
        }
    }

    /// Another check's failure, which keeps this one from being made.
    pub(super) fn into_obstacle(self) -> Self {
        Self {
            outcome: Outcome::Unsure,
            ..self
        }
    }

    pub(super) fn with_problem(self, problem: String) -> Self {
        Self { problem, ..self }
    }

    /// A breakdown fails only the check whose own step brought it on. For any other it is an obstacle.
    pub(super) fn blamed(self) -> Self {
        if self.breakdown.is_some() {
            self.failed()
        } else {
            self
        }
    }

    pub(super) fn breakdown(&self) -> Option<&str> {
        self.breakdown.as_deref()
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
    finding: Option<Finding>,
}

impl Mark {
    pub(super) fn new(requirement: Requirement, finding: Option<Finding>) -> Self {
        Self {
            requirement,
            finding,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        self.requirement.0
    }

    pub(super) fn sentence(&self) -> &'static str {
        self.requirement.1
    }

    pub(super) fn outcome(&self) -> Outcome {
        self.finding
            .as_ref()
            .map_or(Outcome::Passed, |it| it.outcome)
    }

    pub(super) fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }
}

/// Every check of one program, in the assignment's order, and advice that costs no mark.
#[derive(Debug)]
pub(crate) struct Marks {
    checks: Vec<Mark>,
    advice: Option<String>,
}

impl Marks {
    /// One mistake costs one mark, so of the checks that one breakdown has failed, only the first stays so.
    pub(super) fn new(mut checks: Vec<Mark>, advice: Option<String>) -> Self {
        let mut counted = Vec::new();
        let findings = checks.iter_mut().filter_map(|mark| mark.finding.as_mut());
        for finding in findings.filter(|it| it.outcome == Outcome::Failed) {
            if counted.contains(&finding.breakdown) {
                finding.outcome = Outcome::Unsure;
                finding.problem += " That has cost an earlier mark already.";
            } else if finding.breakdown.is_some() {
                counted.push(finding.breakdown.clone());
            }
        }
        Self { checks, advice }
    }

    pub(crate) fn passed(&self) -> bool {
        self.score() == self.checks.len()
    }

    pub(super) fn score(&self) -> usize {
        self.with(Outcome::Passed).count()
    }

    /// How many checks are neither passed nor failed.
    pub(super) fn undecided(&self) -> usize {
        self.with(Outcome::Unsure)
            .chain(self.with(Outcome::NotRun))
            .count()
    }

    /// The score, unless no check was decided, since that is no zero.
    pub(super) fn score_if_any(&self) -> Option<usize> {
        (self.undecided() < self.checks.len()).then(|| self.score())
    }

    pub(super) fn with(&self, outcome: Outcome) -> impl Iterator<Item = &Mark> {
        self.checks
            .iter()
            .filter(move |mark| mark.outcome() == outcome)
    }

    pub(super) fn checks(&self) -> &[Mark] {
        &self.checks
    }

    pub(super) fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }

    /// The one problem behind every check's finding, as with a program that does not start.
    pub(super) fn common_problem(&self) -> Option<&str> {
        let mut problems = self
            .checks
            .iter()
            .map(|mark| mark.finding().map(Finding::problem));
        let first = problems.next()??;
        problems
            .all(|problem| problem == Some(first))
            .then_some(first)
    }
}
