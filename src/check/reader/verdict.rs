//! Who a reply says has won the game.

use super::words::{Side, Token, has, is_second_player, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Verdict {
    Won,
    Lost,
    /// The reply says both.
    Both,
}

/// These words make a clause a rule, a wish or a score, and not this game's result.
const NOT_A_RESULT: &str = "if whoever whomever who whichever will would could might may try \
    hope going gonna next can unless when avoid total score streak rate games wanna want let";

/// Reads the result for the player. Lines that are also in `known`, such as a banner that is
/// printed for every game, are left out.
pub(in crate::check) fn read_verdict(text: &str, known: &str) -> Option<Verdict> {
    let is_new = |line: &&str| !known.lines().any(|old| old.trim() == line.trim());
    let lines: Vec<_> = text.lines().filter(is_new).map(tokens).collect();
    let mut results = Vec::new();
    for line in &lines {
        for sentence in line.split(|token| *token == Token::Stop) {
            read_sentence(sentence, &mut results);
        }
    }
    // Cheers and sympathy count only where nothing plainer is said.
    if results.is_empty() {
        let said = |list| lines.iter().any(|line| has(line, list));
        results.extend(said("congratulations congrats").then_some(true));
        results.extend((said("better") && said("luck")).then_some(false));
    }
    match (results.contains(&true), results.contains(&false)) {
        (true, true) => Some(Verdict::Both),
        (true, false) => Some(Verdict::Won),
        (false, true) => Some(Verdict::Lost),
        (false, false) => None,
    }
}

/// Whether `text` names a side just before its result, as "You win" and "I have lost" do. Any other
/// reading rests on a guess at who is meant, which is good enough to pass a check and not to fail one.
pub(in crate::check) fn states_result(text: &str) -> bool {
    text.lines().map(tokens).any(|line| {
        line.split(|token| !token.is_word()).any(|clause| {
            let follows_side = |index: usize| {
                clause[index.saturating_sub(3)..index]
                    .iter()
                    .any(|it| it.side().is_some())
            };
            !has(clause, "not never")
                && (0..clause.len())
                    .any(|index| clause[index].outcome().is_some() && follows_side(index))
        })
    })
}

fn read_sentence(sentence: &[Token], results: &mut Vec<bool>) {
    let mut subject = None;
    for clause in
        sentence.split(|token| matches!(token, Token::Pause) || token.is("so but because"))
    {
        if has(clause, "if when unless") {
            return;
        }
        // A dash usually parts two statements, but may also stand for a colon.
        let parts: Vec<_> = clause.split(|token| *token == Token::Dash).collect();
        let is_label = parts[0]
            .last()
            .is_some_and(|word| word.is("winner loser wins losses won lost"))
            && parts[0].len() == 1;
        for part in if is_label { vec![clause] } else { parts } {
            let is_table = subject.is_none() && is_heading(part);
            if !is_table && !has(part, NOT_A_RESULT) {
                read_clause(part, &mut subject, results);
            }
        }
    }
}

/// Whether this is the head of a table of scores, such as "Wins  Losses".
fn is_heading(clause: &[Token]) -> bool {
    let is_label = |token: &Token| token.is("wins losses won lost played and");
    clause.iter().all(is_label) && (clause.len() > 1 || has(clause, "wins losses"))
}

fn read_clause(clause: &[Token], subject: &mut Option<Side>, results: &mut Vec<bool>) {
    let mut is_named = false;
    for (index, token) in clause.iter().enumerate() {
        let (before, after) = (&clause[..index], &clause[index + 1..]);
        if let Some(side) = token.side() {
            *subject = Some(if is_second_player(&clause[index..]) {
                Side::Computer
            } else {
                side
            });
            is_named = true;
        }
        let Some(mut wins) = token.outcome() else {
            continue;
        };
        if is_counted(before, after) || before.last().is_some_and(|word| word.is("to")) {
            continue;
        }
        let object = after.iter().take(5).find_map(Token::side);
        if token.is("defeated defeats beaten") && object.is_some() && !has(after, "by") {
            wins = true;
        }
        wins ^= has(&before[before.len().saturating_sub(3)..], "not never");
        let is_about_object = !is_named && token.is("winner loser victory win champion");
        let who = if is_about_object {
            object.or(*subject)
        } else {
            *subject
        };
        // "Victory!" speaks to the player, whoever was named before. "Bob wins" does not.
        let who = match who {
            // Whoever has beaten the player is the computer, under any name.
            _ if token.is("beat beats") && after.first().is_some_and(|it| it.is("you u")) => {
                Side::Computer
            }
            _ if !is_named && object.is_none() && token.is("victory winner defeat loser") => {
                Side::Player
            }
            None if token.is("wins loses beats") => Side::Computer,
            _ if !is_named && token.is("wins loses") && before.last().is_some_and(is_name) => {
                Side::Computer
            }
            who => who.unwrap_or(Side::Player),
        };
        results.push(wins == (who == Side::Player));
    }
}

fn is_name(word: &Token) -> bool {
    word.is_word() && !word.is("and it thus therefore")
}

/// Whether a word of winning or losing has a number with it, as in a running score.
fn is_counted(before: &[Token], after: &[Token]) -> bool {
    let number_follows = after
        .iter()
        .find(|token| **token != Token::Dash && !token.is("so far by for the you computer"))
        .is_some_and(|token| token.number().is_some());
    let number_leads = match before {
        [.., label, Token::Number(_)] => !label.is("player game round"),
        [Token::Number(_)] => true,
        [.., Token::Number(_), noun] => noun.is("game"),
        _ => false,
    };
    number_follows || number_leads
}
