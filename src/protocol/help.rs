//! The answers to `help`.

/// What `help` can be asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum HelpTopic {
    #[strum(serialize = "claim", serialize = "try")]
    Claim,
    Quiz,
    #[strum(serialize = "rules", serialize = "own")]
    Rules,
}

/// The list of commands. With an extension's lines, it has to fit one screen.
const COMMANDS: &str = "\
Type a number to start with that many sticks, then 1, 2 or 3 to remove some.
Whoever takes the last stick loses.
Basics   score, status       wins and losses; your streaks and the lesson
         resign, quit        give up this game; leave
         again               play the last game once more
Games    candies, games      play 21 Candies; list all the games
         play nim 3 4 5      start one; there, b 2 takes 2 from pile B
         rules               the rules; help rules shows how to make your own
         level easy          choose the opponent: easy, classic or perfect
         first computer      choose who starts: me or computer
Learn    hint, review        help with this move; marks for your last game
         challenge           beat the perfect opponent three times in a row
         claim, quiz         test your rule, or yourself: see help claim
";

/// The last line, which follows any that an extension adds.
const FOR_BOTS: &str = "Bots     json                switch to JSON lines";

const CLAIM: &str = "\
Some piles lose for the player to move, whatever they do. Which ones?
  claim 2 4 6        these are all the piles that lose, up to 6
  claim 3n+2         the same as a formula, for n = 0, 1, 2 and so on
  claim gaps 3n 5n   about another game, and with more than one formula
If you are wrong, I name the smallest pile that you got wrong.
  try                play that pile, to see why
When you think that you have the rule, type quiz.";

const QUIZ: &str = "\
A quiz asks about 8 positions that are too large to count out. Answer each
with a winning move, or with 0 if nothing wins. The marks come at the end.
  quiz               about the lesson's game
  quiz nim           about another
  resign             stop early";

const RULES: &str = "\
What if you could take 5? Make up a game, and it is called own.
  rules 1-5 wins     take 1 to 5, and whoever takes the last stick wins
  rules 1,3,5 loses  1 must be among them, and none over 20
Then play own 23, challenge own, claim own and quiz own all work.";

pub(super) fn help(topic: Option<HelpTopic>, extension: &str) -> String {
    match topic {
        None => [COMMANDS, extension, FOR_BOTS].concat(),
        Some(HelpTopic::Claim) => CLAIM.into(),
        Some(HelpTopic::Quiz) => QUIZ.into(),
        Some(HelpTopic::Rules) => RULES.into(),
    }
}
