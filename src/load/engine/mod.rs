//! Makes the load of one run: its threads, their players, and when each request is due.

mod alarm;
mod pace;
mod player;
mod run;
mod stalls;
mod threads;
mod turns;
mod worker;

pub(in crate::load) use run::Run;
pub(in crate::load) use threads::play;
