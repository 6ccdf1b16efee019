//! One player's dialogue with the computer, as a state machine: commands in, events out.

use std::sync::Arc;

use fastrand::Rng;

use crate::game::{Catalog, Ending, Game, Level, Move, Piles, Side, Variant};
use crate::protocol::{Actor, Command, Event, Look, Notice, Outbox, Prompt, Refusal, allowed};
use crate::scoreboard::{Scoreboard, Tally};

/// What all sessions share.
#[derive(Debug)]
pub(crate) struct House {
    pub(crate) catalog: Catalog,
    pub(crate) scoreboard: Scoreboard,
    pub(crate) max_pile: u32,
}

/// What the caller must do after a command.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Prompt,
    Quit,
}

#[derive(Debug)]
pub(crate) struct Session {
    tally: Tally,
    playing: Option<(Game, Level)>,
    rng: Rng,
}

impl Session {
    pub(crate) fn new(rng: Rng) -> Self {
        Self {
            tally: Tally::default(),
            playing: None,
            rng,
        }
    }

    /// Answers one command, all but the closing prompt. A refusal changes nothing.
    pub(crate) fn handle(
        &mut self,
        command: Command,
        house: &House,
        out: &mut impl Outbox,
    ) -> Next {
        self.obey(command, house, out).unwrap_or_else(|refusal| {
            let look = self.playing.as_ref().map(|(game, _)| Look::of(game));
            out.send(Event::Refused { refusal, look });
            Next::Prompt
        })
    }

    pub(crate) fn prompt(&self) -> Event {
        Event::Prompt(match &self.playing {
            None => Prompt::Start,
            Some((game, _)) => Prompt::Move {
                look: Look::of(game),
                piles: game.piles(),
            },
        })
    }

    pub(crate) fn score(&self, house: &House) -> Event {
        Event::Score {
            own: self.tally,
            all: house.scoreboard.totals(),
            online: house.scoreboard.online(),
        }
    }

    fn obey(
        &mut self,
        command: Command,
        house: &House,
        out: &mut impl Outbox,
    ) -> Result<Next, Refusal> {
        let Catalog { sticks, candies } = &house.catalog;
        match (command, &mut self.playing) {
            (Command::Blank, _) => {}
            (Command::Help, _) => out.send(Event::Notice(Notice::Help)),
            (Command::Score, _) => out.send(self.score(house)),
            (Command::Quit, _) | (Command::Number(..=0), None) => return Ok(Next::Quit),
            (Command::Invalid(refusal), _) => return Err(refusal),
            (Command::Number(size), None) => {
                let limit = house.max_pile;
                let size = u32::try_from(size).ok().filter(|&size| size <= limit);
                let piles = Piles::single(size.ok_or(Refusal::PileTooLarge { limit })?);
                self.start(sticks, piles, Level::Classic, out);
            }
            (Command::Number(count), Some((game, level))) => {
                let chosen = Move::new(0, u32::try_from(count).unwrap_or(0));
                game.play(chosen).map_err(|_| Refusal::IllegalMove {
                    allowed: allowed(game.position().rules().take(), game.piles().total()),
                })?;
                out.send(Event::moved(game, Actor::You, chosen));
                if game.winner().is_none() {
                    let reply = level.choose(game.position(), &mut self.rng);
                    game.play(reply).expect("the computer's moves are legal");
                    out.send(Event::moved(game, Actor::Computer, reply));
                }
                match game.winner() {
                    Some(winner) => self.finish(winner, Ending::LastStick, house, out),
                    None => out.send(Event::table(game)),
                }
            }
            (Command::Candies, None) => self.start(candies, candies.piles, Level::Perfect, out),
            (Command::Candies, Some(_)) => return Err(Refusal::GameInProgress),
            (Command::Resign, Some(_)) => self.finish(Side::Rival, Ending::Resigned, house, out),
            (Command::Resign, None) => return Err(Refusal::NoGame),
        }
        Ok(Next::Prompt)
    }

    fn start(&mut self, variant: &Arc<Variant>, piles: Piles, level: Level, out: &mut impl Outbox) {
        let game = Game::new(Arc::clone(variant), piles, Side::Player);
        out.send(Event::table(&game));
        self.playing = Some((game, level));
    }

    fn finish(&mut self, winner: Side, ending: Ending, house: &House, out: &mut impl Outbox) {
        let Some((game, _)) = self.playing.take() else {
            return;
        };
        let record = game.end(Some(winner), ending);
        let won = record.winner == Some(Side::Player);
        self.tally.count(won);
        house.scoreboard.count(won);
        out.send(Event::Over {
            look: Look::of(&record.game),
            won,
            ending: record.ending,
            piles: record.game.piles(),
        });
    }
}
