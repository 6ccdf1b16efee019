//! The flags that make up the owner's link. `serve` and `key` share them, so that both give the same.

use crate::config::{AddressOrOff, HostKey, PublicUrl, WebSettings};

#[derive(Debug, clap::Args)]
pub(super) struct Link {
    /// Where browsers connect, or off [default: 127.0.0.1:8023]
    #[arg(long, value_name = "ADDR", env = "LASTSTICK_WEB_LISTEN")]
    web_listen: Option<AddressOrOff>,
    /// The address of the pages to give out, behind a proxy or in a container
    #[arg(long, value_name = "URL", env = "LASTSTICK_PUBLIC_URL")]
    public_url: Option<PublicUrl>,
    /// The key to the teacher's page, of 16 characters or more [default: random, kept with the data]
    #[arg(
        long,
        value_name = "KEY",
        env = "LASTSTICK_HOST_KEY",
        hide_env_values = true
    )]
    host_key: Option<HostKey>,
}

impl Link {
    pub(super) fn apply(self, web: &mut WebSettings) {
        web.listen = self.web_listen.unwrap_or(web.listen);
        web.public_url = self.public_url.or(web.public_url.take());
        web.host_key = self.host_key;
    }
}
