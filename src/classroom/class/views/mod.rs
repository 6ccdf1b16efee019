//! What can be read from a class without changing it: `who`, `top`, the board and the register.

mod board;
mod conjectures;
mod listings;
mod lobby;
mod ranking;
mod register;
mod tasks;

pub(crate) use board::Board;
use listings::Listing;
pub(super) use listings::Listings;
pub(crate) use lobby::Lobby;
use ranking::Place;
pub(crate) use register::{Overview, Pupil};
pub(crate) use tasks::{TaskDetails, TaskSummary};

use super::ListMatcher;
use super::PlayerId;
use super::lesson::{Demonstration, Lesson, Tournament};
use super::people::People;
use super::play::Play;
use super::scores::{Scores, Studies};
use super::tasks::Tasks;
use crate::classroom::protocol::{ClassNotice, Doing, Presence, Standing};
use crate::session::Shared;

/// `who` lists a whole class, and no more.
const MOST_LISTED: usize = 35;
const MOST_RANKED: usize = 10;

/// A class, borrowed for reading. Each answer costs as much as it is long, whatever the size of the
/// roster and however many games have been played.
#[derive(Clone, Copy)]
pub(crate) struct ClassView<'a> {
    /// How many are connected to this class, with a name or without.
    pub(super) online: usize,
    pub(super) shared: &'a Shared,
    pub(super) lesson: &'a Lesson,
    pub(super) tournament: &'a Tournament,
    pub(super) people: &'a People,
    pub(super) play: &'a Play,
    pub(super) scores: &'a Scores,
    pub(super) studies: &'a Studies,
    pub(super) tasks: &'a Tasks,
    pub(super) demonstration: &'a Demonstration,
    pub(super) listings: &'a Listings,
}

impl ClassView<'_> {
    pub(super) fn who(self, asker: Option<PlayerId>) -> ClassNotice {
        let own = asker.map(|id| (self.play.doing(id), id));
        let others = self
            .listings
            .by_doing()
            .filter(|&(_, id)| Some(id) != asker);
        let presence = |(doing, id)| Presence {
            name: self.people.shown_name(id),
            doing,
            you: Some(id) == asker,
        };
        let mut listed: Vec<_> = own
            .into_iter()
            .chain(others)
            .take(MOST_LISTED)
            .map(presence)
            .collect();
        self.hide_order(&mut listed, |it| (!it.you, it.doing, it.name.clone()));
        ClassNotice::Who {
            more: self.people.connections().count() - listed.len(),
            guests: self.guests(),
            players: listed,
        }
    }

    pub(super) fn top(self, asker: Option<PlayerId>) -> ClassNotice {
        let (standings, more) =
            self.name_places(self.listings.leaderboard().places(1).take(MOST_RANKED));
        ClassNotice::Top {
            players: standings,
            more,
            points: asker.map(|id| self.scores.this_lesson().of(id).points()),
        }
    }

    /// Where this player belongs in the [`Listings`] now.
    pub(super) fn listing_of(self, id: PlayerId) -> Listing {
        let Some(record) = self.people.roster().get(id) else {
            return Listing::default();
        };
        let doing = self.play.doing(id);
        let is_ranked = !record.removed && self.is_taking_part(id);
        let progress = is_ranked.then(|| self.scores.this_lesson().of(id));
        let tournament = self.tournament.record().number;
        Listing {
            doing: self.people.is_connected(id).then_some(doing),
            points: progress.map(|it| it.points()),
            tournament_points: progress.and_then(|it| it.points_in(tournament)),
            has_match_with_computer: doing == Doing::Match
                && self.play.games().opponent_of(id).is_none(),
        }
    }

    /// Whether a player is here, or has played in this lesson.
    fn is_taking_part(self, id: PlayerId) -> bool {
        self.people.is_connected(id)
            || self.play.games().of(id).is_some()
            || self.scores.this_lesson().of(id).has_games()
            || self.studies.has(id)
    }

    /// Lists come in the order of joining, which is that of the class list. That would tell whose
    /// alias is whose, so under aliases this sorts them by `key`.
    fn hide_order<T, K: Ord>(self, list: &mut [T], key: impl FnMut(&T) -> K) {
        if self.people.uses_aliases() {
            list.sort_by_cached_key(key);
        }
    }

    /// A copy of the roster, to match a class list with.
    pub(crate) fn list_matcher(self) -> ListMatcher {
        ListMatcher::new(self.people)
    }

    fn guests(self) -> usize {
        self.online
            .saturating_sub(self.people.connections().count())
    }

    /// The places with their players' names, and how many more share the last of them.
    fn name_places(self, places: impl Iterator<Item = Place>) -> (Vec<Standing>, usize) {
        let mut more = 0;
        let named = places.map(|place| {
            more = place.tied_after;
            Standing {
                rank: place.rank,
                name: self.people.shown_name(place.id),
                points: place.points,
            }
        });
        let mut named: Vec<_> = named.collect();
        self.hide_order(&mut named, |it| (it.rank, it.name.clone()));
        (named, more)
    }
}
