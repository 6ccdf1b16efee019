//! One player's dialogue with the computer, as a state machine: commands in, events out.

mod house;
mod solo;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;

use fastrand::Rng;

pub(crate) use house::House;
use solo::{Solo, Terms};
use turn::in_context;

use crate::game::{Ending, Family, Game, Kind, Level, Piles, Record, Side, Streaks, Variant};
use crate::protocol::{Command, Event, Look, Notice, Outbox, Prompt, Refusal};
use crate::scoreboard::Tally;

/// What the caller must do after a command.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Prompt,
    Quit,
}

#[derive(Debug)]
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
        house: &House,
        out: &mut impl Outbox,
    ) -> Next {
        let next = self.obey(command, house, out).unwrap_or_else(|refusal| {
            out.send(self.refused(refusal));
            Next::Prompt
        });
        if let Some(winner) = self.solo.as_ref().and_then(|solo| solo.game.winner()) {
            self.finish(Some(winner), Ending::LastStick, house, out);
        }
        next
    }

    pub(crate) fn prompt(&self) -> Prompt {
        self.solo
            .as_ref()
            .map_or(Prompt::Start, |solo| Prompt::in_game(&solo.game))
    }

    pub(crate) fn score(&self, house: &House) -> Event {
        Event::Score {
            own: self.tally,
            all: house.scoreboard.totals(),
            online: house.scoreboard.online(),
        }
    }

    fn refused(&self, refusal: Refusal) -> Event {
        match &self.solo {
            Some(Solo { game, .. }) => Event::Refused {
                refusal: in_context(refusal, game),
                look: (!game.is_choosing()).then(|| Look::of(game)),
            },
            None => Event::Refused {
                refusal,
                look: None,
            },
        }
    }

    fn obey(
        &mut self,
        command: Command,
        house: &House,
        out: &mut impl Outbox,
    ) -> Result<Next, Refusal> {
        use Command::*;
        match (command, &mut self.solo) {
            (turn @ (Number(_) | Take { .. } | Answer(_)), Some(solo)) => {
                solo.play(&turn, &mut self.rng, out)?
            }
            (Quit, _) | (Number(..=0), None) => return Ok(Next::Quit),
            (Number(size), None) => {
                let piles = chosen_piles(&[size], house.max_pile)?;
                self.begin(
                    self.practice(house.catalog.sticks(), piles, house),
                    false,
                    out,
                );
            }
            (Candies, None) => self.begin(exercise(house), false, out),
            (Play { game, piles }, None) => {
                let variant = house.game(&game)?;
                let piles = if piles.is_empty() {
                    variant.piles
                } else {
                    chosen_piles(&piles, house.max_pile)?
                };
                self.begin(self.practice(variant, piles, house), true, out);
            }
            (Challenge(game), None) => {
                let variant = game.map_or(Ok(house.lesson_game()), |game| house.game(&game))?;
                self.challenge(variant, Kind::Challenge, out);
            }
            (Review, None) => out.send(self.review(house)?),
            (Hint, Some(solo)) => out.send(solo.hint()?),
            (Resign, Some(_)) => self.finish(Some(Side::Rival), Ending::Resigned, house, out),
            (Candies | Play { .. } | Challenge(_) | Review, Some(_)) => {
                return Err(Refusal::GameInProgress);
            }
            (Hint, None) if !house.hints() => return Err(Refusal::HintsOff),
            (Take { .. } | Hint | Resign, None) => return Err(Refusal::NoGame),
            (Answer(_), None) => return Err(Refusal::NoQuestion),
            (Invalid(refusal), _) => return Err(refusal),
            (Blank, _) => {}
            (Help, _) => out.send(Event::Notice(Notice::Help)),
            (Score, _) => out.send(self.score(house)),
            (Games, _) => out.send(Event::Notice(Notice::Games(house.catalog.games().to_vec()))),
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
    fn practice(&self, variant: &Arc<Variant>, piles: Piles, house: &House) -> Solo {
        let game = Game::new(Arc::clone(variant), piles, Some(self.first));
        let level = match self.level.unwrap_or(Level::Classic) {
            Level::Classic if game.family() != Family::Sticks => Level::Perfect,
            level => level,
        };
        Solo {
            game,
            terms: Terms::new(Kind::Practice, level, house.hints()),
        }
    }

    fn challenge(&mut self, variant: &Arc<Variant>, kind: Kind, out: &mut impl Outbox) {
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

    fn review(&self, house: &House) -> Result<Event, Refusal> {
        if !house.hints() {
            return Err(Refusal::HintsOff);
        }
        let (record, side) = self.last.clone().ok_or(Refusal::NothingToReview)?;
        Ok(Event::Review {
            record: Box::new(record),
            side,
        })
    }

    fn finish(
        &mut self,
        winner: Option<Side>,
        ending: Ending,
        house: &House,
        out: &mut impl Outbox,
    ) {
        let Some(Solo { game, terms }) = self.solo.take() else {
            return;
        };
        let record = game.end(winner, ending);
        let won = winner == Some(Side::Player);
        self.tally.count(won);
        house.scoreboard.count(won);
        out.send(Event::over(&record, Side::Player));
        if terms.kind == Kind::Challenge {
            let game = record.game.variant().name.clone();
            let was_mastered = self.streaks.of(&game).mastered;
            let streak = self.streaks.count(&game, won);
            let newly_mastered = streak.mastered && !was_mastered;
            out.send(Event::Notice(Notice::Streak {
                game,
                streak,
                newly_mastered,
            }));
        }
        self.last = Some((record, Side::Player));
    }
}

/// 21 Candies as the exercise has it, whatever the player's `level` and `first`.
fn exercise(house: &House) -> Solo {
    let candies = house.catalog.candies();
    Solo {
        game: Game::new(Arc::clone(candies), candies.piles, Some(Side::Player)),
        terms: Terms::new(Kind::Practice, Level::Perfect, house.hints()),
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
