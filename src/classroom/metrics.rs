//! What the classroom counts for `/metrics`, besides what the plain server counts.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::online::OnlineCount;

#[derive(Debug, Default)]
pub(crate) struct ClassroomMetrics {
    /// The players on each transport.
    pub(crate) tcp: Arc<OnlineCount>,
    pub(crate) websocket: Arc<OnlineCount>,
    pub(crate) storage_failures: AtomicU64,
}
