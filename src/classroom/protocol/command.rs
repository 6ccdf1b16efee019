//! The commands that the classroom adds to the plain game's.

use std::num::NonZeroU64;

use super::refusal::{ClassRefusal, ClassUsage};
use crate::protocol::{Command, Refusal, Usage, Vocabulary, number};

pub(crate) const VOCABULARY: Vocabulary = Vocabulary {
    commands: &[
        "join", "rejoin", "who", "top", "match", "cancel", "decline", "class", "task", "tasks",
    ],
    unlisted: &["rehearse", "device", "resume"],
    play_person: "To play a person, join with your name, and then type match and their name.",
    help: "\
People   class CODE          choose your class, if the board shows a code
         join NAME           take a name; rejoin CODE gets it back later
         who, top            see who is here; the leaderboard
         match, match NAME   play whoever asks next; invite somebody
         cancel, decline     stop waiting for a match; say no to one
         task, tasks         do the teacher's task; list tasks and marks
",
};

/// A named player's line: one of the plain game's commands, or one of the class's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlayerCommand {
    Session(Command),
    Class(ClassCommand),
    Invalid(ClassRefusal),
}

impl From<Command> for PlayerCommand {
    fn from(command: Command) -> Self {
        match command {
            Command::Extension(line) => {
                ClassCommand::parse(&line).map_or_else(Self::Invalid, Self::Class)
            }
            Command::Invalid(refusal) => Self::Invalid(refusal.into()),
            command => Self::Session(command),
        }
    }
}

/// A command that involves other people. Names and codes are as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClassCommand {
    Join(String),
    /// `join`, for a simulated pupil.
    Rehearse(String),
    Rejoin(String),
    /// `rejoin`, unless the player is connected from another [`Device`].
    Resume(String),
    /// This names the class that a guest's later commands are for, by its code.
    Choose(String),
    Who,
    Top,
    Match(Option<String>),
    Cancel,
    /// This turns down that player's invitation, or with no name, all of them.
    Decline(Option<String>),
    /// This names the device that a guest is using.
    Device(Device),
    /// This starts or resumes the task of that number, or with none, the current task.
    Task(Option<u32>),
    Tasks,
}

impl ClassCommand {
    /// Parses a line that begins with a word of the [`VOCABULARY`].
    pub(crate) fn parse(line: &str) -> Result<Self, ClassRefusal> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim_start();
        let given = (!rest.is_empty()).then(|| rest.to_owned());
        let usage = |usage| Err(ClassRefusal::BadArguments(usage));
        match (word.to_ascii_lowercase().as_str(), given) {
            ("join", Some(name)) => Ok(Self::Join(name)),
            ("join", None) => usage(ClassUsage::Join),
            ("rejoin", Some(code)) => Ok(Self::Rejoin(code)),
            ("rejoin", None) => usage(ClassUsage::Rejoin),
            ("class", Some(code)) => Ok(Self::Choose(code)),
            ("class", None) => usage(ClassUsage::Class),
            ("match", name) => Ok(Self::Match(name)),
            ("decline", name) => Ok(Self::Decline(name)),
            ("who", None) => Ok(Self::Who),
            ("top", None) => Ok(Self::Top),
            ("cancel", None) => Ok(Self::Cancel),
            ("tasks", None) => Ok(Self::Tasks),
            ("task", None) => Ok(Self::Task(None)),
            ("task", Some(digits)) => match number(&digits).map(u32::try_from) {
                Some(Ok(number)) => Ok(Self::Task(Some(number))),
                _ => usage(ClassUsage::Task),
            },
            ("rehearse", Some(name)) => Ok(Self::Rehearse(name)),
            ("resume", Some(code)) => Ok(Self::Resume(code)),
            ("device", Some(digits)) => {
                Device::parse(&digits).map_or(usage(ClassUsage::Device), |it| Ok(Self::Device(it)))
            }
            (_, Some(_)) => Err(Refusal::BadArguments(Usage::Alone).into()),
            // A person who types a program's command alone has meant something else.
            (_, None) => Err(Refusal::UnknownCommand { nearest: None }.into()),
        }
    }

    pub(crate) fn takes_a_name_or_class(&self) -> bool {
        use ClassCommand::*;
        matches!(
            self,
            Join(_) | Rehearse(_) | Rejoin(_) | Resume(_) | Choose(_)
        )
    }
}

/// A secret random number by which a program that has lost its connection is known again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Device(NonZeroU64);

impl Device {
    /// It takes 16 hexadecimal digits, so that nobody chooses one that can be guessed.
    pub(crate) fn parse(digits: &str) -> Option<Self> {
        let number = u64::from_str_radix(digits, 16)
            .ok()
            .filter(|_| digits.len() == 16);
        NonZeroU64::new(number?).map(Self)
    }
}

#[test]
fn every_word_of_the_vocabulary_is_a_command_that_keeps_its_argument_as_typed() {
    use ClassCommand::*;
    for word in VOCABULARY.commands.iter().chain(VOCABULARY.unlisted) {
        let argument = "00Ab00Cd00Ef0012";
        match ClassCommand::parse(&format!("{} \t{argument}", word.to_uppercase())) {
            Ok(
                Join(typed) | Rehearse(typed) | Rejoin(typed) | Resume(typed) | Choose(typed)
                | Decline(Some(typed)) | Match(Some(typed)),
            ) => assert_eq!(typed, argument),
            Ok(command) => assert!(matches!(command, Device(_)), "{word}"),
            Err(refusal) if *word == "task" => {
                assert_eq!(refusal, ClassRefusal::BadArguments(ClassUsage::Task))
            }
            Err(refusal) => assert_eq!(refusal, Refusal::BadArguments(Usage::Alone).into()),
        }
    }
    for word in ["join", "rejoin", "class", "rehearse", "resume", "device"] {
        let refusal = ClassCommand::parse(word).unwrap_err().to_string();
        assert!(refusal.is_ascii() && refusal.len() <= 79, "{refusal}");
    }
}
