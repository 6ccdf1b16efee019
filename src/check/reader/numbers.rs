//! Sorts the numbers in a reply into what the computer took and what is left.

use super::words::{Side, Token, has, is_second_player, tokens};

pub(super) const TAKING: &str = "take takes took taken taking remove removes removed removing pick picks \
    picked picking grab grabs grabbed choose chooses chose chosen eat eats ate draw draws drew \
    pull pulls pulled play plays played select selects selected snatch snatches snatched";
const LEFT_AFTER: &str = "left remain remains remaining table pile bowl jar board";
const LEFT_BEFORE: &str = "left leaving leaves leave remain remains remaining there";
/// These words make a clause a rule or a refusal, and not the report of a move.
const RULING: &str = "not can may must if whoever who most least max maximum min minimum than \
    between please each";

/// The numbers of one reply, each list in the order of printing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::check) struct Numbers {
    /// What a clause with both the computer and a verb of taking reports.
    announced: Vec<i64>,
    /// What a clause with only one of those two reports.
    hinted: Vec<i64>,
    /// What is said to be left.
    left: Vec<i64>,
    /// The numbers that no known word explains.
    bare: Vec<i64>,
}

/// What has been read of a clause since its last number.
#[derive(Default)]
struct Clause {
    subject: Option<Side>,
    is_taking: bool,
    is_leaving: bool,
    is_rule: bool,
    is_score: bool,
}

impl Numbers {
    pub(in crate::check) fn read(text: &str) -> Self {
        let mut numbers = Self::default();
        for line in text.lines() {
            numbers.read_line(&without_ranges(tokens(line)));
        }
        numbers
    }

    /// The move that the computer is named as making.
    pub(in crate::check) fn announced(&self) -> Option<i64> {
        self.announced.first().copied()
    }

    /// The likeliest reading of the computer's move.
    pub(in crate::check) fn taken(&self) -> Option<i64> {
        self.announced().or(self.hinted.last().copied())
    }

    /// Whether the reply can be read as saying that the computer took `count`.
    pub(in crate::check) fn says_taken(&self, count: i64) -> bool {
        match self.announced() {
            Some(announced) => announced == count,
            None => self.hinted.contains(&count) || self.bare.contains(&count),
        }
    }

    /// The numbers that are plainly said to be left.
    pub(in crate::check) fn left(&self) -> &[i64] {
        &self.left
    }

    /// Every number but those of rules, scores and the player's own move.
    pub(in crate::check) fn all(&self) -> impl Iterator<Item = i64> {
        [&self.announced, &self.hinted, &self.left, &self.bare]
            .into_iter()
            .flatten()
            .copied()
    }

    /// Whether the reply can be read as saying that `count` are left.
    pub(in crate::check) fn says_left(&self, count: i64) -> bool {
        let is_hint = self.announced().is_some() && self.hinted.contains(&count);
        self.left.contains(&count) || self.bare.contains(&count) || is_hint
    }

    fn read_line(&mut self, line: &[Token]) {
        let mut clause = Clause::default();
        for (index, token) in line.iter().enumerate() {
            match token {
                Token::Number(number) => {
                    let previous = index.checked_sub(1).map(|before| &line[before]);
                    let rest = &line[index + 1..];
                    let words = rest.iter().take(4).take_while(|next| next.is_word());
                    let is_ordinal = previous.is_some_and(|word| word.is("game round player"))
                        || previous.is_some_and(|word| word.is("turn move"))
                            && clause.subject.is_none();
                    if !is_ordinal || has(&rest[..words.clone().count()], LEFT_AFTER) {
                        self.place(*number, &clause, &rest[..words.count()]);
                    }
                    if !is_ordinal {
                        clause = Clause::default();
                    }
                }
                Token::Word(_) if token.is("last final") && clause.is_taking => {
                    if clause.subject != Some(Side::Player) && !clause.is_rule {
                        self.hinted.push(1);
                    }
                    clause.is_taking = false;
                }
                Token::Word(_) if is_second_player(&line[index..]) => {
                    clause.subject = Some(Side::Computer)
                }
                Token::Word(_) => clause.add(token),
                Token::Dash => {}
                Token::Pause | Token::Stop => clause = Clause::default(),
            }
        }
    }

    fn place(&mut self, number: i64, clause: &Clause, after: &[Token]) {
        let is_left = has(after, LEFT_AFTER) && !has(after, "from off");
        let is_rule = clause.is_rule || has(after, "most max maximum");
        let is_score = clause.is_score || after.iter().any(|word| word.outcome().is_some());
        if clause.is_taking && !is_rule && !(is_left && clause.subject == Some(Side::Player)) {
            self.record_move(number, clause.subject);
        } else if is_left || clause.is_leaving && !is_rule {
            self.left.push(number);
        } else if !is_rule && !is_score {
            self.place_by_subject(number, clause, after);
        }
    }

    fn place_by_subject(&mut self, number: i64, clause: &Clause, after: &[Token]) {
        if has(after, "taken removed picked eaten") {
            self.record_move(
                number,
                after.iter().find_map(Token::side).or(clause.subject),
            );
        } else if clause.subject == Some(Side::Computer) {
            self.hinted.push(number.abs());
        } else {
            self.bare.push(number);
        }
    }

    fn record_move(&mut self, number: i64, subject: Option<Side>) {
        match subject {
            Some(Side::Computer) => self.announced.push(number),
            Some(Side::Player) => {}
            None => self.hinted.push(number),
        }
    }
}

impl Clause {
    fn add(&mut self, word: &Token) {
        if let Some(side) = word.side() {
            // In "takes my usual 2", the one who takes has already been named.
            if !self.is_taking || self.subject.is_none() {
                self.subject = Some(side);
            }
        } else if word.is(TAKING) {
            self.is_taking = true;
            self.is_leaving = false;
        } else if word.is(LEFT_BEFORE) {
            self.is_taking = false;
            self.is_leaving = true;
        }
        self.is_rule |= word.is(RULING);
        self.is_score |= word.outcome().is_some() || word.is("score");
    }
}

/// Removes "1-3", "1 to 4" and "1, 2 or 3", which say what may be taken and not what was.
fn without_ranges(line: Vec<Token>) -> Vec<Token> {
    let joins = |token: &Token| {
        matches!(token, Token::Dash | Token::Pause) || token.is("to and or through")
    };
    let mut kept = Vec::new();
    let mut index = 0;
    while index < line.len() {
        let mut end = index;
        // "Takes 1 (4 now)" is no list, since a list goes on with 2.
        let is_aside =
            matches!(line[index..], [_, Token::Pause, Token::Number(next), ..] if next != 2);
        if line[index] == Token::Number(1) && !is_aside {
            let run = line[index + 1..]
                .iter()
                .take_while(|token| joins(token) || matches!(token, Token::Number(1..=4)));
            let last_number = run
                .enumerate()
                .filter(|(_, token)| token.number().is_some())
                .last();
            end += last_number.map_or(0, |(offset, _)| offset + 1);
        }
        let mut after = line[end + 1..]
            .iter()
            .take(3)
            .take_while(|next| next.is_word());
        if end > index && !after.any(|word| word.is("left remain remains remaining")) {
            kept.push(Token::Pause);
            index = end;
        } else {
            kept.push(line[index].clone());
        }
        index += 1;
    }
    kept
}
