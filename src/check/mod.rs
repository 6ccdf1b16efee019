//! Marks a student's Sticks or 21 Candies by playing it.
//!
//! A `link` reaches the program, a `dialogue` types into it, the `reader` finds facts in the
//! replies, a `game` follows the position, and the `checks` choose what to type and judge.

mod assignment;
mod batch;
mod checks;
mod dialogue;
mod game;
mod link;
mod marks;
mod reader;
pub(crate) mod report;

pub(crate) use assignment::Exercise;
pub(crate) use batch::{HandIn, mark_each};
pub(crate) use checks::mark;
pub(crate) use link::{Target, end_every_program};
pub(crate) use marks::Marks;
