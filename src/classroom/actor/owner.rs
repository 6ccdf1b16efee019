//! The commands that only the server's owner can give.

use serde::Deserialize;

use crate::classroom::class::{ClassId, ClassRecord, TeacherError, teachers_text};

const LONGEST_TITLE: usize = 60;

/// What only the server's owner can do, besides deleting a class.
#[derive(Debug)]
pub(crate) enum OwnerCommand {
    Create { title: String },
    Amend(ClassId, ClassAmendment),
}

/// What to change about a class. The rest stays.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassAmendment {
    pub(super) title: Option<String>,
    #[serde(default)]
    pub(super) new_key: bool,
    /// This withdraws the class's own key, as a new code does too.
    #[serde(default)]
    pub(super) no_key: bool,
    #[serde(default)]
    pub(super) new_code: bool,
}

/// The class as it now is, with its key if one has just been issued.
pub(crate) type OwnerReply = Result<(ClassRecord, Option<String>), TeacherError>;

/// A class's title as it is stored and shown.
pub(crate) fn check_title(typed: &str) -> Result<String, TeacherError> {
    let title = teachers_text(typed, LONGEST_TITLE)?;
    if title.is_empty() {
        Err(TeacherError::NoTitle)
    } else {
        Ok(title)
    }
}
