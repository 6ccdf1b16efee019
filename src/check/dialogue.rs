//! One run of a program: the lines typed, the replies, and the limits on both.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use humantime::format_duration;
use itertools::Itertools;

use super::assignment::Exercise;
use super::link::{LONGEST_REPLY, Link, MOST_MEMORY, MOST_PROCESSES, Stop, Target};
use super::marks::Finding;
use super::reader::{Question, harmless, plain_text, shows_crash};

/// Marking one program stops after this many times the timeout, or after the minimum if longer.
const TIMEOUTS_IN_ALL: u32 = 30;
const LEAST_IN_ALL: Duration = Duration::from_secs(120);
/// How many questions such as "Press Enter" are answered in a row.
const MOST_COURTESIES: usize = 4;
const LINES_SHOWN: usize = 14;
const COLUMNS_SHOWN: usize = 160;

/// What the first runs have shown of how a program wants to be played.
#[derive(Clone, Debug, Default)]
pub(super) struct Habits {
    /// The teacher's answers that it needs before the game.
    pub(super) answers: Vec<String>,
    /// It refuses to start Sticks with fewer than this, or with more than that.
    pub(super) smallest_pile: i64,
    pub(super) largest_pile: Option<i64>,
    /// Its question after a game, and the answer that starts another.
    pub(super) again: Option<(Question, String)>,
}

/// The program that is being marked. All its checks share this, from several threads.
pub(super) struct Subject {
    target: Target,
    exercise: Exercise,
    timeout: Duration,
    deadline: Instant,
    pub(super) habits: Habits,
    /// The inputs after which it stopped answering, so that no other check waits for the same.
    hangs: Mutex<Vec<Finding>>,
}

impl Subject {
    pub(super) fn new(target: Target, exercise: Exercise, timeout: Duration) -> Self {
        let deadline = Instant::now() + (timeout * TIMEOUTS_IN_ALL).max(LEAST_IN_ALL);
        Self {
            target,
            exercise,
            timeout,
            deadline,
            habits: Habits::default(),
            hangs: Mutex::default(),
        }
    }

    pub(super) fn exercise(&self) -> Exercise {
        self.exercise
    }

    /// `pile`, or the nearest that the program takes and that leaves the same over when divided by four.
    pub(super) fn pile_like(&self, pile: i64) -> i64 {
        let in_fours = |gap: i64| (gap + 3).max(0) / 4 * 4;
        let excess = self.habits.largest_pile.map_or(0, |largest| pile - largest);
        pile + in_fours(self.habits.smallest_pile - pile) - in_fours(excess)
    }

    pub(super) fn is_server(&self) -> bool {
        matches!(self.target, Target::Server(_))
    }

    /// Starts the program and reads its opening. The outer error means that it cannot be started.
    pub(super) fn try_open(&self) -> io::Result<Result<(Dialogue<'_>, ProgramOutput), Finding>> {
        let mut dialogue = Dialogue {
            subject: self,
            link: self.target.open(self.timeout)?,
            timeout: self.timeout,
            typed: Vec::new(),
            screen: String::new(),
        };
        let heard = dialogue.link.listen(self.timeout)?;
        let opening = dialogue
            .record(heard)
            .and_then(|reply| dialogue.pass_opening(reply));
        Ok(opening.map(|reply| (dialogue, reply)))
    }

    pub(super) fn open(&self) -> Result<(Dialogue<'_>, ProgramOutput), Finding> {
        if Instant::now() > self.deadline {
            return Err(no_run(OUT_OF_TIME));
        }
        self.try_open().unwrap_or_else(|error| {
            Err(no_run(&format!("It could not be reached again: {error}.")))
        })
    }
}

const OUT_OF_TIME: &str = "It is so slow that the time for marking it ran out.";

/// The finding of a check that had no run to judge.
fn no_run(problem: &str) -> Finding {
    Finding::unsure(
        "A program that starts and answers.".into(),
        problem.into(),
        Vec::new(),
        String::new(),
    )
}

/// The end of a screen, cut to size and safe to print.
pub(super) fn last_lines(screen: &str) -> String {
    let lines = screen.split('\n').tail(LINES_SHOWN);
    lines
        .map(|line| harmless(&line.chars().take(COLUMNS_SHOWN).collect::<String>()))
        .join("\n")
}

/// What the program printed until it waited for input or ended.
#[derive(Clone, Debug)]
pub(super) struct ProgramOutput {
    text: String,
    stop: Stop,
}

impl ProgramOutput {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.stop == Stop::Waiting
    }

    pub(super) fn is_crash(&self) -> bool {
        self.stop == Stop::Crashed || !self.is_waiting() && shows_crash(&self.text)
    }

    /// The line of a crash's report that names the error, or else the last line.
    pub(super) fn error_line(&self) -> String {
        let mut lines = self
            .text
            .lines()
            .rev()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let error = lines
            .clone()
            .find(|line| line.contains("Error") || line.contains("Exception"));
        error
            .or(lines.next())
            .unwrap_or_default()
            .chars()
            .take(COLUMNS_SHOWN)
            .collect()
    }

    /// Says how the program stopped, for a reply after which it is not waiting.
    pub(super) fn how_it_ended(&self) -> &'static str {
        if self.is_crash() {
            "It crashed."
        } else {
            "It ended."
        }
    }

    pub(super) fn question(&self) -> Question {
        Question::read(&self.text)
    }

    /// What is left of two replies that came as one, without the first. That is known by its last
    /// line, which an `earlier` reply to the same input also had.
    pub(super) fn after(&self, earlier: &Self) -> Self {
        let question = earlier.text.trim_end().lines().last().unwrap_or_default();
        let rest = self
            .text
            .split_once(question)
            .map_or(&*self.text, |(_, rest)| rest);
        Self {
            text: rest.trim_start_matches(' ').to_owned(),
            stop: self.stop,
        }
    }

    pub(super) fn followed_by(self, next: Self) -> Self {
        Self {
            text: format!("{}\n{}", self.text, next.text),
            stop: next.stop,
        }
    }
}

/// A running program. A reply that breaks a limit is an error, and ends the check that got it.
pub(super) struct Dialogue<'a> {
    subject: &'a Subject,
    link: Box<dyn Link>,
    timeout: Duration,
    typed: Vec<String>,
    /// The last lines of the screen as the student would see it.
    screen: String,
}

impl Dialogue<'_> {
    /// Types a line, and answers any question on the way that is no part of the game.
    pub(super) fn say(&mut self, line: &str) -> Result<ProgramOutput, Finding> {
        let reply = self.type_line(line)?;
        self.be_courteous(reply, self.subject.exercise == Exercise::Sticks)
    }

    /// The last line that was typed, which may be the answer to a question outside the game.
    pub(super) fn last_typed(&self) -> &str {
        self.typed.last().map_or("", String::as_str)
    }

    /// Types a line and nothing more.
    pub(super) fn type_line(&mut self, line: &str) -> Result<ProgramOutput, Finding> {
        self.note_typed(line);
        if let Some(hang) = self.known_hang() {
            return Err(hang);
        }
        self.link.send(&format!("{line}{}", self.link.enter()));
        self.hear().inspect_err(|hang| {
            let mut hangs = self
                .subject
                .hangs
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            hangs.push(hang.clone());
        })
    }

    /// Sends `packets` one by one with a gap between them, so that they arrive apart.
    pub(super) fn send_packets(&mut self, packets: &[&str]) -> Result<ProgramOutput, Finding> {
        packets
            .concat()
            .lines()
            .for_each(|line| self.note_typed(line));
        for (index, packet) in packets.iter().enumerate() {
            if index > 0 {
                std::thread::sleep(Duration::from_millis(200));
            }
            self.link.send(packet);
        }
        self.hear()
    }

    /// Listens without typing.
    pub(super) fn hear(&mut self) -> Result<ProgramOutput, Finding> {
        if Instant::now() > self.subject.deadline {
            return Err(no_run(OUT_OF_TIME));
        }
        let heard = self.link.listen(self.timeout);
        self.record(heard.unwrap_or((Vec::new(), Stop::Ended)))
    }

    pub(super) fn shorten_timeout(&mut self, longest: Duration) {
        self.timeout = self.timeout.min(longest);
    }

    /// A finding that shows this run as it stands.
    pub(super) fn unsure(
        &self,
        expected: impl Into<String>,
        problem: impl Into<String>,
    ) -> Finding {
        Finding::unsure(
            expected.into(),
            problem.into(),
            self.typed.clone(),
            self.screen.trim_end().to_owned(),
        )
    }

    fn known_hang(&self) -> Option<Finding> {
        let hangs = self
            .subject
            .hangs
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        hangs
            .iter()
            .find(|hang| hang.input() == self.typed)
            .cloned()
    }

    /// Gives the teacher's answers, and goes on to the game's own first question.
    fn pass_opening(&mut self, mut reply: ProgramOutput) -> Result<ProgramOutput, Finding> {
        reply = self.be_courteous(reply, true)?;
        for answer in &self.subject.habits.answers {
            if reply.is_waiting() {
                let next = self.type_line(answer)?;
                reply = reply.followed_by(self.be_courteous(next, true)?);
            }
        }
        Ok(reply)
    }

    /// Presses Enter where the program asks for that, and if it `says_yes`, agrees to whatever it offers.
    fn be_courteous(
        &mut self,
        mut reply: ProgramOutput,
        says_yes: bool,
    ) -> Result<ProgramOutput, Finding> {
        let mut question = reply.question();
        for _ in 0..MOST_COURTESIES {
            let learnt = self
                .subject
                .habits
                .again
                .as_ref()
                .filter(|(known, _)| known.is_like(&question));
            let answer = learnt.map(|(_, answer)| &**answer).or(question.courtesy());
            let Some(answer) =
                answer.filter(|it| reply.is_waiting() && (says_yes || it.is_empty()))
            else {
                break;
            };
            let next = self.type_line(answer)?;
            question = next.question();
            reply = reply.followed_by(next);
        }
        Ok(reply)
    }

    fn note_typed(&mut self, line: &str) {
        self.typed.push(line.to_owned());
        self.show(&format!("{line}\n"));
    }

    fn show(&mut self, text: &str) {
        self.screen.push_str(text);
        self.screen = last_lines(&self.screen);
    }

    fn record(&mut self, (bytes, stop): (Vec<u8>, Stop)) -> Result<ProgramOutput, Finding> {
        let text = plain_text(&bytes);
        let problem = match stop {
            Stop::Waiting | Stop::Ended | Stop::Crashed => {
                self.show(&text);
                return Ok(ProgramOutput { text, stop });
            }
            Stop::TimedOut => format!(
                "It neither asked for input nor ended within {}.",
                format_duration(self.timeout)
            ),
            Stop::Spinning => format!(
                "It computed for {}, and neither asked for input nor ended. Look for an endless loop.",
                format_duration(self.timeout)
            ),
            Stop::Flooded => format!(
                "It printed more than {} KiB without asking for input. Look for an endless loop.",
                LONGEST_REPLY >> 10
            ),
            Stop::TooBig => format!(
                "It used more than {} MiB of memory or {MOST_PROCESSES} processes.",
                MOST_MEMORY >> 20
            ),
        };
        // The start of an endless reply says more than its end.
        self.show(&text.lines().take(LINES_SHOWN / 2).join("\n"));
        // A program that is asleep may only be slow, or be waiting in a way that cannot be seen.
        let breakdown = (stop != Stop::TimedOut).then(|| problem.clone());
        Err(self
            .unsure("A reply, and then a question or the end.", problem)
            .with_breakdown(breakdown))
    }
}
