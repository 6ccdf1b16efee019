//! What a player types on its connections, and the check of every reply.
//!
//! This module restates the rules and the wording instead of sharing the server's code: a check
//! that used the same code would share its mistakes.

mod challenge;
mod event;
mod json;
mod json_client;
mod matches;
mod names;
mod position;
mod practice;
mod referee;
mod setup;
mod table;
mod text;
mod wording;

use std::task::{Context, Poll};

use fastrand::Rng;

pub(in crate::load) use json::JsonSession;
pub(in crate::load) use json_client::JsonClient;
pub(in crate::load) use names::Names;
pub(in crate::load) use setup::Setup;
pub(in crate::load) use text::TextSession;

use super::failure::Failure;
use crate::scoreboard::Tally;

/// One player's connections, from their greeting to their tally.
///
/// A session has no clock. Its caller limits every wait, and asks [`timed_out`](Self::timed_out)
/// for the failure if it gave one up. After any failure, only `in_game` and `take_games` may be
/// called.
pub(in crate::load) trait ClientSession: Sized + 'static {
    /// Connects as player number `index`, and gets as far as the start prompt.
    async fn open(setup: &Setup, index: u32, rng: Rng) -> Result<Self, Failure>;

    /// Whether the server has shown a game that it has not shown the end of.
    fn in_game(&self) -> bool;

    /// Sends the next line, and reads and checks all that must follow it.
    async fn request(&mut self) -> Result<(), Failure>;

    /// The results that have been seen since the last call.
    fn take_games(&mut self) -> Tally;

    /// Ready when the server has spoken or hung up between two requests.
    fn poll_unasked(&mut self, cx: &mut Context<'_>) -> Poll<()>;

    /// Reads the rest of what `poll_unasked` found, which always ends the session.
    async fn read_unasked(&mut self) -> Failure;

    /// Quits between games, checks the tally, and returns everybody's totals.
    async fn quit(&mut self) -> Result<Tally, Failure>;

    fn timed_out(&self) -> Failure;
}
