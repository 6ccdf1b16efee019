//! What a class shares with its guests' connections.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::classroom::online::OnlineCount;
use crate::session::{DefaultGame, GameSettings};

/// A class's settings and its count of connections, in atomics, so that a guest's move takes no
/// lock and sends the actor no request.
#[derive(Debug, Default)]
pub(super) struct Published {
    game: AtomicU32,
    hints: AtomicBool,
    online: Arc<OnlineCount>,
}

impl Published {
    pub(super) fn set(&self, settings: GameSettings) {
        self.game.store(settings.game.to_bits(), Relaxed);
        self.hints.store(settings.hints, Relaxed);
    }

    pub(super) fn get(&self) -> GameSettings {
        GameSettings {
            game: DefaultGame::from_bits(self.game.load(Relaxed)),
            hints: self.hints.load(Relaxed),
        }
    }

    pub(super) fn online(&self) -> &Arc<OnlineCount> {
        &self.online
    }
}
