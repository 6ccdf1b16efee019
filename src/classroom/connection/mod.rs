//! The classroom's side of a connection: its [`Extension`](crate::server::Extension) of the plain server.

mod contact_watch;
mod kept_guests;
mod last_heard;
mod link;
mod liveness;
mod relay;
#[cfg(test)]
mod tests;

pub(crate) use kept_guests::KeptGuests;
pub(crate) use link::ClassLink;
pub(crate) use liveness::{Liveness, has_hung_up};
