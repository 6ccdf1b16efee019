//! One player's dialogue with the computer, as a state machine: commands in, events out.

mod guest;
mod shared;
mod solo;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;

use fastrand::Rng;

pub(crate) use guest::{Guest, Newcomer};
pub(crate) use shared::{LessonSettings, Shared};
use solo::Solo;
pub(crate) use solo::Terms;
pub(crate) use turn::take_turn;

use crate::game::{Ending, Game, Kind, Level, Piles, Record, Side, Streak, Streaks, Variant};
use crate::protocol::{
    ClassCommand, Command, Event, GameStreak, LastGame, Notice, Outbox, Prompt, Refusal, Status,
};
use crate::scoreboard::Tally;

/// What the caller must do after a command. Unless the player quits, a prompt follows.
#[derive(Debug)]
pub(crate) enum Next {
    Prompt,
    /// Count this game, whose result the player has been told.
    Ended(Arc<Record>, Terms),
    /// Send the player's [`score_event`].
    Score,
    /// Send the player's [`status`](Session::status).
    Status,
    /// Pass this on, since only the class can answer it.
    Ask(ClassCommand),
    Quit,
}

/// One player's game against the computer, and their choices for the next.
///
/// It counts nothing. Tallies and streaks belong to its owner, which is a [`Guest`] or the class.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    solo: Option<Solo>,
    rng: Rng,
    level: Option<Level>,
    first: Side,
    /// The last game, and which side of it this player was.
    last: Option<(Arc<Record>, Side)>,
}

impl Session {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            solo: None,
            rng,
            level: None,
            first: Side::Player,
            last: None,
        }
    }

    /// Answers one command, all but the closing prompt. A refusal changes nothing.
    pub(crate) fn handle(
        &mut self,
        command: Command,
        shared: &Shared,
        lesson: LessonSettings,
        out: &mut impl Outbox,
    ) -> Next {
        let next = self
            .obey(command, shared, lesson, out)
            .unwrap_or_else(|refusal| {
                out.send(Event::refused(refusal, self.game()));
                Next::Prompt
            });
        match self.game().and_then(Game::winner) {
            Some(winner) => self.finish(Some(winner), Ending::LastStick, out),
            None => next,
        }
    }

    /// What the game in hand is played for.
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.solo.as_ref().map(|solo| solo.terms.kind)
    }

    /// Shows the game in hand on a new connection, whose `level` and `first` apply from now on.
    pub(crate) fn resume(&mut self, connection: &Self, out: &mut impl Outbox) {
        self.level = connection.level;
        self.first = connection.first;
        if let Some(solo) = &self.solo {
            out.send(solo.started(true));
            out.send(Event::table(&solo.game));
        }
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.solo.as_ref().map(|solo| &solo.game)
    }

    pub(crate) fn prompt(&self) -> Prompt {
        self.game()
            .map_or(Prompt::Start, |game| Prompt::in_game(game, None))
    }

    /// Answers `status` for a player who has these streaks.
    pub(crate) fn status(
        &self,
        shared: &Shared,
        lesson: LessonSettings,
        streaks: &Streaks,
    ) -> Event {
        Event::Notice(Notice::Status(Box::new(Status {
            game: shared.game_of(lesson).name.clone(),
            hints: lesson.hints,
            can_hint: self
                .solo
                .as_ref()
                .is_some_and(|solo| solo.terms.hints_allowed),
            can_review: lesson.hints && self.last.is_some(),
            level: self.level.unwrap_or(Level::Classic),
            streaks: GameStreak::list(streaks),
            last: self
                .last
                .as_ref()
                .map(|(record, side)| LastGame::new(record, *side)),
        })))
    }

    fn obey(
        &mut self,
        command: Command,
        shared: &Shared,
        lesson: LessonSettings,
        out: &mut impl Outbox,
    ) -> Result<Next, Refusal> {
        use Command::*;
        match (command, &mut self.solo) {
            (turn @ (Number(_) | Take { .. } | Answer(_)), Some(solo)) => {
                solo.play(&turn, &mut self.rng, out)?
            }
            (Quit, _) | (Number(..=0), None) => return Ok(Next::Quit),
            (Number(size), None) => {
                let piles = chosen_piles(&[size], shared.max_pile)?;
                self.begin(
                    self.practice(shared.catalog.sticks(), piles, lesson),
                    false,
                    out,
                );
            }
            (Candies, None) => self.begin(exercise(shared, lesson), false, out),
            (Play { game, piles }, None) => {
                let variant = shared.game_named(&game)?;
                let piles = if piles.is_empty() {
                    variant.piles
                } else {
                    chosen_piles(&piles, shared.max_pile)?
                };
                self.begin(self.practice(variant, piles, lesson), true, out);
            }
            (Challenge(game), None) => {
                let variant =
                    game.map_or(Ok(shared.game_of(lesson)), |game| shared.game_named(&game))?;
                self.challenge(variant, Kind::Challenge, out);
            }
            (Review, None) => out.send(self.review(lesson)?),
            (Hint, Some(solo)) => out.send(solo.hint()?),
            (Resign, Some(_)) => {
                return Ok(self.finish(Some(Side::Rival), Ending::Resigned, out));
            }
            (Class(command), _) => return Ok(Next::Ask(command)),
            (Candies | Play { .. } | Challenge(_) | Review, Some(_)) => {
                return Err(Refusal::GameInProgress);
            }
            (Hint, None) if !lesson.hints => return Err(Refusal::HintsOff),
            (Take { .. } | Hint | Resign, None) => return Err(Refusal::NoGame),
            (Answer(_), None) => return Err(Refusal::NoQuestion),
            (Invalid(refusal), _) => return Err(refusal),
            // Only a guest's device is of use, and the guest has taken it.
            (Blank | Device(_), _) => {}
            (Status, _) => return Ok(Next::Status),
            (Help, _) => out.send(Event::Notice(Notice::Help)),
            (Score, _) => return Ok(Next::Score),
            (Games, _) => out.send(Event::Notice(Notice::Games(
                shared.catalog.games().to_vec(),
            ))),
            (Json, _) => out.send(Event::Hello),
            (Level(level), _) => {
                self.level = Some(level);
                out.send(Event::Notice(Notice::Level(level)));
            }
            (First(first), _) => {
                self.first = first;
                out.send(Event::Notice(Notice::First(first)));
            }
        }
        Ok(Next::Prompt)
    }

    /// A game that follows this player's `level` and `first`.
    fn practice(&self, variant: &Arc<Variant>, piles: Piles, lesson: LessonSettings) -> Solo {
        let game = Game::new(Arc::clone(variant), piles, Some(self.first));
        let level = self
            .level
            .unwrap_or(Level::Classic)
            .for_family(game.family());
        Solo {
            game,
            terms: Terms::new(Kind::Practice, level, lesson.hints),
        }
    }

    /// Deals a game against the perfect opponent.
    pub(crate) fn challenge(&mut self, variant: &Arc<Variant>, kind: Kind, out: &mut impl Outbox) {
        let piles = variant.deal(&mut self.rng);
        let game = Game::new(Arc::clone(variant), piles, None);
        self.begin(
            Solo {
                game,
                terms: Terms::new(kind, Level::Perfect, false),
            },
            true,
            out,
        );
        out.send(Event::Notice(Notice::Dealt(piles)));
    }

    fn begin(&mut self, mut solo: Solo, announced: bool, out: &mut impl Outbox) {
        out.send(solo.started(announced));
        out.send(Event::table(&solo.game));
        if solo.let_computer_move(&mut self.rng, out) && solo.game.winner().is_none() {
            out.send(Event::table(&solo.game));
        }
        self.solo = Some(solo);
    }

    fn review(&self, lesson: LessonSettings) -> Result<Event, Refusal> {
        if !lesson.hints {
            return Err(Refusal::HintsOff);
        }
        let (record, side) = self.last.as_ref().ok_or(Refusal::NothingToReview)?;
        Ok(Event::review(record, *side))
    }

    /// Ends the game in hand, if there is one. Without a winner, it is abandoned.
    pub(crate) fn finish(
        &mut self,
        winner: Option<Side>,
        ending: Ending,
        out: &mut impl Outbox,
    ) -> Next {
        let Some(Solo { game, terms }) = self.solo.take() else {
            return Next::Prompt;
        };
        let record = Arc::new(game.end(winner, ending));
        self.announce_result(Arc::clone(&record), Side::Player, out);
        Next::Ended(record, terms)
    }

    /// Tells the result of a game in which this player was `side`, and keeps it for `review`.
    pub(crate) fn announce_result(
        &mut self,
        record: Arc<Record>,
        side: Side,
        out: &mut impl Outbox,
    ) {
        if record.winner.is_some() {
            out.send(Event::over(&record, side));
        }
        self.last = Some((record, side));
    }
}

/// A player's own tally beside everybody's.
pub(crate) fn score_event(own: Tally, shared: &Shared) -> Event {
    Event::Score {
        own,
        all: shared.scoreboard.totals(),
        online: shared.scoreboard.online(),
    }
}

/// What a challenge in `game` has done to the player's streak.
pub(crate) fn streak_event(game: &str, before: Streak, after: Streak) -> Event {
    Event::Notice(Notice::Streak {
        game: game.to_owned(),
        streak: after,
        newly_mastered: after.mastered && !before.mastered,
    })
}

/// 21 Candies as the exercise has it, whatever the player's `level` and `first`.
fn exercise(shared: &Shared, lesson: LessonSettings) -> Solo {
    let candies = shared.catalog.candies();
    Solo {
        game: Game::new(Arc::clone(candies), candies.piles, Some(Side::Player)),
        terms: Terms::new(Kind::Practice, Level::Perfect, lesson.hints),
    }
}

fn chosen_piles(sizes: &[i64], limit: u32) -> Result<Piles, Refusal> {
    let checked = |&size: &i64| match u32::try_from(size) {
        _ if size < 1 => Err(Refusal::PileTooSmall),
        Ok(size) if size <= limit => Ok(size),
        _ => Err(Refusal::PileTooLarge { limit }),
    };
    if let [size] = sizes {
        return checked(size).map(Piles::single);
    }
    let sizes: Vec<u32> = sizes.iter().map(checked).collect::<Result<_, _>>()?;
    Piles::new(&sizes, limit).or(Err(Refusal::TooManyPiles))
}
