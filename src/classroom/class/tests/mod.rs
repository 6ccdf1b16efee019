//! The class on virtual time, with no sockets.

mod cheating;
mod conjectures;
mod devices;
mod inspection;
mod lesson;
mod lesson_end;
mod matches;
mod names;
mod network;
mod room;
mod tasks;
mod tournament;
mod understanding;

use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

pub(crate) use room::{Room, policy};

use super::*;
use crate::classroom::protocol::ClassRefusal;
use crate::protocol::Farewell;

#[track_caller]
fn has(text: String, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}
