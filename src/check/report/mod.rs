//! Words the marks for a person, a script, a spreadsheet and Gradescope.

mod data;
mod text;

pub(crate) use data::{class_json, csv, gradescope, json};
pub(crate) use text::{class_table, for_student};
