//! Paths that begin with `~`, which a shell leaves alone in quotes, in files and after `=`.

use std::path::PathBuf;

/// `path`, with the user's home folder in place of a leading `~`.
///
/// Only a whole first component counts, so `~7b.db` and `./~/7b.db` stay as they are.
pub(crate) fn expand_home(path: PathBuf) -> Result<PathBuf, &'static str> {
    let Ok(rest) = path.strip_prefix("~") else {
        return Ok(path);
    };
    let home = std::env::home_dir().ok_or("there is no home folder for ~ to stand for")?;
    Ok(home.join(rest))
}
