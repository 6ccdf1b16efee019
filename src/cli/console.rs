//! The console window that Windows makes for a program that is started by a double click.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

/// A window that nobody has come to read closes after this long.
const READING_TIME: Duration = Duration::from_secs(60 * 60);

/// Whether the program has no arguments, and a console that no shell shares. A service or a
/// script's child may be alone too, but its input or output is then redirected.
pub(super) fn is_double_click() -> bool {
    env::args_os().len() == 1
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && has_console_to_itself()
}

#[cfg(windows)]
fn has_console_to_itself() -> bool {
    // The library pads a short list with zeros, and gives nothing but zeros for a long one.
    win32console::console::WinConsole::get_process_list().is_ok_and(|ids| {
        let attached = ids.into_iter().filter(|&id| id != 0);
        attached.eq([std::process::id()])
    })
}

/// Other systems start a program from a file manager through a shell, or with no terminal.
#[cfg(not(windows))]
fn has_console_to_itself() -> bool {
    false
}

/// The window closes with the process, and would take the message of a failure with it.
pub(super) fn wait_to_be_read() {
    let (pressed, wait) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        let _ = writeln!(io::stderr(), "\nPress Enter to close this window.");
        pressed.send(io::stdin().read_line(&mut String::new()))
    });
    let _ = wait.recv_timeout(READING_TIME);
}

/// Asks the console to obey colour codes, and says whether it will. Windows would print them.
#[cfg(windows)]
pub(super) fn enable_colours() -> bool {
    anstyle_query::windows::enable_ansi_colors() == Some(true)
}

#[cfg(not(windows))]
pub(super) fn enable_colours() -> bool {
    true
}
