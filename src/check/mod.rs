//! Marks a student's Sticks or 21 Candies by playing it.
//!
//! `handin` finds each student's work and how to start it, and the `sandbox` confines each run. A
//! `link` reaches the program, a `dialogue` types into it, the `reader` finds facts in the replies, a
//! `game` follows the position, and the `checks` choose what to type and judge.

mod assignment;
mod checks;
mod dialogue;
mod game;
mod handin;
mod link;
mod marking;
mod marks;
mod reader;
pub(crate) mod report;
mod sandbox;

pub(crate) use assignment::Exercise;
pub(crate) use link::end_every_program;
pub(crate) use marking::{MarkedHandIn, Marking};
pub(crate) use marks::Marks;
pub(crate) use sandbox::{Confinement, can_confine};
