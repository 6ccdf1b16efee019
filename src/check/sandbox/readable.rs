//! The files that a confined run may read: the system, and the interpreters and compilers.

use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;

const SYSTEM: [&str; 12] = [
    "/bin",
    "/sbin",
    "/usr",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/snap",
    "/nix/store",
    "/proc",
    "/sys",
];

/// What lies beside the `bin` of an installation such as pyenv, a virtual environment or a JDK. The rest
/// of its folder stays closed, since that may be `~/.local` or the home folder itself.
const INSTALLED: [&str; 12] = [
    "bin",
    "shims",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pyvenv.cfg",
    "versions",
    "version",
    "pyenv.d",
    "plugins",
];

pub(super) fn of_system(private: &[PathBuf]) -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).filter(|folder| folder.is_absolute());
    let installed = on_path.flat_map(|folder| installation(&folder));
    let user_packages = env::home_dir().map(|home| home.join(".local/lib"));
    let all = SYSTEM
        .into_iter()
        .map(PathBuf::from)
        .chain(installed)
        .chain(user_packages);
    without_private(all, private)
}

/// A virtual environment's program is a link into the installation that it was made from.
pub(super) fn of_program(program: &Path, private: &[PathBuf]) -> Vec<PathBuf> {
    let places = [program.to_owned()]
        .into_iter()
        .chain(program.canonicalize());
    let all = places.flat_map(|file| {
        installation(file.parent().unwrap_or(&file))
            .into_iter()
            .chain([file])
    });
    without_private(all, private)
}

fn installation(programs: &Path) -> Vec<PathBuf> {
    match programs.parent() {
        Some(root) if programs.ends_with("bin") || programs.ends_with("shims") => {
            INSTALLED.map(|part| root.join(part)).into()
        }
        _ => Vec::new(),
    }
}

/// A folder with a private one inside it is replaced by its other entries.
fn without_private(paths: impl Iterator<Item = PathBuf>, private: &[PathBuf]) -> Vec<PathBuf> {
    let mut waiting = paths
        .flat_map(|path| path.canonicalize())
        .unique()
        .collect_vec();
    let mut readable = Vec::new();
    while let Some(path) = waiting.pop() {
        if !private.iter().any(|it| it.starts_with(&path)) {
            readable.push(path);
        } else if !private.contains(&path) {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            waiting.extend(
                entries
                    .map(|entry| entry.path())
                    .filter(|path| !path.is_symlink()),
            );
        }
    }
    readable
}

#[test]
fn a_private_folder_inside_a_readable_one_stays_closed() {
    let root = tempfile::tempdir().unwrap();
    let at = |path| root.path().canonicalize().unwrap().join(path);
    for folder in ["lib", "src/app/handins", "src/other"] {
        fs::create_dir_all(at(folder)).unwrap();
    }
    let readable = without_private([at("")].into_iter(), &[at("src/app")]);
    assert_eq!(
        readable.into_iter().sorted().collect_vec(),
        [at("lib"), at("src/other")]
    );
}
