//! Words the marks for a person, a script, a spreadsheet and Gradescope.

mod data;
mod feedback;
mod text;

pub(crate) use data::{class_json, csv, gradescope, json};
pub(crate) use feedback::feedback_files;
pub(crate) use text::{class_table, class_warning, for_student};
