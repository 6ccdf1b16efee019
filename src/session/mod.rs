//! One player's dialogue with the computer, as a state machine: commands in, events out.

mod choices;
mod finished;
mod guest;
mod settings;
mod shared;
mod solo;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;

use fastrand::Rng;

use choices::Choices;
use finished::{Finished, Repeat};
pub(crate) use guest::Guest;
pub(crate) use settings::{DefaultGame, GameSettings};
pub(crate) use shared::Shared;
use solo::Solo;
pub(crate) use solo::Terms;
pub(crate) use turn::{attempt_in, take_turn};

use crate::game::{
    Attempt, Claim, Counterexample, Ending, Game, Kind, LARGEST_STUDIED, Level, OwnRules, Piles,
    Quiz, Record, Side, Streaks, TestedClaim, Variant,
};
use crate::protocol::{
    ClaimReport, Command, Event, GameStreak, Notice, Outbox, Prompt, QuizReport, Refusal, Status,
};

/// What a command has left for the session's owner to do. Unless the player quits, the owner then
/// sends the [prompt](Session::prompt).
#[derive(Debug)]
pub(crate) enum Outcome {
    /// Nothing more.
    Answered,
    /// Count this game, whose result the player has been told.
    GameEnded(Arc<Record>, Terms),
    /// Count this claim about this game, which the player has had the answer to.
    Claimed(Arc<Variant>, Box<TestedClaim>),
    /// [Start](Session::deal_quiz) a quiz in this game.
    StartQuiz(Arc<Variant>),
    /// Count this quiz, whose marks the player has been told.
    QuizEnded(Box<Quiz>),
    /// The player wants their last match again.
    Rematch,
    /// Send the player's [score](Shared::score_event).
    Score,
    /// Send the player's [`status`](Session::status).
    Status,
    /// Hand this line to the server's extension, whose command it is.
    Extension(String),
    Quit,
}

/// One player's game against the computer or their quiz, and their choices for the next.
///
/// It counts nothing. Tallies, streaks and marks belong to its owner, such as a [`Guest`].
#[derive(Clone, Debug)]
pub(crate) struct Session {
    activity: Activity,
    rng: Rng,
    choices: Choices,
    /// If the owner has set this, it takes the place of the default game in the settings.
    assigned_game: Option<Arc<Variant>>,
    last: Option<Finished>,
    /// The pile that the last claim got wrong, for `try`.
    refuted: Option<Box<(Arc<Variant>, Counterexample)>>,
}

#[derive(Clone, Debug)]
enum Activity {
    None,
    Game(Solo),
    /// It always has a question left.
    Quiz(Box<Quiz>),
}

impl Session {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            activity: Activity::None,
            rng,
            choices: Choices::default(),
            assigned_game: None,
            last: None,
            refuted: None,
        }
    }

    /// Answers one command, all but the closing prompt. A refusal changes nothing.
    pub(crate) fn handle(
        &mut self,
        command: Command,
        shared: &Shared,
        settings: GameSettings,
        out: &mut impl Outbox,
    ) -> Outcome {
        let was_playing = self.game().is_some();
        let next = self
            .try_handle(command, shared, settings, out)
            .unwrap_or_else(|refusal| {
                out.send(Event::refused(refusal, self.game()));
                Outcome::Answered
            });
        match self.game().and_then(Game::winner) {
            // Lost as it began, as the counterexample to a claim can be. That is nobody's fault.
            Some(Side::Rival) if !was_playing => {
                self.finish(Some(Side::Rival), Ending::LastStick, out);
                out.send(Event::Notice(Notice::NotCounted));
                Outcome::Answered
            }
            Some(winner) => self.finish(Some(winner), Ending::LastStick, out),
            None => next,
        }
    }

    /// What the game in hand is played for.
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.solo().map(|solo| solo.terms.kind)
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.solo().map(|solo| &solo.game)
    }

    pub(crate) fn quiz(&self) -> Option<&Quiz> {
        match &self.activity {
            Activity::Quiz(quiz) => Some(quiz),
            _ => None,
        }
    }

    /// Makes `game` the one that commands mean when they name none, until it is set to `None`.
    pub(crate) fn assign_game(&mut self, game: Option<Arc<Variant>>) {
        self.assigned_game = game;
    }

    /// What `command` would show of this player, and in which game. A move after a hint shows nothing.
    pub(crate) fn attempt(&self, command: &Command) -> Option<(&Variant, Attempt<'_>)> {
        match &self.activity {
            Activity::Game(solo) if !solo.terms.hinted => {
                Some((solo.game.variant(), attempt_in(&solo.game, command)?))
            }
            Activity::Quiz(quiz) => {
                let (_, position) = quiz.question()?;
                Some((
                    quiz.variant(),
                    Attempt::of_answer(position, turn::quiz_answer(position, command).ok()?),
                ))
            }
            _ => None,
        }
    }

    /// Shows what is in hand on a new connection, whose `level` and `first` apply from now on.
    pub(crate) fn resume(&mut self, connection: &Self, out: &mut impl Outbox) {
        self.choices.carry_on_with(connection.choices);
        match &self.activity {
            Activity::None => {}
            Activity::Game(solo) => {
                out.send(solo.started(true));
                out.send(Event::table(&solo.game));
            }
            Activity::Quiz(quiz) => out.send(Event::Notice(Notice::quiz_started(quiz.variant()))),
        }
    }

    pub(crate) fn prompt(&self) -> Prompt {
        match &self.activity {
            Activity::None => Prompt::Start,
            Activity::Game(solo) => Prompt::in_game(&solo.game, None),
            Activity::Quiz(quiz) => Prompt::in_quiz(quiz),
        }
    }

    /// Answers `status` for a player who has these streaks.
    pub(crate) fn status(
        &self,
        shared: &Shared,
        settings: GameSettings,
        streaks: &Streaks,
    ) -> Event {
        let game = self.default_game(shared, settings);
        let own_key = self
            .choices
            .own_rules()
            .map(|rules| rules.key(OwnRules::PLAYERS));
        let can_be_played = |key: &str| {
            key == game.key || Some(key) == own_key.as_deref() || shared.catalog.find(key).is_some()
        };
        let streaks = streaks.iter().filter(|(key, _)| can_be_played(key));
        Event::Notice(Notice::Status(Box::new(Status {
            game: game.name.clone(),
            hints: settings.hints,
            can_hint: self.solo().is_some_and(|solo| solo.terms.hints_allowed),
            can_review: settings.hints && self.last.is_some(),
            own_rules: self.choices.own_rules().map(|rules| rules.to_string()),
            level: self.choices.level(),
            streaks: streaks
                .map(|(key, streak)| GameStreak::new(key, streak))
                .collect(),
            last: self.last.as_ref().map(Finished::summary),
        })))
    }

    /// Deals a game against the perfect opponent.
    pub(crate) fn challenge(&mut self, variant: Arc<Variant>, kind: Kind, out: &mut impl Outbox) {
        let piles = variant.deal(&mut self.rng);
        self.begin(
            Solo::new(
                Game::new(variant, piles, None),
                Terms::new(kind, Level::Perfect, false),
            ),
            true,
            out,
        );
        out.send(Event::Notice(Notice::Dealt { piles }));
    }

    /// The player must have nothing in hand. The questions avoid the positions that they have met.
    pub(crate) fn deal_quiz(
        &mut self,
        variant: Arc<Variant>,
        has_met: impl Fn(Piles) -> bool,
        out: &mut impl Outbox,
    ) {
        let quiz = Quiz::deal(variant, has_met, &mut self.rng);
        self.begin_quiz(quiz, out);
    }

    /// The player must have nothing in hand, and the quiz a question left.
    pub(crate) fn begin_quiz(&mut self, quiz: Quiz, out: &mut impl Outbox) {
        out.send(Event::Notice(Notice::quiz_started(quiz.variant())));
        self.activity = Activity::Quiz(Box::new(quiz));
    }

    /// Ends the quiz in hand, if there is one, without a word.
    pub(crate) fn take_quiz(&mut self) -> Option<Box<Quiz>> {
        match std::mem::replace(&mut self.activity, Activity::None) {
            Activity::Quiz(quiz) => return Some(quiz),
            other => self.activity = other,
        }
        None
    }

    /// Ends the game in hand, if there is one. Without a winner, it is abandoned.
    pub(crate) fn finish(
        &mut self,
        winner: Option<Side>,
        ending: Ending,
        out: &mut impl Outbox,
    ) -> Outcome {
        match std::mem::replace(&mut self.activity, Activity::None) {
            Activity::Game(Solo { game, terms, .. }) => {
                let record = Arc::new(game.end(winner, ending));
                self.announce_result(Arc::clone(&record), Side::Player, Some(terms), out);
                return Outcome::GameEnded(record, terms);
            }
            other => self.activity = other,
        }
        Outcome::Answered
    }

    /// Tells the result of a game in which this player was `side`, and keeps it as their last.
    pub(crate) fn announce_result(
        &mut self,
        record: Arc<Record>,
        side: Side,
        terms: Option<Terms>,
        out: &mut impl Outbox,
    ) {
        if record.winner.is_some() {
            out.send(Event::over(&record, side));
        }
        self.last = Some(Finished::new(record, side, terms));
    }

    fn default_game(&self, shared: &Shared, settings: GameSettings) -> Arc<Variant> {
        self.assigned_game
            .clone()
            .unwrap_or_else(|| shared.game_of(settings))
    }

    fn solo(&self) -> Option<&Solo> {
        match &self.activity {
            Activity::Game(solo) => Some(solo),
            _ => None,
        }
    }

    /// Dispatches on the command and on what the player is doing. A move is the first arm.
    fn try_handle(
        &mut self,
        command: Command,
        shared: &Shared,
        settings: GameSettings,
        out: &mut impl Outbox,
    ) -> Result<Outcome, Refusal> {
        match (command, &mut self.activity) {
            (turn, Activity::Game(solo)) if turn.is_turn() => {
                solo.play(&turn, &mut self.rng, out)?
            }
            (Command::Hint { in_steps }, Activity::Game(solo)) => out.send(solo.hint(in_steps)?),
            (Command::Resign, Activity::Game(_)) => {
                return Ok(self.finish(Some(Side::Rival), Ending::Resigned, out));
            }
            (answer, Activity::Quiz(quiz)) if answer.is_turn() => {
                let (_, position) = quiz.question().ok_or(Refusal::NoQuestion)?;
                quiz.answer(turn::quiz_answer(position, &answer)?);
                if quiz.question().is_none() {
                    return Ok(self.mark_quiz(settings, out));
                }
            }
            (Command::Hint { .. }, Activity::Quiz(_)) => return Err(Refusal::NoHintHere),
            (Command::Resign, Activity::Quiz(_)) => return Ok(self.mark_quiz(settings, out)),
            (Command::Quit, _) => return Ok(Outcome::Quit),
            (Command::Extension(line), _) => return Ok(Outcome::Extension(line)),
            (Command::Invalid(refusal), _) => return Err(refusal),
            (Command::Score, _) => return Ok(Outcome::Score),
            (Command::Status, _) => return Ok(Outcome::Status),
            (Command::Rules(None), Activity::Game(solo)) => out.send(Event::Notice(Notice::rules(
                solo.game.variant(),
                solo.game.piles(),
            ))),
            (Command::Rules(None), Activity::Quiz(quiz)) => out.send(Event::Notice(Notice::rules(
                quiz.variant(),
                quiz.variant().piles,
            ))),
            (Command::Rules(None), Activity::None) => {
                let game = self.default_game(shared, settings);
                out.send(Event::Notice(Notice::rules(&game, game.piles)));
            }
            (aside, _) if aside.is_aside() => self.choices.handle(aside, shared, settings, out)?,
            (command, Activity::None) => {
                return self.handle_between_games(command, shared, settings, out);
            }
            _ => return Err(Refusal::GameInProgress),
        }
        Ok(Outcome::Answered)
    }

    fn handle_between_games(
        &mut self,
        command: Command,
        shared: &Shared,
        settings: GameSettings,
        out: &mut impl Outbox,
    ) -> Result<Outcome, Refusal> {
        let choices = self.choices;
        let game_named = |name: Option<String>| match &self.assigned_game {
            Some(game) if name.as_ref().is_none_or(|name| *name == game.name) => {
                Ok(Arc::clone(game))
            }
            _ => choices.game(name.as_deref(), shared, settings),
        };
        match command {
            Command::Number(..=0) => return Ok(Outcome::Quit),
            Command::Number(size) => self.begin(
                choices.practice(
                    Arc::clone(shared.catalog.sticks()),
                    &[size],
                    shared,
                    settings,
                )?,
                false,
                out,
            ),
            Command::Candies => {
                // The exercise ignores the player's `level` and `first`.
                let candies = shared.catalog.candies();
                self.begin(
                    Solo::against_perfect_play(candies, candies.piles, Side::Player, settings),
                    false,
                    out,
                );
            }
            Command::Play { game, piles } => self.begin(
                choices.practice(game_named(Some(game))?, &piles, shared, settings)?,
                true,
                out,
            ),
            Command::Challenge(game) => self.challenge(game_named(game)?, Kind::Challenge, out),
            Command::Quiz(game) => return Ok(Outcome::StartQuiz(game_named(game)?)),
            Command::Claim(game, claim) => return self.test_claim(game_named(game)?, &claim, out),
            Command::Try => {
                let (variant, wrong) = self.refuted.as_deref().ok_or(Refusal::NothingToTry)?;
                // The player takes the side that their claim says will win.
                let first = if wrong.is_won {
                    Side::Rival
                } else {
                    Side::Player
                };
                self.begin(
                    Solo::against_perfect_play(variant, Piles::single(wrong.pile), first, settings),
                    true,
                    out,
                );
            }
            Command::Again => match self
                .last
                .as_ref()
                .ok_or(Refusal::NothingToRepeat)?
                .repeat(settings)
            {
                Repeat::Practice(solo) => self.begin(solo, false, out),
                Repeat::Challenge(variant) => self.challenge(variant, Kind::Challenge, out),
                Repeat::Match => return Ok(Outcome::Rematch),
            },
            Command::Review | Command::Hint { .. } if !settings.hints => {
                return Err(Refusal::HintsOff);
            }
            Command::Review => {
                out.send(self.last.as_ref().ok_or(Refusal::NothingToReview)?.review())
            }
            Command::Answer(_) => return Err(Refusal::NoQuestion),
            _ => return Err(Refusal::NoGame),
        }
        Ok(Outcome::Answered)
    }

    fn begin(&mut self, mut solo: Solo, announced: bool, out: &mut impl Outbox) {
        out.send(solo.started(announced));
        out.send(Event::table(&solo.game));
        if solo.let_computer_move(&mut self.rng, out) && solo.game.winner().is_none() {
            out.send(Event::table(&solo.game));
        }
        self.activity = Activity::Game(solo);
    }

    fn test_claim(
        &mut self,
        variant: Arc<Variant>,
        claim: &Claim,
        out: &mut impl Outbox,
    ) -> Result<Outcome, Refusal> {
        if claim.up_to() > LARGEST_STUDIED {
            return Err(Refusal::PileTooLarge {
                limit: LARGEST_STUDIED,
            });
        }
        let tested = claim.test(&variant);
        self.refuted = tested
            .counterexample
            .map(|wrong| Box::new((Arc::clone(&variant), wrong)));
        out.send(Event::Claim(Box::new(ClaimReport::new(
            &variant.name,
            claim,
            &tested,
        ))));
        Ok(Outcome::Claimed(variant, Box::new(tested)))
    }

    fn mark_quiz(&mut self, settings: GameSettings, out: &mut impl Outbox) -> Outcome {
        self.take_quiz().map_or(Outcome::Answered, |quiz| {
            out.send(Event::Quiz(Box::new(QuizReport::new(
                &quiz,
                settings.hints,
            ))));
            Outcome::QuizEnded(quiz)
        })
    }
}
