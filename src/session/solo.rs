//! A game against the computer.

use std::sync::Arc;

use fastrand::Rng;

use super::GameSettings;
use super::turn::take_turn;
use crate::game::{Game, Kind, Level, Piles, Side, Variant};
use crate::protocol::{Actor, Command, Event, HintStep, Opponent, Outbox, Refusal};

#[derive(Clone, Debug)]
pub(super) struct Solo {
    pub(super) game: Game,
    pub(super) terms: Terms,
    /// This is how far the hints for the present position have gone.
    hint: Option<HintStep>,
}

/// What was settled as a game began, and whether it has had help since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) kind: Kind,
    pub(crate) level: Level,
    pub(crate) hints_allowed: bool,
    pub(crate) hinted: bool,
}

impl Terms {
    pub(super) fn new(kind: Kind, level: Level, hints_allowed: bool) -> Self {
        Self {
            kind,
            level,
            hints_allowed,
            hinted: false,
        }
    }
}

impl Solo {
    pub(super) fn new(game: Game, terms: Terms) -> Self {
        Self {
            game,
            terms,
            hint: None,
        }
    }

    /// A practice game that does not follow the player's `level` and `first`.
    pub(super) fn against_perfect_play(
        variant: &Arc<Variant>,
        piles: Piles,
        first: Side,
        settings: GameSettings,
    ) -> Self {
        Self::new(
            Game::new(Arc::clone(variant), piles, Some(first)),
            Terms::new(Kind::Practice, Level::Perfect, settings.hints),
        )
    }

    pub(super) fn started(&self, announced: bool) -> Event {
        let opponent = Opponent::Computer(self.terms.level);
        Event::started(&self.game, self.terms.kind, opponent, announced)
    }

    /// The player's turn, then the computer's.
    pub(super) fn play(
        &mut self,
        command: &Command,
        rng: &mut Rng,
        out: &mut impl Outbox,
    ) -> Result<(), Refusal> {
        if let Some(chosen) = take_turn(&mut self.game, Side::Player, command)? {
            out.send(Event::moved(&self.game, Actor::You, chosen));
        }
        self.hint = None;
        self.let_computer_move(rng, out);
        if self.game.winner().is_none() && self.game.moves().len() > 0 {
            out.send(Event::table(&self.game));
        }
        Ok(())
    }

    /// Returns whether it was the computer's turn.
    pub(super) fn let_computer_move(&mut self, rng: &mut Rng, out: &mut impl Outbox) -> bool {
        let game = &mut self.game;
        let its_turn = game.to_move() == Side::Rival && game.winner().is_none();
        if its_turn {
            let reply = self.terms.level.choose(game.position(), rng);
            game.play(reply).expect("the computer's moves are legal");
            out.send(Event::moved(game, Actor::Computer, reply));
        }
        its_turn
    }

    pub(super) fn hint(&mut self, in_steps: bool) -> Result<Event, Refusal> {
        if self.terms.kind != Kind::Practice {
            return Err(Refusal::NoHintHere);
        }
        if !self.terms.hints_allowed {
            return Err(Refusal::HintsOff);
        }
        self.terms.hinted = true;
        Ok(Event::Hint {
            variant: Arc::clone(self.game.variant()),
            piles: self.game.piles(),
            step: *self.hint.insert(HintStep::after(self.hint)),
            in_steps,
        })
    }
}
