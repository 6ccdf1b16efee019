//! Unpacking a zip that students have had a hand in.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use zip::ZipArchive;

pub(super) const MOST_ENTRIES: usize = 20_000;
pub(super) const MOST_UNPACKED: u64 = 512 << 20;

/// Unpacks the plain files into `folder`, and returns the names of the entries that it left out: links,
/// paths that lead outside, and any that clash with another.
pub(in crate::check) fn unpack(zip: &Path, folder: &Path) -> anyhow::Result<Vec<String>> {
    unpack_within(zip, folder, MOST_ENTRIES, MOST_UNPACKED)
}

pub(super) fn unpack_within(
    zip: &Path,
    folder: &Path,
    most_entries: usize,
    most_bytes: u64,
) -> anyhow::Result<Vec<String>> {
    let mut archive =
        ZipArchive::new(File::open(zip)?).context("it is not a zip that can be read")?;
    ensure!(
        archive.len() <= most_entries,
        "it has more than {most_entries} entries"
    );
    let (mut left_out, mut unpacked) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let path = entry.enclosed_name().filter(|_| !entry.is_symlink());
        if entry.is_dir() {
            // An empty folder is a student who has handed in nothing.
            path.inspect(|path| drop(fs::create_dir_all(folder.join(path))));
        } else if let Some(mut file) = path.and_then(|path| create(&folder.join(path)).ok()) {
            // An archive can lie about its sizes.
            unpacked += io::copy(&mut (&mut entry).take(most_bytes + 1 - unpacked), &mut file)?;
            ensure!(
                unpacked <= most_bytes,
                "it unpacks to more than {} MiB",
                most_bytes >> 20
            );
        } else {
            left_out.push(name);
        }
    }
    Ok(left_out)
}

/// A zip seldom says which files are programs, so any may be run.
fn create(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    options.write(true).create_new(true).open(path)
}

#[test]
fn a_zip_is_unpacked_up_to_its_limits_and_only_into_its_folder() {
    use std::io::Write;
    let root = tempfile::tempdir().unwrap();
    let (zip, options) = (
        root.path().join("a.zip"),
        zip::write::SimpleFileOptions::default(),
    );
    let mut writer = zip::ZipWriter::new(File::create(&zip).unwrap());
    writer.add_symlink("link", "..", options).unwrap();
    for name in ["ann/game.py", "../outside", "link/through"] {
        writer.start_file(name, options).unwrap();
        writer.write_all(b"12345").unwrap();
    }
    writer.finish().unwrap();
    let unpack =
        |name, entries, bytes| unpack_within(&zip, &root.path().join(name), entries, bytes);
    assert_eq!(unpack("fits", 4, 10).unwrap(), ["link", "../outside"]);
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
    assert!(
        unpack("many", 3, 10)
            .unwrap_err()
            .to_string()
            .contains("3 entries")
    );
    assert!(
        unpack("large", 4, 9)
            .unwrap_err()
            .to_string()
            .contains("unpacks to more")
    );
}
