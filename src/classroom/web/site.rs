//! The state that every route shares.

use std::net::SocketAddr;
use std::sync::Arc;

use super::access::Access;
use super::address::JoinAddress;
use super::rejection::RejectionLog;
use crate::classroom::class::{ClassId, ClassRecord};
use crate::classroom::state::ClassroomState;
use crate::config::{HostKey, WebSettings};
use crate::server::Widener;

/// The running server, as a route sees it.
#[derive(Debug)]
pub(crate) struct Site {
    pub(super) classroom: Arc<ClassroomState>,
    pub(super) address: JoinAddress,
    pub(super) access: Access,
    pub(super) rejections: RejectionLog,
    /// The listeners, if the teacher's page may open them to the network.
    pub(super) lan: Option<[Widener; 2]>,
}

impl Site {
    /// `web` and `players` are the addresses that the two listeners are bound to.
    pub(crate) fn new(
        classroom: Arc<ClassroomState>,
        web: SocketAddr,
        players: SocketAddr,
        settings: &WebSettings,
    ) -> Self {
        Self {
            classroom,
            address: JoinAddress::new(web, players, settings),
            access: Access::new(settings),
            rejections: RejectionLog::default(),
            lan: None,
        }
    }

    /// Lets the teacher's page open the listeners to the network. A server that others can reach
    /// already, directly or through the proxy at `web.public_url`, makes no such offer.
    pub(crate) fn offer_lan(&mut self, listeners: [Widener; 2]) {
        self.lan = self.address.is_on_loopback_alone().then_some(listeners);
    }

    pub(crate) fn offers_lan(&self) -> bool {
        self.lan.is_some()
    }

    /// The address to give out just now. It ends with a slash.
    pub(crate) fn url(&self) -> String {
        self.address.url()
    }

    /// The address of a class's play page. It ends with a slash.
    pub(super) fn url_of(&self, class: &ClassRecord) -> String {
        match class.id {
            ClassId::FIRST => self.url(),
            _ => format!("{}c/{}/", self.url(), class.code.as_str()),
        }
    }

    /// Whether that address works only on this machine.
    pub(crate) fn is_local(&self) -> bool {
        self.address.is_local()
    }

    /// The command that joins from a terminal.
    pub(super) fn nc_line(&self) -> String {
        self.address.nc_line()
    }

    pub(crate) fn host_link(&self) -> String {
        host_link(&self.url(), &self.classroom.host_key.get())
    }
}

/// The teacher's link, for the play page at `url`. The key is in the fragment, which a browser sends
/// to no proxy or log.
pub(crate) fn host_link(url: &str, key: &HostKey) -> String {
    format!("{url}host#{}", key.0.replace('%', "%25"))
}
