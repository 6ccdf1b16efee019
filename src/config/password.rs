//! Keeping a password out of error messages.

/// For a message that may quote a mistyped URL: hides all from its first colon to its last `@`.
pub(crate) fn hide_password(message: &str) -> String {
    let Some((before, after)) = message.rsplit_once('@') else {
        return message.to_owned();
    };
    let start =
        (before.find("://").map(|at| at + "://".len())).or(before.find(':').map(|at| at + 1));
    match start {
        Some(start) => format!("{}***@{after}", &before[..start]),
        None => message.to_owned(),
    }
}
