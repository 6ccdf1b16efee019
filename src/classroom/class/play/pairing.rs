//! Who plays whom, of those who will play anybody.

use std::time::Duration;

use crate::classroom::class::PlayerId;

/// In a tournament, nobody waits longer than this for a person.
pub(in crate::classroom::class) const LONGEST_WAIT: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug)]
pub(in crate::classroom::class) struct Entrant {
    pub(in crate::classroom::class) id: PlayerId,
    pub(in crate::classroom::class) last_opponent: Option<PlayerId>,
    pub(in crate::classroom::class) waited: Duration,
}

impl Entrant {
    fn has_just_played(&self, other: &Self) -> bool {
        self.last_opponent == Some(other.id) || other.last_opponent == Some(self.id)
    }
}

/// Each player who gets a game now, with their opponent: nobody means the computer. Those earlier
/// in `queue` are served first.
pub(in crate::classroom::class) fn pair(
    mut queue: Vec<Entrant>,
    in_tournament: bool,
) -> Vec<(PlayerId, Option<PlayerId>)> {
    let mut games = Vec::new();
    while !queue.is_empty() {
        let first = queue.remove(0);
        match queue
            .iter()
            .position(|other| !(in_tournament && first.has_just_played(other)))
        {
            Some(index) => games.push((first.id, Some(queue.remove(index).id))),
            None if in_tournament && first.waited >= LONGEST_WAIT => games.push((first.id, None)),
            None => {}
        }
    }
    games
}
