//! The answer to `hint`: whether the position can be won, how, and why.

use itertools::Itertools;
use serde::Serialize;

use super::taking::{Taking, choice_of};
use crate::game::{LastStick, Piles, Position, Solver, letter};

/// It takes this many of the numbers to leave to see their pattern.
const NUMBERS_SHOWN: usize = 7;

/// Advice on one position. A terminal shows its `message`, and JSON has all of it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Hint {
    winning: bool,
    /// Every winning move is listed, but not before the last step.
    moves: Vec<Taking>,
    pub(super) message: String,
    /// These say the same as `message`, for a page to lay out.
    parts: Vec<HintPart>,
    /// This comes only in answer to `hint step`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    step: Option<HintStep>,
}

/// How much a hint gives away. Asking again in the same position gives the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum HintStep {
    /// It says only whether the position can be won.
    Outlook,
    Nudge,
    Move,
}

impl HintStep {
    pub(crate) fn after(last: Option<Self>) -> Self {
        match last {
            None => Self::Outlook,
            Some(Self::Outlook) => Self::Nudge,
            Some(Self::Nudge | Self::Move) => Self::Move,
        }
    }

    /// What a terminal is told to type for the next step.
    pub(super) fn invitation(self) -> Option<&'static str> {
        match self {
            Self::Outlook => Some("Type hint again for a nudge."),
            Self::Nudge => Some("Type hint once more for the answer."),
            Self::Move => None,
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
enum HintPart {
    Paragraph { text: String, idea: Idea },
    Table { rows: Vec<BinaryRow> },
}

/// What a paragraph says, for a page to word in another language.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
enum Idea {
    CanWin,
    CannotWin,
    /// The hint's `moves` win.
    Take,
    TakeLittle,
    WorkUp {
        lost: u32,
    },
    ThinkAhead,
    LookAt {
        pile: char,
    },
    Balanced,
    LeaveOnly {
        size: u32,
    },
    /// These are the first sizes to leave. `last` is the largest, if it is not among them.
    Leave {
        sizes: Vec<u32>,
        last: Option<u32>,
    },
    Apart {
        gap: u32,
    },
    ReachSmaller,
    SizesInBinary,
    WorthsInBinary,
    NimSum,
    LeaveZero,
    TwistNow {
        by_worth: bool,
    },
    TwistLater {
        by_worth: bool,
    },
}

/// A pile's value, or their nim-sum. Every row of a table has the same number of binary digits.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BinaryRow {
    label: String,
    binary: String,
    /// This is the pile's value, or the nim-sum.
    value: u32,
}

impl Hint {
    pub(super) fn new(solver: &Solver, piles: Piles) -> Self {
        let position = Position::new(solver, piles);
        let moves = position.winning_moves();
        let takings = moves.iter().copied().map(Taking::from).collect_vec();
        let advice = match moves[..] {
            [] => "No move wins against perfect play. Take a little, and watch for a slip.".into(),
            [only] if piles.is_single() => format!(
                "You can win: take {}, which leaves {}.",
                only.count(),
                piles.after(only).total()
            ),
            _ => format!("You can win: take {}.", choice_of(&takings, piles)),
        };
        let idea = if moves.is_empty() {
            Idea::TakeLittle
        } else {
            Idea::Take
        };
        let mut parts = vec![paragraph(idea, advice)];
        parts.extend(match piles.sizes() {
            &[size] => numbers_to_leave(solver, size),
            _ => nim_sum(position),
        });
        Self {
            winning: position.is_won(),
            moves: takings,
            message: parts.iter().map(HintPart::lines).join("\n"),
            parts,
            step: None,
        }
    }

    pub(super) fn of_step(solver: &Solver, piles: Piles, step: HintStep) -> Self {
        let position = Position::new(solver, piles);
        let winning = position.is_won();
        let part = match step {
            HintStep::Outlook if winning => paragraph(Idea::CanWin, "You can win from here."),
            HintStep::Outlook => paragraph(Idea::CannotWin, "No move wins against perfect play."),
            HintStep::Nudge => nudge(solver, position),
            HintStep::Move => {
                return Self {
                    step: Some(step),
                    ..Self::new(solver, piles)
                };
            }
        };
        Self {
            winning,
            moves: Vec::new(),
            message: part.lines(),
            parts: vec![part],
            step: Some(step),
        }
    }
}

impl HintPart {
    /// The part as plain text, in which a table is indented and its columns are aligned.
    fn lines(&self) -> String {
        match self {
            Self::Paragraph { text, .. } => text.clone(),
            Self::Table { rows } => {
                let width = rows.iter().map(|row| row.label.len()).max().unwrap_or(0);
                let line = |row: &BinaryRow| format!("  {:width$}  {}", row.label, row.binary);
                rows.iter().map(line).join("\n")
            }
        }
    }
}

fn paragraph(idea: Idea, text: impl Into<String>) -> HintPart {
    HintPart::Paragraph {
        text: text.into(),
        idea,
    }
}

/// A way to think about the position, which stops short of the move.
fn nudge(solver: &Solver, position: Position<'_>) -> HintPart {
    match (position.piles(), position.find_winning_moves().next()) {
        (&[size], _) => match solver
            .lost_sizes(size.saturating_sub(1))
            .find(|&lost| lost > 0)
        {
            Some(lost) => paragraph(
                Idea::WorkUp { lost },
                format!(
                    "Work up from the small piles. Whoever has to move at {lost} loses. From which piles can you leave {lost}? What is the next pile that loses?"
                ),
            ),
            None => paragraph(
                Idea::ThinkAhead,
                "Think of each move that you could make, and what your opponent does next.",
            ),
        },
        (_, Some(winning)) => {
            let pile = letter(winning.pile());
            paragraph(
                Idea::LookAt { pile },
                format!("Look at pile {pile}. Try to leave piles that balance each other."),
            )
        }
        (_, None) => paragraph(
            Idea::Balanced,
            "These piles balance each other. Whatever you take, can your opponent mend it?",
        ),
    }
}

/// Explains the strategy for one pile, which is to leave a size that is lost for the mover.
fn numbers_to_leave(solver: &Solver, size: u32) -> Vec<HintPart> {
    let first = solver.lost_sizes(size).take(NUMBERS_SHOWN).collect_vec();
    if let [only] = first[..] {
        return vec![paragraph(
            Idea::LeaveOnly { size: only },
            format!("The only number to leave is {only}."),
        )];
    }
    let mut numbers = first.iter().join(", ");
    let last = solver
        .lost_sizes(size)
        .next_back()
        .filter(|last| !first.contains(last));
    if let Some(last) = last {
        numbers += &format!(" and so on, up to {last}");
    }
    let take = solver.rules().take();
    let why = match take.most() {
        Some(most) if take.runs(most).len() == 1 => paragraph(
            Idea::Apart { gap: most + 1 },
            format!(
                "They are {gap} apart. Whatever your opponent takes from one of them, \
             take the rest of {gap} to reach the next.",
                gap = most + 1
            ),
        ),
        _ => paragraph(
            Idea::ReachSmaller,
            "Whatever your opponent takes from one of them, you can reach a smaller one.",
        ),
    };
    vec![
        paragraph(
            Idea::Leave { sizes: first, last },
            format!("The numbers to leave for your opponent: {numbers}."),
        ),
        why,
    ]
}

/// Explains the strategy for several piles, which is to leave a nim-sum of 0.
fn nim_sum(position: Position<'_>) -> Vec<HintPart> {
    let introduction = if is_worth_its_size(position) {
        paragraph(Idea::SizesInBinary, "Write each pile in binary:")
    } else {
        paragraph(
            Idea::WorthsInBinary,
            "A pile is worth the smallest number that no move from it is worth. In binary:",
        )
    };
    let mut parts = vec![
        introduction,
        binary_table(position),
        paragraph(
            Idea::NimSum,
            "The nim-sum has a 1 under each column with an odd number of 1s.",
        ),
    ];
    parts.extend(strategy(position));
    parts
}

/// When any number may be taken, a pile is worth its size, and a hint need not speak of worth.
fn is_worth_its_size(position: Position<'_>) -> bool {
    position.rules().take().most().is_none()
}

fn binary_table(position: Position<'_>) -> HintPart {
    let bits = format!("{:b}", position.values().max().unwrap_or(0)).len();
    let digits = position.to_piles().largest().to_string().len();
    let row = |label, value: u32| BinaryRow {
        label,
        binary: format!("{value:0bits$b}"),
        value,
    };
    let mut rows = Vec::new();
    for (index, (size, value)) in position.piles().iter().zip(position.values()).enumerate() {
        let mut label = format!("{} {size:digits$}", letter(index));
        if !is_worth_its_size(position) {
            label += &format!(" is worth {value:2}");
        }
        rows.push(row(label, value));
    }
    rows.push(row("nim-sum".into(), position.nim_sum()));
    HintPart::Table { rows }
}

/// Says what to do with the nim-sum, including the exception for when the last stick loses.
fn strategy(position: Position<'_>) -> Vec<HintPart> {
    const RULE: &str = "Leave a nim-sum of 0: every move breaks it, and you can always mend it.";
    if position.rules().last_stick() == LastStick::Wins {
        return vec![paragraph(Idea::LeaveZero, RULE)];
    }
    let by_worth = !is_worth_its_size(position);
    let has = if by_worth { "is worth" } else { "has" };
    let twist = format!("once no pile {has} more than 1, leave an odd number of 1s");
    let reaches_twist = |winning| position.after(winning).is_twisted();
    if position.is_twisted() || position.find_winning_moves().any(reaches_twist) {
        vec![paragraph(
            Idea::TwistNow { by_worth },
            format!(
                "Usually you would make it 0, but here is the twist. The last stick loses, so {twist}."
            ),
        )]
    } else {
        vec![
            paragraph(Idea::LeaveZero, RULE),
            paragraph(
                Idea::TwistLater { by_worth },
                format!("There is a twist at the end: {twist}."),
            ),
        ]
    }
}
