//! Follows the position in a program's game from what it prints, without judging it.

use std::fmt::Display;

use itertools::Itertools;

use super::assignment::Exercise;
use super::dialogue::{Dialogue, ProgramOutput, Subject};
use super::marks::Finding;
use super::reader::{Drawing, Numbers, Question, Verdict, pictures, read_verdict};

pub(super) const CANDIES: i64 = 21;

/// What the computer should take from `left`, after the player has taken `taken`.
pub(super) fn right_move(exercise: Exercise, left: i64, taken: i64) -> i64 {
    match exercise {
        Exercise::Sticks => crate::game::classic(left.try_into().unwrap_or(0)).into(),
        Exercise::Candies => 5 - taken,
    }
}

/// A reply, and the facts in it.
#[derive(Clone, Debug)]
pub(super) struct Seen {
    reply: ProgramOutput,
    numbers: Numbers,
    drawing: Option<Drawing>,
    verdict: Option<Verdict>,
}

impl Seen {
    pub(super) fn reply(&self) -> &ProgramOutput {
        &self.reply
    }

    pub(super) fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    pub(super) fn drawing(&self) -> Option<Drawing> {
        self.drawing
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether it says or draws that so many are left.
    pub(super) fn shows_left(&self, count: i64) -> bool {
        self.numbers.says_left(count) || pictures(self.reply.text(), count)
    }

    fn has_facts(&self) -> bool {
        self.facts() != (None, None, None, None)
    }

    /// Whether both replies tell of the same position. Replies with no facts must be the same text.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.reply.text() == other.reply.text() || self.has_facts() && self.facts() == other.facts()
    }

    fn facts(&self) -> (Option<Drawing>, Option<i64>, Option<i64>, Option<Verdict>) {
        (
            self.drawing,
            self.numbers.taken(),
            self.numbers.left().last().copied(),
            self.verdict,
        )
    }
}

/// A run of a program, with the position that it appears to be in.
///
/// The position follows the program's own computer moves, right or wrong, so that a mistake there
/// does not fail the other checks.
pub(super) struct Game<'a> {
    dialogue: Dialogue<'a>,
    exercise: Exercise,
    opening: ProgramOutput,
    /// The opening and the first turn, whose lines are rules and not results when they come again.
    banner: String,
    /// Every reply before the latest.
    routine: String,
    move_question: Option<Question>,
    /// How many bars too many the first pile had, if one was drawn.
    extra_bars: Option<i64>,
    last: Seen,
    /// What the player's last move left for the computer.
    handed_over: i64,
    left: i64,
}

impl<'a> Game<'a> {
    /// Starts the program, which must then wait for input.
    pub(super) fn open(subject: &'a Subject) -> Result<Self, Finding> {
        let (dialogue, opening) = subject.open()?;
        Self::after_opening(subject, dialogue, opening)
    }

    pub(super) fn after_opening(
        subject: &Subject,
        mut dialogue: Dialogue<'a>,
        mut opening: ProgramOutput,
    ) -> Result<Self, Finding> {
        let exercise = subject.exercise();
        // A server with both exercises, as laststick is, opens with Sticks.
        let offers_sticks = opening
            .text()
            .lines()
            .last()
            .is_some_and(|line| line.contains("sticks"));
        if exercise == Exercise::Candies
            && subject.is_server()
            && offers_sticks
            && !opening.text().contains("21")
        {
            opening = dialogue.say("candies")?;
        }
        if !opening.is_waiting() {
            let problem = format!(
                "{} That was before it asked for a number. {}",
                opening.how_it_ended(),
                opening.error_line()
            );
            return Err(
                dialogue.unsure("A question, and a wait for the answer.", problem.trim_end())
            );
        }
        Ok(Self {
            dialogue,
            exercise,
            banner: opening.text().to_owned(),
            routine: String::new(),
            move_question: (exercise == Exercise::Candies).then(|| opening.question()),
            extra_bars: None,
            last: see(opening.clone(), opening.text()),
            opening,
            handed_over: 0,
            left: if exercise == Exercise::Candies {
                CANDIES
            } else {
                0
            },
        })
    }

    /// Starts the program and comes to the first move. Sticks starts with `pile`, or if the program takes
    /// no such pile, with the nearest that is as good for the player.
    pub(super) fn at_first_move(subject: &'a Subject, pile: i64) -> Result<Self, Finding> {
        let mut game = Self::open(subject)?;
        match game.exercise {
            Exercise::Sticks => game.begin(subject.pile_like(pile))?,
            Exercise::Candies => game.trust_first_count(),
        }
        if game.has_refused_pile() {
            let problem = format!("It does not start a game with {} sticks.", game.left);
            return Err(game.unsure("A game with that many sticks.", problem));
        }
        Ok(game)
    }

    /// Follows a game of Candies from the number that its opening says is left, if that is likely.
    fn trust_first_count(&mut self) {
        let said = self.last.numbers.left().last().copied();
        self.left = said
            .filter(|count| (10..=30).contains(count))
            .unwrap_or(CANDIES);
    }

    /// Follows the count in the latest reply in place of the moves, if it is below `before`.
    pub(super) fn trust_count_below(&mut self, before: i64) {
        let said = self.last.numbers.left().last().copied();
        self.left = said.filter(|&count| count < before).unwrap_or(self.left);
    }

    /// Begins a game of Sticks.
    pub(super) fn begin(&mut self, pile: i64) -> Result<(), Finding> {
        self.say(pile)?;
        self.left = pile;
        self.handed_over = pile;
        if self.move_question.is_none() {
            self.move_question = Some(self.last.reply.question());
            self.extra_bars = self.last.drawing.map(|drawing| drawing.count(pile) - pile);
            if pile > 1 {
                self.banner += "\n";
                self.banner += self.last.reply.text();
            }
        }
        Ok(())
    }

    /// Whether the program has answered the first pile of Sticks by asking for it again.
    pub(super) fn has_refused_pile(&self) -> bool {
        let is_asked_again = self.last.reply.question().is_like(&self.opening.question());
        self.exercise == Exercise::Sticks
            && is_asked_again
            && self.last.drawing.is_none()
            && self.last.reply.is_waiting()
    }

    /// Makes a legal move, and follows the computer's answer.
    pub(super) fn take(&mut self, count: i64) -> Result<(), Finding> {
        self.say(count)?;
        self.follow(count);
        Ok(())
    }

    /// Types a line that should leave the position as it is.
    pub(super) fn say(&mut self, line: impl Display) -> Result<(), Finding> {
        if !self.last.reply.is_waiting() {
            let problem = format!("{} That was too early.", self.last.reply.how_it_ended());
            return Err(self.unsure("Another question.", problem));
        }
        self.routine = format!("{}\n{}", self.routine, self.last.reply.text());
        let reply = self.dialogue.say(&line.to_string())?;
        self.look_at(reply);
        Ok(())
    }

    /// Makes `reply` the latest one, for a check that does its own typing.
    pub(super) fn look_at(&mut self, reply: ProgramOutput) {
        self.last = see(reply, &self.banner);
    }

    fn follow(&mut self, count: i64) {
        self.handed_over = self.left - count;
        let is_possible = |taken: &i64| (1..=self.handed_over).contains(taken);
        let right = right_move(self.exercise, self.handed_over, count);
        let shown = match self.exercise {
            Exercise::Sticks => self
                .drawn(self.handed_over - right)
                .filter(|_| !self.is_at_start()),
            Exercise::Candies => self.last.numbers.left().last().copied(),
        };
        let by_position = shown
            .map(|shown| self.handed_over - shown)
            .filter(is_possible);
        let by_words = self.last.numbers.taken().filter(is_possible);
        // A drawing is read more surely than words. In Candies, the right move is believed if it
        // is named, so that a wrong count and a wrong announcement each cost only their own mark.
        let taken = match self.exercise {
            Exercise::Sticks => by_position.or(by_words),
            Exercise::Candies if self.last.numbers.says_taken(right) => Some(right),
            Exercise::Candies => by_position.or(by_words),
        };
        self.left = (self.handed_over - taken.unwrap_or(right)).max(0);
    }

    /// The sticks in the latest drawing, allowing for a program that always draws too many.
    pub(super) fn drawn(&self, expected: i64) -> Option<i64> {
        let extra = Some(self.extra_bars.unwrap_or(0)).filter(|extra| extra.abs() <= 1)?;
        Some(self.last.drawing?.count(expected + extra) - extra)
    }

    /// Whether the latest reply is plainly what taking `count` from `pile` leads to.
    pub(super) fn shows_move(&self, pile: i64, count: i64) -> bool {
        let numbers = &self.last.numbers;
        let handed_over = pile - count;
        match self.exercise {
            Exercise::Candies => {
                self.last.shows_left(handed_over) && self.last.shows_left(pile - 5)
            }
            Exercise::Sticks => numbers.taken().is_some_and(|taken| {
                taken > 0 && self.drawn(handed_over - taken) == Some(handed_over - taken)
            }),
        }
    }

    /// Whether every line of the latest reply has been seen earlier in this run, apart from its numbers.
    /// Then it tells nothing new, in whatever language.
    pub(super) fn says_nothing_new(&self) -> bool {
        let words = |line: &str| {
            line.replace(
                |c: char| c.is_ascii_digit() || c.is_whitespace() || c == '|',
                "",
            )
        };
        let known = self.routine.lines().map(words).collect_vec();
        self.last
            .reply
            .text()
            .lines()
            .map(words)
            .all(|line| line.is_empty() || known.contains(&line))
    }

    /// Plays to the end with moves that win, or that lose, against any computer. That takes a pile
    /// of two more than a multiple of four.
    pub(super) fn finish(&mut self, to_win: bool) -> Result<(), Finding> {
        loop {
            self.take(((self.left - i64::from(to_win)) % 4).max(1))?;
            if !self.is_in_play() {
                return Ok(());
            }
        }
    }

    /// Whether the program asks its opening question, where that differs from a move's.
    pub(super) fn is_at_start(&self) -> bool {
        let question = self.last.reply.question();
        self.exercise == Exercise::Sticks
            && question.is_like(&self.opening.question())
            && !self.asks_for_move()
    }

    /// Whether the program asks what it asked at the first move.
    pub(super) fn asks_for_move(&self) -> bool {
        let is_same = |first: &Question| first.is_like(&self.last.reply.question());
        self.last.reply.is_waiting() && self.move_question.as_ref().is_some_and(is_same)
    }

    /// Whether the program treats the game as over, rightly or not.
    pub(super) fn is_over(&self) -> bool {
        let has_result = self.last.verdict.is_some();
        if !self.last.reply.is_waiting() || self.is_at_start() {
            true
        } else if self.asks_for_move() {
            has_result && self.left <= 1 && (self.left == 0 || self.last.drawing.is_none())
        } else {
            self.left == 0 || has_result && self.last.drawing.is_none()
        }
    }

    pub(super) fn is_in_play(&self) -> bool {
        self.left > 0 && !self.is_over()
    }

    pub(super) fn left(&self) -> i64 {
        self.left
    }

    pub(super) fn handed_over(&self) -> i64 {
        self.handed_over
    }

    pub(super) fn last(&self) -> &Seen {
        &self.last
    }

    pub(super) fn dialogue(&mut self) -> &mut Dialogue<'a> {
        &mut self.dialogue
    }

    pub(super) fn opening(&self) -> &ProgramOutput {
        &self.opening
    }

    /// The finding of a check that has evidence against the program.
    pub(super) fn failure(
        &self,
        expected: impl Into<String>,
        problem: impl Into<String>,
    ) -> Finding {
        self.unsure(expected, problem).failed()
    }

    pub(super) fn unsure(
        &self,
        expected: impl Into<String>,
        problem: impl Into<String>,
    ) -> Finding {
        let crash = self
            .last
            .reply
            .is_crash()
            .then(|| self.last.reply.error_line());
        let problem = crash
            .as_ref()
            .map_or_else(|| problem.into(), |error| format!("It crashed. {error}"));
        self.dialogue
            .unsure(expected, problem)
            .with_breakdown(crash)
    }
}

fn see(reply: ProgramOutput, banner: &str) -> Seen {
    // A crash's report quotes source code, which is not what the program says.
    let text = reply
        .text()
        .split("Traceback (most")
        .next()
        .unwrap_or_default();
    Seen {
        numbers: Numbers::read(text),
        drawing: Drawing::read(text),
        verdict: read_verdict(text, banner),
        reply,
    }
}
