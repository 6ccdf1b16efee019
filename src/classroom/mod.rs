//! The classroom: named players, classes, their data file and the pages. This is the `classroom`
//! feature.
//!
//! It attaches to the plain server as an [`Extension`](crate::server::Extension), which is
//! [`connection::ClassLink`]. A guest's game stays in their connection's task. Once they take a
//! name, their session moves into a [`class::Class`], which the [`actor`] owns, and the connection
//! only relays lines and replies. [`saving`] writes what changes to the [`store`], and [`web`] serves
//! the pages and the teacher's API.

mod actor;
pub(crate) mod class;
mod connection;
mod guesses;
mod lifecycle;
mod lists;
mod metrics;
pub(crate) mod networks;
mod online;
mod owner_key;
mod protocol;
mod saving;
pub(crate) mod secrets;
#[cfg(test)]
mod simulation;
mod state;
pub(crate) mod store;
mod throttle;
#[cfg(test)]
mod typescript;
pub(crate) mod web;

pub(crate) use actor::check_title;
pub(crate) use lifecycle::{Classroom, ClassroomError};
pub(crate) use protocol::VOCABULARY;
