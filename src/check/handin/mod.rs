//! From what the teacher has downloaded to a program that can be started, for each student.

mod archive;
mod command;
mod download;
mod files;
mod language;

pub(super) use archive::unpack;
pub(super) use command::TeachersCommand;
pub(super) use download::{HandIn, hand_ins};
pub(super) use files::copy_into;
pub(super) use language::{Recipe, Toolbox};
