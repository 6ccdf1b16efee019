//! What a player has chosen for their next games, and the games that those choices make.

use std::sync::Arc;

use super::solo::{Solo, Terms};
use super::{DefaultGame, GameSettings, Shared};
use crate::game::{Game, Kind, Level, OwnRules, Piles, Side, Variant};
use crate::protocol::{Command, Event, ListedGame, Notice, Outbox, Refusal, Usage, nearest};

#[derive(Clone, Copy, Debug)]
pub(super) struct Choices {
    level: Level,
    first: Side,
    own_rules: Option<OwnRules>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            level: Level::Classic,
            first: Side::Player,
            own_rules: None,
        }
    }
}

impl Choices {
    pub(super) fn level(self) -> Level {
        self.level
    }

    pub(super) fn own_rules(self) -> Option<OwnRules> {
        self.own_rules
    }

    /// Answers a command that has nothing to do with the game in hand.
    pub(super) fn handle(
        &mut self,
        command: Command,
        shared: &Shared,
        settings: GameSettings,
        out: &mut impl Outbox,
    ) -> Result<(), Refusal> {
        out.send(match command {
            Command::Json => Event::Hello,
            Command::Help(topic) => Event::Notice(Notice::Help {
                subject: topic,
                extension: shared.vocabulary.help,
            }),
            Command::Games => Event::Notice(Notice::Games {
                games: self.games(shared, settings),
            }),
            Command::Rules(_) if shared.catalog.find(OwnRules::PLAYERS).is_some() => {
                return Err(Refusal::BadArguments(Usage::OwnIsTaken));
            }
            Command::Rules(Some(rules)) => {
                self.own_rules = Some(rules);
                Event::Notice(Notice::new_rules(&rules.game(OwnRules::PLAYERS)))
            }
            Command::Level(level) => {
                self.level = level;
                Event::Notice(Notice::Level { level })
            }
            Command::First(first) => {
                self.first = first;
                Event::Notice(Notice::First {
                    first: first.into(),
                })
            }
            // A blank line only repeats the prompt.
            _ => return Ok(()),
        });
        Ok(())
    }

    /// A new connection's level and starter apply from now on, but it has not unmade the player's game.
    pub(super) fn carry_on_with(&mut self, connection: Self) {
        *self = Self {
            own_rules: connection.own_rules.or(self.own_rules),
            ..connection
        };
    }

    /// Every game that this player can name.
    fn games(self, shared: &Shared, settings: GameSettings) -> Vec<ListedGame> {
        let made_up =
            matches!(settings.game, DefaultGame::MadeUp(_)).then(|| shared.game_of(settings));
        let own = self.own_rules.map(|rules| rules.game(OwnRules::PLAYERS));
        shared
            .catalog
            .games()
            .iter()
            .cloned()
            .chain(made_up)
            .chain(own)
            .map(|game| ListedGame::new(&game))
            .collect()
    }

    /// The game of this name, or without one, the default game.
    pub(super) fn game(
        self,
        name: Option<&str>,
        shared: &Shared,
        settings: GameSettings,
    ) -> Result<Arc<Variant>, Refusal> {
        match (name, settings.game, self.own_rules) {
            (None, ..) | (Some(OwnRules::SHARED), DefaultGame::MadeUp(_), _) => {
                Ok(shared.game_of(settings))
            }
            (Some(OwnRules::PLAYERS), _, Some(rules)) => Ok(rules.game(OwnRules::PLAYERS)),
            (Some(name), ..) => shared.catalog.find(name).cloned().ok_or_else(|| {
                let names = shared.catalog.games().iter().map(|it| it.name.as_str());
                let meant = if name == OwnRules::PLAYERS {
                    Some(name)
                } else {
                    nearest(name, names)
                };
                Refusal::UnknownGame {
                    nearest: meant.map(str::to_owned),
                }
            }),
        }
    }

    /// A practice game on piles of these sizes, or with none, on the game's own.
    pub(super) fn practice(
        self,
        variant: Arc<Variant>,
        sizes: &[i64],
        shared: &Shared,
        settings: GameSettings,
    ) -> Result<Solo, Refusal> {
        let limit = shared.max_pile.min(variant.solver.largest_pile());
        let piles = if sizes.is_empty() {
            variant.piles
        } else {
            chosen_piles(sizes, limit)?
        };
        let game = Game::new(variant, piles, Some(self.first));
        let level = self.level.for_family(game.family());
        Ok(Solo::new(
            game,
            Terms::new(Kind::Practice, level, settings.hints),
        ))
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
