//! Named players, classes, their data file and the pages.

pub(crate) mod class;
pub(crate) mod lists;
#[cfg(test)]
mod simulation;
pub(crate) mod store;
pub(crate) mod web;
