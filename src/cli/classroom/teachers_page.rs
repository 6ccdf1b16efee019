//! Opens the teacher's page in the browser, for `--open` and a double click.

use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use anyhow::Context;
use tracing::warn;

use crate::assembly::{Server, ServerError};
use crate::classroom::store::{DataLocation, key_of_running_server};
use crate::classroom::web::host_link;
use crate::cli::logging::write_or_give_up;
use crate::cli::output::print;
use crate::config::{HostKey, Settings};

/// How long a server on this machine has to accept a connection.
const CONNECTING_TIME: Duration = Duration::from_secs(3);

/// How long the system has to hand a link to the browser.
const OPENING_TIME: Duration = Duration::from_secs(20);

/// Windows may finish opening a link in the background, which needs the thread that asked for it.
const HANDOVER_TIME: Duration = Duration::from_secs(if cfg!(windows) { 3 } else { 0 });

/// Returns at once. The server runs on without a browser, since it has printed the link.
pub(in crate::cli) fn open_if_asked(settings: &Settings, server: &Server) {
    if let Some(site) = server
        .classroom()
        .site()
        .filter(|_| settings.web.opens_page)
    {
        let link = site.host_link();
        let _ = thread::Builder::new().spawn(move || {
            if let Err(cause) = open_in_browser(link) {
                warn!(%cause, "cannot open a browser, so open the teacher's link yourself");
            }
        });
    }
}

/// A teacher who has closed the page will start the program again to get it back. If that is why
/// the start has failed, this opens the first server's page. Otherwise it returns `failure`.
pub(in crate::cli) fn open_that_of_running_server(
    settings: &Settings,
    failure: ServerError,
) -> anyhow::Result<ExitCode> {
    let link = settings
        .web
        .opens_page
        .then(|| link_of_running_server(settings));
    let link = link.flatten().ok_or(failure)?;
    let news = if settings.web.hides_key {
        "laststick is running already. Opening the teacher's page.\n".to_owned()
    } else {
        format!("laststick is running already. The teacher's page is at:\n    {link}\n")
    };
    write_or_give_up(|| print(news));
    open_in_browser(link).context("cannot open a browser")?;
    Ok(ExitCode::SUCCESS)
}

fn link_of_running_server(settings: &Settings) -> Option<String> {
    let data = DataLocation::of(settings.store.path.as_ref()).ok()?;
    let stored_key = HostKey(key_of_running_server(&data)?);
    let mut web: SocketAddr = settings.web.listen.0?;
    if web.ip().is_unspecified() {
        web.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    TcpStream::connect_timeout(&web, CONNECTING_TIME).ok()?;
    let key = settings.web.host_key.as_ref().unwrap_or(&stored_key);
    Some(host_link(&format!("http://{web}/"), key))
}

fn open_in_browser(link: String) -> io::Result<()> {
    let (done, outcome) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let outcome = open::that_detached(link);
        thread::sleep(HANDOVER_TIME);
        done.send(outcome)
    })?;
    let outcome = outcome.recv_timeout(OPENING_TIME);
    // The library's message may quote the link, and no key belongs in a log.
    outcome
        .or(Err(io::ErrorKind::TimedOut))?
        .map_err(|error| error.kind().into())
}
