//! What the play page shows between games.

use std::sync::Arc;

use serde::Serialize;

use super::ClassView;
use crate::classroom::class::LessonId;
use crate::classroom::protocol::Doing;
use crate::protocol::phrases::rules;

/// A whole year group fits in this.
const MOST_LISTED: usize = 300;

/// Who is here and what the lesson allows. Every name in it is the one that pupils may see.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Lobby {
    /// If not all fit, those who are easiest to get a match with are listed.
    players: Vec<LobbyPlayer>,
    more: usize,
    guests: usize,
    game: String,
    /// This changes when the teacher changes the rules, even if the game's name does not.
    rules: String,
    hints: bool,
    door_closed: bool,
    list_only: bool,
    lesson: LessonId,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LobbyPlayer {
    name: Arc<str>,
    doing: Doing,
}

impl ClassView<'_> {
    pub(crate) fn lobby(self) -> Lobby {
        let listed = self.listings.by_doing().take(MOST_LISTED);
        let mut players: Vec<_> = listed
            .map(|(doing, id)| LobbyPlayer {
                name: self.people.shown_name(id),
                doing,
            })
            .collect();
        self.hide_order(&mut players, |it| (it.doing, it.name.clone()));
        let settings = self.lesson.settings();
        Lobby {
            more: self.people.connections().count() - players.len(),
            players,
            guests: self.guests(),
            game: self.lesson.game().name.clone(),
            rules: rules(self.lesson.game(), self.lesson.game().piles),
            hints: settings.hints,
            door_closed: self.lesson.is_door_closed(),
            list_only: self.lesson.is_list_only(),
            lesson: self.lesson.id(),
        }
    }
}
