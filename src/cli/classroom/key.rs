//! `laststick key`.

use std::process::ExitCode;

use anyhow::bail;

use super::files::Files;
use super::link::Link;
use crate::classroom::class::Changes;
use crate::classroom::networks::as_typed;
use crate::classroom::secrets::{secret_key, secret_number};
use crate::classroom::store::{DataLocation, Store, key_of_running_server, stored_key};
use crate::classroom::web::host_link;
use crate::cli::output::{print, refuse_flags};
use crate::config::{HostKey, PublicUrl, WebSettings};
use crate::scoreboard::Tally;

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Flags {
    /// First replace the stored key with a new one, while the server is stopped
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    link: Link,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let mut settings = flags.files.settings()?;
    flags.link.apply(&mut settings.web);
    let location = DataLocation::of(settings.store.path.as_ref())?;
    let key = match settings.web.host_key.take() {
        Some(_) if flags.replace => refuse_flags(
            "the key is set by --host-key or LASTSTICK_HOST_KEY; change it there, and restart the server",
        ),
        Some(configured) => configured,
        None if location.path().is_none() => {
            refuse_flags("with --data none no key is stored; give the server one with --host-key")
        }
        None => {
            // Reading comes first, so that a mistyped path is refused and not created.
            let stored = stored_key(&location)?;
            HostKey(if flags.replace {
                replace(&location, settings.store.max_size.0)?
            } else {
                stored
            })
        }
    };
    print(match url_of(&settings.web) {
        Some(url) => host_link(&url, &key) + "\n",
        None => key.0 + "\n",
    });
    Ok(ExitCode::SUCCESS)
}

/// Returns the new key once it is saved.
fn replace(location: &DataLocation, max_size: u64) -> anyhow::Result<String> {
    if key_of_running_server(location).is_some() {
        bail!(
            "the server is running. Press \"Replace the key\" on the teacher's page, or stop the server first"
        );
    }
    let key = secret_key(secret_number);
    let changes = Changes {
        host_key: Some(key.clone()),
        ..Changes::default()
    };
    let mut store = Store::open(location, max_size, &key)?;
    store.save(&changes, Tally::default())?;
    store.checkpoint()?;
    Ok(key)
}

/// The address of the pages, unless they are turned off.
fn url_of(web: &WebSettings) -> Option<String> {
    if let Some(PublicUrl { origin, path }) = &web.public_url {
        return Some(format!("{origin}{path}"));
    }
    let listener = web.listen.0?;
    Some(match listener.ip() {
        ip if ip.is_unspecified() => format!("http://localhost:{}/", listener.port()),
        ip if ip.is_ipv6() => format!("http://{listener}/"),
        ip => format!("http://{}:{}/", as_typed(ip), listener.port()),
    })
}
