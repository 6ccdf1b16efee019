//! Hints and reviews, in words.

use itertools::Itertools;

use super::phrases::{either, sizes, taking};
use crate::game::{LastStick, Piles, Position, Record, Side, Solver, Step, Verdict, letter};

/// More winning moves than this would bury the explanation. JSON lists them all.
const MOVES_SHOWN: usize = 4;

/// How many of the numbers to leave it takes to see their pattern.
const NUMBERS_SHOWN: usize = 7;

pub(super) fn hint(solver: &Solver, piles: Piles) -> String {
    let position = Position::new(solver, piles);
    let verdict = match position.winning_moves()[..] {
        [] => "No move wins against perfect play. Take a little, and watch for a slip.".to_owned(),
        [only] if piles.is_single() => {
            format!(
                "You can win: take {}, which leaves {}.",
                only.count(),
                piles.after(only).total()
            )
        }
        _ => format!("You can win: take {}.", winning_moves(position)),
    };
    let reason = match piles.sizes() {
        &[size] => numbers_to_leave(solver, size),
        _ => nim_sum(position),
    };
    format!("{verdict}\n{reason}")
}

fn winning_moves(position: Position<'_>) -> String {
    let moves = position.winning_moves().into_iter().take(MOVES_SHOWN);
    either(moves.map(|winning| taking(winning, position.piles())))
}

fn numbers_to_leave(solver: &Solver, size: u32) -> String {
    let take = solver.rules().take();
    let is_lost = |&size: &u32| !Position::new(solver, Piles::single(size)).is_won();
    let first = (0..=size).filter(is_lost).take(NUMBERS_SHOWN).collect_vec();
    let mut numbers = first.iter().join(", ");
    if let Some(last) = (0..=size)
        .rev()
        .find(is_lost)
        .filter(|last| !first.contains(last))
    {
        numbers += &format!(" and so on, up to {last}");
    }
    let why = match take.most() {
        _ if first.len() == 1 => return format!("The only number to leave is {numbers}."),
        Some(most) if take.runs(most).len() == 1 => format!(
            "They are {0} apart. Whatever your opponent takes from one of them, take the rest of {0} to reach the next.",
            most + 1
        ),
        _ => {
            "Whatever your opponent takes from one of them, you can reach a smaller one.".to_owned()
        }
    };
    format!("The numbers to leave for your opponent: {numbers}.\n{why}")
}

fn nim_sum(position: Position<'_>) -> String {
    let (values, sum) = (position.values().collect_vec(), position.nim_sum());
    let bits = values
        .iter()
        .map(|value| format!("{value:b}").len())
        .max()
        .unwrap_or(1);
    let digits = position
        .piles()
        .iter()
        .map(|size| size.to_string().len())
        .max()
        .unwrap_or(1);
    let is_plain_nim = position.rules().take().most().is_none();
    let mut rows = Vec::new();
    for (index, (size, value)) in position.piles().iter().zip(&values).enumerate() {
        let worth = if is_plain_nim {
            String::new()
        } else {
            format!(" is worth {value:2}")
        };
        rows.push((format!("{} {size:digits$}{worth}", letter(index)), *value));
    }
    rows.push(("nim-sum".to_owned(), sum));
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let table = rows
        .iter()
        .map(|(label, value)| format!("  {label:width$}  {value:0bits$b}"));

    let mut lines = vec![if is_plain_nim {
        "Write each pile in binary:".to_owned()
    } else {
        "A pile is worth the smallest number that no move from it is worth. In binary:".to_owned()
    }];
    lines.extend(table);
    lines.push("The nim-sum has a 1 under each column with an odd number of 1s.".to_owned());
    lines.push(strategy(
        position,
        if is_plain_nim { "has" } else { "is worth" },
    ));
    lines.join("\n")
}

fn strategy(position: Position<'_>, has: &str) -> String {
    const RULE: &str = "Leave a nim-sum of 0: every move breaks it, and you can always mend it.";
    let twist = format!("once no pile {has} more than 1, leave an odd number of 1s");
    let ends_twisted = || {
        position
            .winning_moves()
            .iter()
            .any(|&m| position.after(m).is_twisted())
    };
    match position.rules().last_stick() {
        LastStick::Wins => RULE.to_owned(),
        LastStick::Loses if position.is_twisted() || ends_twisted() => {
            format!(
                "Usually you would make it 0, but here is the twist. The last stick loses, so {twist}."
            )
        }
        LastStick::Loses => format!("{RULE}\nThere is a twist at the end: {twist}."),
    }
}

pub(super) fn review(record: &Record, side: Side) -> String {
    let own = record
        .game
        .steps()
        .filter(|step| step.side == side)
        .collect_vec();
    let mut lines = own
        .iter()
        .enumerate()
        .map(|(index, step)| mark(index + 1, step))
        .collect_vec();
    let last_mistake = own
        .iter()
        .rposition(|step| step.verdict() == Verdict::Mistake);
    let was_winning = own
        .last()
        .is_some_and(|step| step.verdict() == Verdict::Right);
    lines.push(match (record.winner == Some(side), last_mistake) {
        _ if own.is_empty() => "You made no moves in that game.".to_owned(),
        (true, Some(_)) => "You won, but a perfect opponent would have punished that.".to_owned(),
        (true, None) => "You won without a single mistake. Well played!".to_owned(),
        (false, _) if was_winning => "You were winning when the game stopped.".to_owned(),
        (false, Some(index)) => format!(
            "Move {} gave the game away: taking {} would have won.",
            index + 1,
            winning_moves(own[index].before),
        ),
        (false, None) => {
            let better = if record.game.first() == side {
                "second"
            } else {
                "first"
            };
            format!(
                "You never had a winning move. From {}, go {better}.",
                sizes(record.game.start().sizes())
            )
        }
    });
    lines.join("\n")
}

fn mark(number: usize, step: &Step<'_>) -> String {
    let verdict = match step.verdict() {
        Verdict::Right => "right".to_owned(),
        Verdict::Mistake => format!("MISTAKE, taking {} wins", winning_moves(step.before)),
        Verdict::Hopeless => "no winning move here".to_owned(),
    };
    let piles = step.before.piles();
    format!(
        "{number:2}. At {} you took {}: {verdict}.",
        sizes(piles),
        taking(step.chosen, piles)
    )
}
