//! The words that begin commands.

use strum::VariantArray;

/// The first word of a command. Each is written as its name in lower case.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Keyword {
    #[strum(to_string = "help", serialize = "?")]
    Help,
    Score,
    Resign,
    #[strum(to_string = "quit", serialize = "q")]
    Quit,
    Exit,
    Candies,
    Games,
    Play,
    Level,
    First,
    Hint,
    Review,
    Challenge,
    Json,
    Status,
    Rules,
    Claim,
    Try,
    Quiz,
    Again,
    Take,
    #[strum(to_string = "yes", serialize = "y")]
    Yes,
    #[strum(to_string = "no", serialize = "n")]
    No,
}

impl Keyword {
    /// The keywords to suggest after a slip. Answers are not commands.
    pub(super) fn suggested() -> impl Iterator<Item = Self> {
        let all = Self::VARIANTS.iter().copied();
        all.filter(|word| !matches!(word, Self::Yes | Self::No))
    }

    pub(super) fn as_str(self) -> &'static str {
        self.into()
    }
}
