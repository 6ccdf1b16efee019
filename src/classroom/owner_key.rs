//! The key that opens everything, and replacing it while the server runs.

use std::sync::{PoisonError, RwLock};

use tokio::sync::Mutex;

use super::actor::{Directory, Stopped};
use super::secrets::{secret_key, secret_number};
use crate::config::HostKey;

/// The owner's key that is in force.
#[derive(Debug)]
pub(crate) struct OwnerKey {
    current: RwLock<HostKey>,
    /// Whether it is from `--host-key`, which would overrule a new one at the next start.
    is_configured: bool,
    /// Held during a replacement, so that the last key saved is the one in force.
    replacing: Mutex<()>,
}

/// Why the key has stayed as it was.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReplaceError {
    #[error(
        "The key is set by --host-key or LASTSTICK_HOST_KEY. Change it there, and restart the server."
    )]
    Configured,
    #[error("A new key could not be saved, so the old one still works.")]
    NotSaved,
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl OwnerKey {
    pub(super) fn new(configured: Option<&HostKey>, stored: &HostKey) -> Self {
        Self {
            current: RwLock::new(configured.unwrap_or(stored).clone()),
            is_configured: configured.is_some(),
            replacing: Mutex::default(),
        }
    }

    pub(crate) fn get(&self) -> HostKey {
        let current = self.current.read();
        current.unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Saves a new random key, and only then puts it in force. It is not cancel-safe.
    pub(crate) async fn replace(&self, classes: &Directory) -> Result<HostKey, ReplaceError> {
        if self.is_configured {
            return Err(ReplaceError::Configured);
        }
        let _replacing = self.replacing.lock().await;
        let key = HostKey(secret_key(secret_number));
        if !classes.save_owner_key(key.0.clone()).await? {
            return Err(ReplaceError::NotSaved);
        }
        *self.current.write().unwrap_or_else(PoisonError::into_inner) = key.clone();
        Ok(key)
    }
}
