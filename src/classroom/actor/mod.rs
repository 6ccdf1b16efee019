//! The actor that owns every class, and the handles through which everything else reaches it.

mod classes;
mod directory;
mod fair_queue;
mod handle;
mod outgoing;
mod owner;
mod published;
mod requests;
mod snapshot;
mod task;

pub(crate) use classes::ClassRecipe;
pub(crate) use directory::{Directory, FoundClass};
pub(crate) use handle::{ClassHandle, Membership};
pub(crate) use owner::{ClassAmendment, OwnerCommand, check_title};
pub(crate) use requests::Stopped;
pub(crate) use task::ClassActor;
