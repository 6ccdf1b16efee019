//! The two exercises, and the sentence that each check stands for.

/// The exercise that a program is meant to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Exercise {
    Sticks,
    Candies,
}

/// A check's name, and its sentence. `docs/checking.md` hands out the same sentences.
pub(super) type Requirement = (&'static str, &'static str);

pub(super) const START: Requirement = (
    "start",
    "Each game begins by asking how many sticks to start with.",
);
pub(super) const PILE: Requirement = (
    "pile",
    "Each turn shows one | for each stick left, and asks how many to remove.",
);
pub(super) const COMPUTER: Requirement = (
    "computer",
    "With n sticks left the computer removes 1 if n is 1, (n + 1) % 3 + 1 if n is 2 to 5, and otherwise n % 3 + 1, and says how many.",
);
pub(super) const WIN: Requirement = (
    "win",
    "If the computer takes the last stick, the player is told that they win.",
);
pub(super) const LOSE: Requirement = (
    "lose",
    "If the player takes the last stick, the game ends and they are told that they lose.",
);
pub(super) const RANGE: Requirement = ("range", "A removal below 1 or above 3 is asked for again.");
pub(super) const REMAINING: Requirement = (
    "remaining",
    "A removal of more than is left is asked for again.",
);
pub(super) const RETRY: Requirement = ("retry", "The program asks again for as long as it takes.");
pub(super) const REPLAY: Requirement = ("replay", "The player has as many games as they like.");
pub(super) const QUIT: Requirement = ("quit", "Starting with 0 sticks ends the program.");
pub(super) const NEGATIVE: Requirement = (
    "negative",
    "Starting with any negative number ends the program.",
);
pub(super) const TALLY: Requirement = (
    "tally",
    "At the end it prints how many games the player won and lost.",
);

pub(super) const CANDY_START: Requirement = (
    "start",
    "There are 21 candies, and the player is asked to move first.",
);
pub(super) const CANDY_COUNT: Requirement = (
    "count",
    "After each move, by either side, the program says or draws how many are left.",
);
pub(super) const CANDY_COMPUTER: Requirement = (
    "computer",
    "When the player takes t, the computer takes 5 - t, and says how many.",
);
pub(super) const CANDY_RANGE: Requirement = (
    "range",
    "A number outside 1 to 4 is asked for again, every time.",
);
pub(super) const CANDY_INTEGER: Requirement = (
    "integer",
    "A word in place of a number is asked for again, every time.",
);
pub(super) const CANDY_LOSE: Requirement = (
    "lose",
    "When one candy is left or the player takes it, and not before, they are told that they lose.",
);

pub(super) const SPLIT: Requirement = ("split", "A line that arrives in two packets is one line.");
pub(super) const TOGETHER: Requirement = (
    "together",
    "Two lines that arrive in one packet are two lines.",
);
pub(super) const CRLF: Requirement = ("crlf", "A line may end in CR LF as well as in LF.");
pub(super) const TWO_PLAYERS: Requirement = (
    "two_players",
    "Two players can play at once, each with their own game.",
);
