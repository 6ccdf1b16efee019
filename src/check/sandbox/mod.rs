//! What a student's program may see and do.
//!
//! Every run gets a clean environment. On Linux it is also started through `laststick confine`, which
//! restricts itself and then becomes the program.

#[cfg(target_os = "linux")]
mod linux;
mod readable;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

#[cfg(target_os = "linux")]
pub(crate) use linux::can_confine;
use portable_pty::CommandBuilder;

/// The variables that say where programs are or which language to use. No other reaches a run.
const PASSED_ON: [&str; 10] = [
    "PATH",
    "LANG",
    "LC_ALL",
    "TZ",
    "JAVA_HOME",
    "PYENV_VERSION",
    "PATHEXT",
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "COMSPEC",
];

/// The arguments of the hidden command `laststick confine`. It may write only to its working folder.
#[derive(Debug, clap::Args)]
pub(crate) struct Confinement {
    #[arg(long)]
    read: Vec<OsString>,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[cfg(not(target_os = "linux"))]
impl Confinement {
    pub(crate) fn enter(self) -> anyhow::Error {
        anyhow::anyhow!("only Linux can confine a program")
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn can_confine() -> bool {
    false
}

#[derive(Clone, Debug)]
pub(super) struct Sandbox {
    /// This program, if runs are confined.
    launcher: Option<PathBuf>,
    /// These stay unreadable even if they are inside a folder of the system's.
    private: Vec<PathBuf>,
    readable: Vec<PathBuf>,
}

impl Sandbox {
    /// The teacher's home and working folders, the temporary one and the `hand_ins` are kept from runs.
    pub(super) fn new(is_confining: bool, hand_ins: Option<&Path>) -> io::Result<Self> {
        let own = [
            env::home_dir(),
            env::current_dir().ok(),
            Some(env::temp_dir()),
            hand_ins.map(Path::to_owned),
        ];
        let private: Vec<_> = own
            .into_iter()
            .flatten()
            .flat_map(|path| path.canonicalize())
            .collect();
        Ok(Self {
            launcher: is_confining.then(env::current_exe).transpose()?,
            readable: readable::of_system(&private),
            private,
        })
    }

    /// Lets runs read the installation that `program` is part of, wherever that is.
    pub(super) fn allow_program(&mut self, program: &Path) {
        self.readable
            .extend(readable::of_program(program, &self.private));
    }

    /// Lets runs read a file or folder that the teacher has named in the command.
    pub(super) fn allow(&mut self, path: PathBuf) {
        self.readable.push(path);
    }

    /// The first of the `words` is a program's full path, or a path inside `folder`.
    pub(super) fn command(&self, words: &[OsString], folder: &Path) -> CommandBuilder {
        let mut argv = Vec::new();
        if let Some(launcher) = &self.launcher {
            argv.extend([launcher.into(), "confine".into()]);
            for path in &self.readable {
                argv.extend(["--read".into(), path.into()]);
            }
            argv.push("--".into());
        }
        argv.push(folder.join(&words[0]).into());
        argv.extend_from_slice(&words[1..]);
        let mut command = CommandBuilder::from_argv(argv);
        command.cwd(folder);
        command.env_clear();
        for (name, value) in PASSED_ON
            .into_iter()
            .filter_map(|name| Some((name, env::var_os(name)?)))
        {
            command.env(name, value);
        }
        for name in ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"] {
            command.env(name, folder);
        }
        // What `pip install --user` has added is found through the real home folder.
        if let Some(home) = env::home_dir().filter(|_| cfg!(target_os = "linux")) {
            command.env("PYTHONUSERBASE", home.join(".local"));
        }
        for (name, value) in [("TERM", "xterm"), ("SHELL", "/bin/sh"), ("PYTHONUTF8", "1")] {
            command.env(name, value);
        }
        command
    }
}
