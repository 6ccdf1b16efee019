//! Numbering the prompts of a JSON connection, so that a bot can answer each question once.

use std::mem::{Discriminant, discriminant};

use super::{Cause, Event, Prompt, Waiting};

/// The number of the question that a connection was last asked.
///
/// The number rises when a prompt asks something new. It stays the same when a prompt only repeats
/// the last one, as it does after a refusal. Every event must pass through [`Turns::admit`].
#[derive(Debug, Default)]
pub(super) struct Turns {
    turn: u64,
    /// What the last prompt asked, unless the game has moved on since.
    asked: Option<(Discriminant<Prompt>, Option<Waiting>, Option<u8>)>,
}

impl Turns {
    pub(super) fn current(&self) -> u64 {
        self.turn
    }

    /// Takes note of `event`, and returns whether to send it. Everything is sent, except a prompt
    /// that repeats the last one without answering a line.
    pub(super) fn admit(&mut self, event: &Event, cause: Cause) -> bool {
        match event {
            Event::Started { .. }
            | Event::Moved { .. }
            | Event::Over { .. }
            | Event::Joined { .. } => {
                self.asked = None;
                true
            }
            Event::Prompt(prompt) => {
                let waiting = match prompt {
                    Prompt::Wait(waiting) => Some(*waiting),
                    _ => None,
                };
                let place_in_quiz = match prompt {
                    Prompt::Quiz { number, .. } => Some(*number),
                    _ => None,
                };
                let question = (discriminant(prompt), waiting, place_in_quiz);
                let is_new = self.asked.replace(question) != Some(question);
                self.turn += u64::from(is_new);
                is_new || cause == Cause::Asked
            }
            _ => true,
        }
    }
}
