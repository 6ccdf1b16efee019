//! One player's dialogue with the computer, as a state machine: commands in, events out.

mod named;
mod shared;
mod solo;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;

use fastrand::Rng;

pub(crate) use shared::Shared;
use solo::Solo;
pub(crate) use solo::Terms;
pub(crate) use turn::take_turn;

use crate::game::{Ending, Family, Game, Kind, Level, Piles, Record, Side, Streaks, Variant};
use crate::protocol::{ClassCommand, Command, Event, Notice, Outbox, Prompt, Refusal};
use crate::scoreboard::Tally;

/// What the caller must do after a command.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Prompt,
    /// Prompt too, but a game has ended: it is [`Session::last`].
    Ended(Terms),
    /// Only the class can answer this.
    Ask(ClassCommand),
    Quit,
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    solo: Option<Solo>,
    rng: Rng,
    tally: Tally,
    level: Option<Level>,
    first: Side,
    /// The last game, and which side of it this player was.
    last: Option<(Record, Side)>,
    streaks: Streaks,
}

impl Session {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            solo: None,
            rng,
            tally: Tally::default(),
            level: None,
            first: Side::Player,
            last: None,
            streaks: Streaks::default(),
        }
    }

    /// Answers one command, all but the closing prompt. A refusal changes nothing.
    pub(crate) fn handle(
        &mut self,
        command: Command,
        shared: &Shared,
        out: &mut impl Outbox,
    ) -> Next {
        let next = self.obey(command, shared, out).unwrap_or_else(|refusal| {
            out.send(Event::refused(refusal, self.game()));
            Next::Prompt
        });
        match self.game().and_then(Game::winner) {
            Some(winner) => self.finish(Some(winner), Ending::LastStick, shared, out),
            None => next,
        }
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.solo.as_ref().map(|solo| &solo.game)
    }

    pub(crate) fn prompt(&self) -> Prompt {
        self.game()
            .map_or(Prompt::Start, |game| Prompt::in_game(game, None))
    }

    pub(crate) fn score(&self, shared: &Shared) -> Event {
        Event::Score {
            own: self.tally,
            all: shared.scoreboard.totals(),
            online: shared.scoreboard.online(),
        }
    }

    fn obey(
        &mut self,
        command: Command,
        shared: &Shared,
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
                    self.practice(shared.catalog.sticks(), piles, shared),
                    false,
                    out,
                );
            }
            (Candies, None) => self.begin(exercise(shared), false, out),
            (Play { game, piles }, None) => {
                let variant = shared.game(&game)?;
                let piles = if piles.is_empty() {
                    variant.piles
                } else {
                    chosen_piles(&piles, shared.max_pile)?
                };
                self.begin(self.practice(variant, piles, shared), true, out);
            }
            (Challenge(game), None) => {
                let variant = game.map_or(Ok(shared.lesson_game()), |game| shared.game(&game))?;
                self.challenge(variant, Kind::Challenge, out);
            }
            (Review, None) => out.send(self.review(shared)?),
            (Hint, Some(solo)) => out.send(solo.hint()?),
            (Resign, Some(_)) => {
                return Ok(self.finish(Some(Side::Rival), Ending::Resigned, shared, out));
            }
            (Class(command), _) => return Ok(Next::Ask(command)),
            (Candies | Play { .. } | Challenge(_) | Review, Some(_)) => {
                return Err(Refusal::GameInProgress);
            }
            (Hint, None) if !shared.hints() => return Err(Refusal::HintsOff),
            (Take { .. } | Hint | Resign, None) => return Err(Refusal::NoGame),
            (Answer(_), None) => return Err(Refusal::NoQuestion),
            (Invalid(refusal), _) => return Err(refusal),
            (Blank, _) => {}
            (Help, _) => out.send(Event::Notice(Notice::Help)),
            (Score, _) => out.send(self.score(shared)),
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
    fn practice(&self, variant: &Arc<Variant>, piles: Piles, shared: &Shared) -> Solo {
        let game = Game::new(Arc::clone(variant), piles, Some(self.first));
        let level = match self.level.unwrap_or(Level::Classic) {
            Level::Classic if game.family() != Family::Sticks => Level::Perfect,
            level => level,
        };
        Solo {
            game,
            terms: Terms::new(Kind::Practice, level, shared.hints()),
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

    fn review(&self, shared: &Shared) -> Result<Event, Refusal> {
        if !shared.hints() {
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
        shared: &Shared,
        out: &mut impl Outbox,
    ) -> Next {
        let Some(Solo { game, terms }) = self.solo.take() else {
            return Next::Prompt;
        };
        let game_name = (terms.kind == Kind::Challenge).then(|| game.variant().name.clone());
        self.count(game.end(winner, ending), Side::Player, shared, out);
        if let Some(game) = game_name {
            let was_mastered = self.streaks.of(&game).mastered;
            let streak = self.streaks.count(&game, winner == Some(Side::Player));
            let newly_mastered = streak.mastered && !was_mastered;
            out.send(Event::Notice(Notice::Streak {
                game,
                streak,
                newly_mastered,
            }));
        }
        Next::Ended(terms)
    }

    /// Counts a game in which this player was `side`, and tells them the result.
    pub(crate) fn count(
        &mut self,
        record: Record,
        side: Side,
        shared: &Shared,
        out: &mut impl Outbox,
    ) {
        if let Some(winner) = record.winner {
            self.tally.count(winner == side);
            shared.scoreboard.count(winner == side);
            out.send(Event::over(&record, side));
        }
        self.last = Some((record, side));
    }
}

/// 21 Candies as the exercise has it, whatever the player's `level` and `first`.
fn exercise(shared: &Shared) -> Solo {
    let candies = shared.catalog.candies();
    Solo {
        game: Game::new(Arc::clone(candies), candies.piles, Some(Side::Player)),
        terms: Terms::new(Kind::Practice, Level::Perfect, shared.hints()),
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
