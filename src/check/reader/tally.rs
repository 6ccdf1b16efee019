//! The games won and lost, in any order and most layouts.

use super::numbers::TAKING;
use super::words::{Side, Token, has, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Won,
    Lost,
    /// The label of some other figure, such as the games played.
    Other,
    Number(i64),
}

impl Item {
    fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }
}

/// The first figures that `text` gives for the player's games won and lost.
pub(in crate::check) fn read_tally(text: &str) -> Option<(i64, i64)> {
    // "Computer: 1" may be a score or a move, so it counts only where plainer labels are missing.
    read_figures(text, false).or_else(|| read_figures(text, true))
}

fn read_figures(text: &str, sides_are_labels: bool) -> Option<(i64, i64)> {
    let mut pairs = Vec::new();
    // These labels still lack numbers, like the head of a table.
    let mut waiting = Vec::new();
    for line in text.lines().map(tokens) {
        let mut subject = None;
        for clause in clauses(&line) {
            let mut items = items_of(clause, &mut subject, sides_are_labels);
            if items.iter().all(Item::is_number) {
                items.splice(..0, waiting.drain(..));
            }
            waiting = pair_up(&items, &mut pairs);
        }
    }
    let first = |label| pairs.iter().find(|pair| pair.0 == label).map(|pair| pair.1);
    first(Item::Won).zip(first(Item::Lost))
}

/// Splits a line at punctuation and at "and", but only once a clause has its number.
fn clauses(line: &[Token]) -> Vec<&[Token]> {
    let mut found = Vec::new();
    let mut start = 0;
    for (index, token) in line.iter().enumerate() {
        let has_number = line[start..index]
            .iter()
            .any(|seen| seen.number().is_some());
        // The halves of "You 2 - 3 Computer" have their labels on opposite sides.
        let is_middle = matches!(
            line[index..],
            [Token::Dash, Token::Number(_), Token::Word(_), ..]
        );
        if *token == Token::Stop
            || has_number && is_middle
            || has_number && (*token == Token::Pause || token.is("and but"))
        {
            found.push(&line[start..index]);
            start = index + 1;
        }
    }
    found.push(&line[start..]);
    found
}

fn items_of(clause: &[Token], subject: &mut Option<Side>, sides_are_labels: bool) -> Vec<Item> {
    let label = |is_players: bool| if is_players { Item::Won } else { Item::Lost };
    let outcome = |token: &Token| token.outcome().or(token.is("w l").then(|| token.is("w")));
    let has_label = clause
        .iter()
        .any(|token| outcome(token).is_some() || token.is("played"));
    let mut items = Vec::new();
    for (index, token) in clause.iter().enumerate() {
        let (before, after) = (&clause[..index], &clause[index + 1..]);
        let follows = |list| {
            before
                .iter()
                .rfind(|word| !word.is("the"))
                .is_some_and(|word| word.is(list))
        };
        if let Some(number) = token.number() {
            if !follows("of")
                || before
                    .iter()
                    .rev()
                    .nth(1)
                    .is_some_and(|word| word.is("total"))
            {
                items.push(Item::Number(number));
            }
        } else if let Some(wins) = outcome(token) {
            let is_credited = after.first().is_some_and(|word| word.is("by for"));
            let credited = after
                .iter()
                .take(3)
                .find_map(Token::side)
                .filter(|_| is_credited);
            items.push(label(
                wins == (credited.or(*subject) != Some(Side::Computer)),
            ));
        } else if let Some(side) = token.side() {
            if !has_label && sides_are_labels && !has(clause, TAKING) {
                items.push(label(side == Side::Player));
            } else if !follows("against to with beat by for") {
                *subject = Some(side);
            }
        } else if token.is("played rate ratio streak percentage draws ties online")
            || token.is("total") && !after.first().is_some_and(|word| word.is("of"))
        {
            items.push(Item::Other);
        }
    }
    items
}

/// Gives each number its label, and returns the labels that are left over at the end.
fn pair_up(items: &[Item], pairs: &mut Vec<(Item, i64)>) -> Vec<Item> {
    let numbers_lead =
        items.first().is_some_and(Item::is_number) && !items.last().is_some_and(Item::is_number);
    let mut runs = items.chunk_by(|a, b| a.is_number() == b.is_number());
    if !numbers_lead && items.first().is_some_and(Item::is_number) {
        runs.next();
    }
    while let Some(first) = runs.next() {
        let Some(second) = runs.next() else {
            return first.to_vec();
        };
        let (labels, numbers) = if numbers_lead {
            (second, first)
        } else {
            (first, second)
        };
        // "Won/lost: 2/3" pairs in order. Otherwise a number takes the label next to it.
        let labels = match labels.len().checked_sub(numbers.len()) {
            Some(extra) if !numbers_lead => &labels[extra..],
            _ => labels,
        };
        let numbers = match numbers.len().checked_sub(labels.len()) {
            Some(extra) if numbers_lead => &numbers[extra..],
            _ => numbers,
        };
        for (label, number) in labels.iter().zip(numbers) {
            if let Item::Number(number) = number {
                pairs.push((*label, *number));
            }
        }
    }
    Vec::new()
}
