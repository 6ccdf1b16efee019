//! Who plays whom, of those who will play anybody.

use std::time::Duration;

use crate::classroom::class::PlayerId;
use crate::classroom::class::lesson::Fixtures;

/// In a tournament, the computer stands in for a player who has waited this long for a person.
pub(in crate::classroom::class) const LONGEST_WAIT: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug)]
pub(in crate::classroom::class) struct Entrant {
    pub(in crate::classroom::class) id: PlayerId,
    pub(in crate::classroom::class) waited: Duration,
}

/// Each player who gets a game now, with their opponent: nobody means the computer. Those earlier
/// in `queue` are served first. There are `fixtures` only in a tournament.
pub(in crate::classroom::class) fn pair(
    mut queue: Vec<Entrant>,
    fixtures: Option<&Fixtures>,
) -> Vec<(PlayerId, Option<PlayerId>)> {
    let mut games = Vec::new();
    while !queue.is_empty() {
        let first = queue.remove(0);
        let may_meet = |other: &Entrant| {
            fixtures.is_none_or(|it| it.left(first.id, other.id).next().is_some())
        };
        if let Some(index) = queue.iter().position(may_meet) {
            games.push((first.id, Some(queue.remove(index).id)));
        } else if first.waited >= LONGEST_WAIT
            && fixtures.is_some_and(|it| it.has_stand_in_for(first.id))
        {
            games.push((first.id, None));
        }
    }
    games
}
