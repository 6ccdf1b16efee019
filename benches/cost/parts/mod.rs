//! The measurements, and the words that choose them.

mod classes;
mod guests;
mod named;
mod neighbour;
mod roster;
mod storage;
mod tasks;
mod tester;

use anyhow::Result;

/// A part runs if its name or its group's is given.
pub(crate) struct Part {
    pub(crate) group: &'static str,
    pub(crate) name: &'static str,
    pub(crate) run: fn() -> Result<()>,
}

pub(crate) const ALL: &[Part] = &[
    Part::new("guests", "moves", guests::moves),
    Part::new("guests", "threads", guests::threads),
    Part::new("guests", "websocket", guests::websocket),
    Part::new("guests", "memory", guests::memory),
    Part::new("guests", "churn", guests::churn),
    Part::new("guests", "tester", tester::tester),
    Part::new("class", "lists", roster::lists),
    Part::new("class", "boards", roster::boards),
    Part::new("class", "named-moves", named::moves),
    Part::new("class", "named-games", named::games),
    Part::new("class", "named-memory", named::memory),
    Part::new("class", "large-file", storage::large_file),
    Part::new("class", "classes", classes::classes),
    Part::new("class", "tasks", tasks::tasks),
    Part::new("class", "worst-neighbour", neighbour::worst_neighbour),
];

impl Part {
    const fn new(group: &'static str, name: &'static str, run: fn() -> Result<()>) -> Self {
        Self { group, name, run }
    }

    pub(crate) fn answers_to(&self, word: &str) -> bool {
        word == self.name || word == self.group
    }
}
