//! The named games that a server offers.

use std::sync::Arc;

use super::{LARGEST_STUDIED, LastStick, OwnRules, Piles, PilesError, Rules, Solver, Take};

/// Which of the two exercises a game is, if either. Each has a rule of its own, which
/// applies only when it is played on one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// This is the only game that the `classic` opponent plays.
    Sticks,
    /// This game ends when one candy is left, without that one being taken.
    Candies,
    Other,
}

/// A game as it is described in the configuration, before it has been solved.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) rules: Rules,
    pub(crate) piles: Piles,
}

/// A named game with its solver, built once and shared by everyone who plays it.
#[derive(Debug)]
pub(crate) struct Variant {
    pub(crate) name: String,
    /// Results are kept under this. It is the name, and for made-up rules, those rules too.
    pub(crate) key: String,
    /// Whether a player has made this game up for themselves. Nothing in it earns a point or a mark.
    pub(crate) is_private: bool,
    pub(crate) family: Family,
    pub(crate) solver: Solver,
    /// The piles that the game starts with, unless the player chooses others.
    pub(crate) piles: Piles,
}

impl Variant {
    /// Solves the game for its own piles, for any deal, quiz or claim, and for piles of up to `max_pile`.
    pub(crate) fn new(definition: Definition, max_pile: u32) -> Result<Self, PilesError> {
        let Definition { name, rules, piles } = definition;
        let family = match name.as_str() {
            "sticks" => Family::Sticks,
            "candies" => Family::Candies,
            _ => Family::Other,
        };
        let made_up = OwnRules::of(&rules).filter(|_| OwnRules::NAMES.contains(&name.as_str()));
        let key = made_up.map_or_else(|| name.clone(), |rules| rules.key(&name));
        let solver = Solver::new(rules, max_pile.max(piles.largest()).max(LARGEST_STUDIED))?;
        Ok(Self {
            name,
            key,
            is_private: false,
            family,
            solver,
            piles,
        })
    }

    /// The name of the game that has this key.
    pub(crate) fn name_in_key(key: &str) -> &str {
        key.split_once(' ').map_or(key, |(name, _rules)| name)
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.solver.rules()
    }
}

/// Every game that a server offers. It never changes once it is built.
///
/// Names are unique. Sticks and Candies always come first, then the other built-in games, and then
/// the host's own.
#[derive(Debug)]
pub(crate) struct Catalog(Vec<Arc<Variant>>);

impl Catalog {
    /// The exercises, which no definition may replace.
    pub(crate) const FIXED: [&str; 2] = ["sticks", "candies"];

    /// Solves every game. One in `own` takes the place of a built-in game of the same name.
    pub(crate) fn new(
        own: impl IntoIterator<Item = Definition>,
        max_pile: u32,
    ) -> Result<Self, PilesError> {
        let mut definitions = Self::built_in();
        for definition in own {
            match definitions
                .iter_mut()
                .find(|known| known.name == definition.name)
            {
                Some(known) => *known = definition,
                None => definitions.push(definition),
            }
        }
        let solve = |definition| Variant::new(definition, max_pile).map(Arc::new);
        definitions
            .into_iter()
            .map(solve)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub(crate) fn built_in() -> Vec<Definition> {
        let counts = |counts: &[u32]| Take::from_counts(counts.iter().copied()).expect("it has 1");
        let define = |name: &str, take, last_stick, piles: &[u32]| Definition {
            name: name.to_owned(),
            rules: Rules::new(take, last_stick),
            piles: Piles::new(piles, LARGEST_STUDIED).expect("they are few and small"),
        };
        vec![
            define("sticks", counts(&[1, 2, 3]), LastStick::Loses, &[21]),
            define("candies", counts(&[1, 2, 3, 4]), LastStick::Loses, &[21]),
            define("nim", Take::any(), LastStick::Wins, &[3, 4, 5]),
            define("marienbad", Take::any(), LastStick::Loses, &[1, 3, 5, 7]),
            define("gaps", counts(&[1, 3, 4]), LastStick::Wins, &[21]),
        ]
    }

    pub(crate) fn sticks(&self) -> &Arc<Variant> {
        &self.0[0]
    }

    pub(crate) fn candies(&self) -> &Arc<Variant> {
        &self.0[1]
    }

    pub(crate) fn games(&self) -> &[Arc<Variant>] {
        &self.0
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Arc<Variant>> {
        self.0.iter().find(|variant| variant.name == name)
    }
}
