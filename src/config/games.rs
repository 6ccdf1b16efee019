//! The host's own games: the `[games.NAME]` sections.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use super::{Count, Settings};
use crate::game::{Catalog, Definition, LARGEST_PILE, LastStick, Piles, Rules, Take};

/// Keeps the list of games on one screen.
const MOST_GAMES: usize = 16;
const LONGEST_NAME: usize = 16;

/// A word that can be typed after `play`, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct GameName(String);

impl GameName {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for GameName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let plain = name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        if plain && (1..=LONGEST_NAME).contains(&name.len()) {
            return Ok(Self(name.to_ascii_lowercase()));
        }
        Err(format!(
            "a game's name is one word of up to {LONGEST_NAME} letters (a to z), digits, - or _"
        ))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a section with take, last_stick and piles"
)]
pub(crate) struct GameSection {
    #[serde(deserialize_with = "take")]
    take: Take,
    #[serde(deserialize_with = "last_stick")]
    last_stick: LastStick,
    piles: Spanned<StartingPiles>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Count<LARGEST_PILE>>")]
struct StartingPiles(Piles);

impl TryFrom<Vec<Count<LARGEST_PILE>>> for StartingPiles {
    type Error = crate::game::PilesError;

    fn try_from(sizes: Vec<Count<LARGEST_PILE>>) -> Result<Self, Self::Error> {
        let sizes: Vec<u32> = sizes.into_iter().map(|size| size.0).collect();
        Piles::new(&sizes, LARGEST_PILE).map(Self)
    }
}

fn last_stick<'de, D: Deserializer<'de>>(deserializer: D) -> Result<LastStick, D::Error> {
    LastStick::from_word(String::deserialize(deserializer)?.trim())
        .ok_or_else(|| de::Error::custom(r#"last_stick is "wins" or "loses""#))
}

fn take<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Take, D::Error> {
    struct Visitor;

    impl<'de> de::Visitor<'de> for Visitor {
        type Value = Take;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(r#"a list of numbers such as [1, 2, 3], or "any""#)
        }

        fn visit_str<E: de::Error>(self, word: &str) -> Result<Take, E> {
            let is_any = word.trim().eq_ignore_ascii_case("any");
            is_any
                .then(Take::any)
                .ok_or_else(|| E::invalid_value(de::Unexpected::Str(word), &self))
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Take, A::Error> {
            let counts = Vec::<Count<LARGEST_PILE>>::deserialize(
                de::value::SeqAccessDeserializer::new(list),
            )?;
            Take::from_counts(counts.iter().map(|count| count.0)).map_err(de::Error::custom)
        }
    }

    deserializer.deserialize_any(Visitor)
}

impl Settings {
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Definition> {
        self.games.0.iter().map(|(name, section)| Definition {
            name: name.get_ref().0.clone(),
            rules: Rules::new(section.take.clone(), section.last_stick),
            piles: section.piles.get_ref().0,
        })
    }

    /// The faults that take more than one key to see, with where each is.
    pub(super) fn check_games(&self) -> Result<(), (Range<usize>, String)> {
        let (games, limit) = (&self.games.0, self.server.max_pile.0);
        for (index, (name, section)) in games.iter().enumerate() {
            let (span, name) = (name.span(), name.get_ref().as_str());
            if index == MOST_GAMES {
                return Err((span, format!("a file defines at most {MOST_GAMES} games")));
            } else if Catalog::FIXED.contains(&name) {
                return Err((
                    span,
                    format!("{name} is a fixed exercise; give your game another name"),
                ));
            } else if games[..index]
                .iter()
                .any(|(other, _)| other.get_ref().0 == name)
            {
                return Err((span, format!("{name} is defined twice")));
            } else if section.piles.get_ref().0.largest() > limit {
                return Err((
                    section.piles.span(),
                    format!("a pile is over server.max_pile, which is {limit}"),
                ));
            }
        }
        let known = Catalog::built_in().into_iter().chain(self.definitions());
        let names: Vec<String> = known.map(|definition| definition.name).collect();
        if !names.contains(&self.class.game.get_ref().0) {
            return Err((
                self.class.game.span(),
                format!("class.game must be one of {}", names.join(", ")),
            ));
        }
        Ok(())
    }
}

/// Every section, even two whose names differ only in case.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameSections(Vec<(Spanned<GameName>, GameSection)>);

impl<'de> Deserialize<'de> for GameSections {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = GameSections;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("sections named like [games.mine]")
            }

            fn visit_map<A: de::MapAccess<'de>>(
                self,
                mut map: A,
            ) -> Result<GameSections, A::Error> {
                let sections = std::iter::from_fn(|| map.next_entry().transpose());
                sections.collect::<Result<_, _>>().map(GameSections)
            }
        }

        deserializer.deserialize_map(Visitor)
    }
}
