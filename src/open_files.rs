//! The process's limit on open files, which is what limits its connections.

use tracing::warn;

/// Raises the soft limit on open files to the hard one, and returns it.
pub(crate) fn raise_limit() -> usize {
    // Windows has no such limit, and reports whatever was asked for.
    const ENOUGH: u64 = 1 << 20;
    // The smallest default among the systems that have a limit.
    const ASSUMED: u64 = 256;
    let limit = rlimit::increase_nofile_limit(ENOUGH).unwrap_or_else(|error| {
        warn!(%error, "cannot raise the open-file limit; assuming {ASSUMED}");
        ASSUMED
    });
    limit.min(ENOUGH) as usize
}
