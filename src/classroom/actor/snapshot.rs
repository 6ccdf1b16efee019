//! Sharing one reading of the class among all who want it at the same time.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::Mutex;

/// However many pages poll, the class has only one of them to answer at a time.
#[derive(Debug)]
pub(super) struct Snapshot<T> {
    /// The latest reading, and when it was asked for.
    latest: Mutex<Option<(Instant, Arc<T>)>>,
}

impl<T> Default for Snapshot<T> {
    fn default() -> Self {
        Self {
            latest: Mutex::default(),
        }
    }
}

impl<T> Snapshot<T> {
    /// The value as it is at some moment during this call. `read` is run only if no other caller
    /// has begun a reading since.
    pub(super) async fn get<E>(
        &self,
        read: impl Future<Output = Result<T, E>>,
    ) -> Result<Arc<T>, E> {
        let called = Instant::now();
        let mut latest = self.latest.lock().await;
        if let Some((asked, value)) = &*latest
            && *asked > called
        {
            return Ok(Arc::clone(value));
        }
        let asked = Instant::now();
        let value = Arc::new(read.await?);
        *latest = Some((asked, Arc::clone(&value)));
        Ok(value)
    }
}
