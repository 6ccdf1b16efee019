//! The ways in which the system asks the server to stop. Each gets a proper shutdown.

use std::io;

/// Completes on the first SIGTERM, by which a service manager asks for a stop that may take a while.
#[cfg(unix)]
pub(super) fn drain_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move { _ = terminate.recv().await })
}

/// Completes on Ctrl-C, on a second SIGTERM, and when the terminal is closed.
#[cfg(unix)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use futures::future::select_all;
    use tokio::signal::unix::{SignalKind, signal};
    let hangup = (!is_hangup_ignored()).then(SignalKind::hangup);
    let kinds = [SignalKind::interrupt()].into_iter().chain(hangup);
    let mut signals = kinds.map(signal).collect::<io::Result<Vec<_>>>()?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))) => {}
            _ = async { (terminate.recv().await, terminate.recv().await) } => {}
        }
    })
}

/// Whether the server was started under `nohup`, to outlast its terminal. Asking the system takes
/// `unsafe`, but a child inherits an ignored signal, so it is enough to see whether one survives it.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    let mut child = std::process::Command::new("/bin/sh");
    child
        .args(["-c", "kill -HUP $$"])
        .output()
        .is_ok_and(|ended| ended.status.success())
}

/// Completes on Ctrl-C, when the console is closed, and when Windows shuts down.
#[cfg(windows)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let mut interrupt = ctrl_c()?;
    let mut brk = ctrl_break()?;
    let mut close = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = brk.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}

/// Windows has no signal after which a program may take its time.
#[cfg(windows)]
pub(super) fn drain_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(std::future::pending())
}
