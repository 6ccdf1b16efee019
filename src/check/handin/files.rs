//! Listing and copying a hand-in's files, within limits and without following any link.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// A hand-in is copied for every run, so it has at most this many files and folders, and this size.
pub(super) const MOST_FILES: usize = 1000;
pub(super) const MOST_BYTES: u64 = 32 << 20;

/// A folder's entries in order of name, without links, hidden files, and what tools leave behind.
pub(super) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, kind, path) = (entry.file_name(), entry.file_type()?, entry.path());
        let is_clutter = name.as_encoded_bytes().starts_with(b".")
            || name == "__pycache__"
            || name == "__MACOSX";
        if !is_clutter && (kind.is_file() || (kind.is_dir() && !path.join("pyvenv.cfg").exists())) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// The paths of everything below `folder`, from there. Each folder comes before what is in it.
pub(super) fn below(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut found, mut waiting, mut bytes) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(next) = waiting.pop() {
        for path in entries(&next)? {
            if path.is_dir() {
                waiting.push(path.clone());
            } else {
                bytes += path.metadata()?.len();
            }
            found.extend(path.strip_prefix(folder).map(Path::to_owned));
            if found.len() > MOST_FILES || bytes > MOST_BYTES {
                let mebibytes = MOST_BYTES >> 20;
                return Err(io::Error::other(format!(
                    "it has more than {MOST_FILES} files or {mebibytes} MiB"
                )));
            }
        }
    }
    Ok(found)
}

/// Copies what is in the folder `from` into the folder `to`.
pub(in crate::check) fn copy_into(from: &Path, to: &Path) -> io::Result<()> {
    below(from)?
        .iter()
        .try_for_each(|path| match from.join(path) {
            folder if folder.is_dir() => fs::create_dir_all(to.join(path)),
            file => copy_file(&file, &to.join(path)),
        })
}

/// The copy can be written, even if the hand-in could not.
pub(super) fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = to.metadata()?.permissions().mode();
        fs::set_permissions(to, PermissionsExt::from_mode(mode & 0o700 | 0o600))?;
    }
    Ok(())
}
