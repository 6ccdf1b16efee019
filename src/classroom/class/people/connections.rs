//! Who is connected, and what each player has yet to hear.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classroom::class::{ConnectionId, Delivery, PlayerId};
use crate::classroom::protocol::{ClassEvent, ClassNotice, Welcome};
use crate::protocol::{Cause, Event, Farewell, Notice, Prompt};

/// Collects the events of a step, so that each player gets them in one write as the step ends.
#[derive(Default)]
pub(in crate::classroom::class) struct Connections {
    by_player: FxHashMap<PlayerId, ConnectionId>,
    by_connection: FxHashMap<ConnectionId, PlayerId>,
    /// This has an entry for everybody whom the step has concerned, even with nothing to say.
    outboxes: BTreeMap<PlayerId, Vec<ClassEvent>>,
    /// Those whose connection is open but does not answer.
    silent: FxHashSet<PlayerId>,
    /// How a game ended while its player was away or silent. Only their last game is kept.
    kept: FxHashMap<PlayerId, Vec<ClassEvent>>,
    /// The last words for the connections that this step has closed.
    farewells: Vec<Delivery>,
}

impl Connections {
    pub(in crate::classroom::class) fn count(&self) -> usize {
        self.by_player.len()
    }

    pub(in crate::classroom::class) fn is_connected(&self, id: PlayerId) -> bool {
        self.by_player.contains_key(&id)
    }

    /// Whether a player is connected, and not known to be cut off.
    pub(in crate::classroom::class) fn is_reachable(&self, id: PlayerId) -> bool {
        self.is_connected(id) && !self.silent.contains(&id)
    }

    pub(super) fn note_silence(&mut self, id: PlayerId) {
        self.silent.insert(id);
    }

    /// Returns whether the player was silent. All that was sent meanwhile will still reach them.
    pub(super) fn note_heard_again(&mut self, id: PlayerId) -> bool {
        let was_silent = self.silent.remove(&id);
        if was_silent {
            self.kept.remove(&id);
        }
        was_silent
    }

    pub(in crate::classroom::class) fn player_on(
        &self,
        connection: ConnectionId,
    ) -> Option<PlayerId> {
        self.by_connection.get(&connection).copied()
    }

    pub(in crate::classroom::class) fn everybody(&self) -> Vec<PlayerId> {
        self.by_player.keys().copied().collect()
    }

    /// Whatever is put here reaches the player as the step ends, followed by their prompt.
    pub(super) fn outbox(&mut self, id: PlayerId) -> &mut Vec<ClassEvent> {
        self.outboxes.entry(id).or_default()
    }

    /// Connects a player who has no connection. What was kept for them follows the welcome.
    pub(super) fn open(&mut self, id: PlayerId, connection: ConnectionId, welcome: Welcome) {
        self.by_player.insert(id, connection);
        self.by_connection.insert(connection, id);
        let kept = self.kept.remove(&id).unwrap_or_default();
        self.outbox(id)
            .extend([ClassEvent::Joined(welcome)].into_iter().chain(kept));
    }

    /// Ends the player's connection, if they have one, after what they have yet to hear.
    pub(super) fn close(&mut self, id: PlayerId, farewell: Farewell, score: Event) {
        let Some(connection) = self.by_player.remove(&id) else {
            return;
        };
        self.by_connection.remove(&connection);
        self.silent.remove(&id);
        let mut events = std::mem::take(self.outbox(id));
        events.extend(farewell.events(Some(score)).map(ClassEvent::from));
        let cause = farewell.cause();
        self.farewells.push(Delivery {
            connection,
            player: id,
            cause,
            events,
        });
    }

    /// Drops what was meant for a player who is not connected and will never be again.
    pub(super) fn forget(&mut self, id: PlayerId) {
        self.outboxes.remove(&id);
        self.kept.remove(&id);
    }

    /// Everybody whom this step has concerned.
    pub(in crate::classroom::class) fn concerned(&self) -> impl Iterator<Item = PlayerId> {
        self.outboxes.keys().copied()
    }

    /// Empties the outboxes. The delivery for `asker` is the answer to their line.
    pub(super) fn take_deliveries(
        &mut self,
        asker: Option<PlayerId>,
        prompt_of: impl Fn(PlayerId) -> Prompt,
    ) -> Vec<Delivery> {
        let mut deliveries = std::mem::take(&mut self.farewells);
        // Unlike taking the map, this leaves its memory for the next step.
        while let Some((id, mut events)) = self.outboxes.pop_first() {
            if !self.is_reachable(id) && events.iter().any(ends_a_game) {
                self.kept.insert(
                    id,
                    events
                        .iter()
                        .filter(|event| is_about_an_ending(event))
                        .cloned()
                        .collect(),
                );
            }
            if let Some(&connection) = self.by_player.get(&id) {
                events.push(Event::Prompt(prompt_of(id)).into());
                let cause = if asker == Some(id) {
                    Cause::Asked
                } else {
                    Cause::Unasked
                };
                deliveries.push(Delivery {
                    connection,
                    player: id,
                    cause,
                    events,
                });
            }
        }
        deliveries
    }
}

fn ends_a_game(event: &ClassEvent) -> bool {
    use ClassNotice::{Abandoned, Void};
    matches!(
        event,
        ClassEvent::Session(Event::Over { .. }) | ClassEvent::Notice(Abandoned | Void { .. })
    )
}

fn is_about_an_ending(event: &ClassEvent) -> bool {
    use ClassNotice::{Forfeit, NoPoint};
    ends_a_game(event)
        || matches!(
            event,
            ClassEvent::Session(Event::Notice(Notice::Streak { .. }))
                | ClassEvent::Notice(Forfeit { .. } | NoPoint { .. })
        )
}
