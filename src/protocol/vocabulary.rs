//! The commands that an extension adds to the plain game's.

/// What the parser and `help` need to know about an extension's commands. A line that begins with
/// one of these words is not parsed further, and becomes a
/// [`Command::Extension`](super::Command::Extension).
#[derive(Debug)]
pub(crate) struct Vocabulary {
    /// The first word of each command, in lower case. A typing mistake may be corrected to one.
    pub(crate) commands: &'static [&'static str],
    /// Further commands that only programs send, which are never suggested.
    pub(crate) unlisted: &'static [&'static str],
    /// The lines to add to `help`, each ending in `\n`.
    pub(crate) help: &'static str,
    /// The answer to `play with Tom`.
    pub(crate) play_person: &'static str,
}

impl Vocabulary {
    #[cfg(any(test, fuzzing))]
    pub(crate) const NONE: Self = Self {
        commands: &[],
        unlisted: &[],
        help: "",
        play_person: "",
    };

    pub(super) fn has(&self, word: &str) -> bool {
        let mut all = self.commands.iter().chain(self.unlisted);
        all.any(|command| command.eq_ignore_ascii_case(word))
    }
}
