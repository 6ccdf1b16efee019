//! Finding a hand-in's main file, and the commands that compile and start it.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use anyhow::{Context, bail};
use itertools::Itertools;
use serde_json::Value;

use super::files;
use crate::check::Exercise;

const COMPILED: &str = if cfg!(windows) {
    "laststick-program.exe"
} else {
    "laststick-program"
};
const FROM_NOTEBOOK: &str = "laststick_notebook.py";

/// These have a JVM start in a fraction of the time.
const QUICK_JVM: [&str; 3] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Language {
    Python,
    Notebook,
    C,
    Cpp,
    Java,
    JavaScript,
}

impl Language {
    fn of(file: &Path) -> Option<Self> {
        Some(match file.extension()?.to_ascii_lowercase().to_str()? {
            "py" => Self::Python,
            "ipynb" => Self::Notebook,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            _ => return None,
        })
    }

    /// The names under which its compiler or interpreter may be installed.
    fn tools(self) -> &'static [&'static str] {
        match self {
            // On Windows, `python3` is often only an advertisement for the Store.
            Self::Python | Self::Notebook if cfg!(windows) => &["python", "py"],
            Self::Python | Self::Notebook => &["python3", "python"],
            Self::C => &["cc", "gcc", "clang"],
            Self::Cpp => &["c++", "g++", "clang++"],
            Self::Java => &["javac"],
            Self::JavaScript => &["node", "nodejs"],
        }
    }
}

pub(super) fn is_source(file: &Path) -> bool {
    Language::of(file).is_some()
}

/// Finds programs as the teacher's shell would, each only once.
#[derive(Debug, Default)]
pub(in crate::check) struct Toolbox(Mutex<HashMap<OsString, Option<PathBuf>>>);

impl Toolbox {
    pub(super) fn find(&self, name: impl AsRef<OsStr>) -> Option<PathBuf> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let look_up = |name: &OsString| {
            let program = path::absolute(which::which(name).ok()?).ok()?;
            let is_shim =
                program.parent()?.ends_with("shims") && name.to_string_lossy().contains("python");
            is_shim
                .then(|| real_python(&program))
                .flatten()
                .or(Some(program))
        };
        known
            .entry(name.as_ref().to_owned())
            .or_insert_with_key(look_up)
            .clone()
    }

    fn any_of(&self, names: &[&str]) -> anyhow::Result<PathBuf> {
        let found = names.iter().find_map(|name| self.find(name));
        found.with_context(|| format!("it needs {}, which is not installed", names[0]))
    }
}

/// A version manager's shim chooses by the teacher's folder, which a run does not have, and takes far
/// longer to start than Python does.
fn real_python(shim: &Path) -> Option<PathBuf> {
    let mut python = Command::new(shim);
    python
        .args(["-I", "-c", "import sys; print(sys.executable)"])
        .stdin(Stdio::null());
    let path = PathBuf::from(String::from_utf8(python.output().ok()?.stdout).ok()?.trim());
    path.is_file().then_some(path)
}

/// How to start a hand-in. Every path in it is inside `folder`, or is a tool's full path.
#[derive(Debug)]
pub(in crate::check) struct Recipe {
    /// The main file's folder, which is the working folder of its runs.
    pub(in crate::check) folder: PathBuf,
    /// A command to run once, and the file that it makes if it succeeds.
    pub(in crate::check) compile: Option<(Vec<OsString>, PathBuf)>,
    pub(in crate::check) run: Vec<OsString>,
}

struct Source {
    path: PathBuf,
    language: Language,
    text: String,
}

impl Recipe {
    /// `root` has a copy of the hand-in, which this may add to. An error says why it cannot be started.
    pub(in crate::check) fn find(
        root: &Path,
        exercise: Exercise,
        tools: &Toolbox,
    ) -> anyhow::Result<Self> {
        let sources = sources(root)?;
        let main = main_file(&sources, exercise)?;
        let folder = root.join(main.path.parent().unwrap_or(root));
        let file = Path::new(".").join(main.path.file_name().unwrap_or_default());
        let tool = OsString::from(tools.any_of(main.language.tools())?);
        // The other sources are compiled too, unless they are programs of their own.
        let is_part = |it: &&Source| it.language == main.language && !it.has_main();
        let parts = sources
            .iter()
            .filter(is_part)
            .filter(|it| root.join(&it.path).starts_with(&folder));
        let parts = parts.map(|it| root.join(&it.path).into_os_string());
        let words = |words: &[&str]| words.iter().map(OsString::from).collect_vec();

        let (compile, run) = match main.language {
            Language::Python | Language::JavaScript => (None, vec![tool, file.into()]),
            Language::Notebook => {
                fs::write(
                    folder.join(FROM_NOTEBOOK),
                    code_cells(&main.text).context("the notebook cannot be read")?,
                )?;
                (None, vec![tool, FROM_NOTEBOOK.into()])
            }
            Language::C | Language::Cpp => {
                let command = [
                    vec![tool, file.into()],
                    parts.collect(),
                    words(&["-w", "-lm", "-o", COMPILED]),
                ];
                (
                    Some((command.concat(), folder.join(COMPILED))),
                    words(&[COMPILED]),
                )
            }
            Language::Java => {
                let (class, full_name) =
                    java_class(&main.text).context("its class cannot be found")?;
                // A download renames files, and a public class must be in a file of its name.
                let renamed = format!("{class}.java");
                fs::rename(folder.join(file), folder.join(&renamed))?;
                let options = QUICK_JVM.map(|option| format!("-J{option}").into()).into();
                let command = [
                    vec![tool],
                    options,
                    words(&["-encoding", "UTF-8", "-proc:none", "-d", ".", &renamed]),
                    parts.collect(),
                ];
                let made = folder.join(format!("{}.class", full_name.replace('.', "/")));
                let java = vec![tools.any_of(&["java"])?.into()];
                (
                    Some((command.concat(), made)),
                    [java, words(&QUICK_JVM), words(&["-cp", ".", &full_name])].concat(),
                )
            }
        };
        Ok(Self {
            folder,
            compile,
            run,
        })
    }
}

fn sources(root: &Path) -> io::Result<Vec<Source>> {
    let is_own = |path: &PathBuf| {
        !path.iter().any(|part| part == "node_modules") && root.join(path).is_file()
    };
    let read = |path: PathBuf| {
        let (language, bytes) = (Language::of(&path)?, fs::read(root.join(&path)).ok()?);
        Some(Source {
            language,
            text: String::from_utf8_lossy(&bytes).into_owned(),
            path,
        })
    };
    Ok(files::below(root)?
        .into_iter()
        .filter(is_own)
        .filter_map(read)
        .collect())
}

/// The one source that nothing else uses, and that is not named after the other exercise.
fn main_file(sources: &[Source], exercise: Exercise) -> anyhow::Result<&Source> {
    let other_exercise = match exercise {
        Exercise::Sticks => "cand",
        Exercise::Candies => "stick",
    };
    let mut candidates = sources.iter().collect_vec();
    let narrowings: [&dyn Fn(&Source) -> bool; 3] = [
        &Source::has_main,
        &|source| !sources.iter().any(|other| other.imports(source)),
        &|source| {
            !source
                .path
                .to_string_lossy()
                .to_lowercase()
                .contains(other_exercise)
        },
    ];
    for is_likely in narrowings {
        if candidates.iter().any(|source| is_likely(source)) {
            candidates.retain(|source| is_likely(source));
        }
    }
    match candidates[..] {
        [] => bail!("it has no file in Python, C, C++, Java or JavaScript"),
        [main] => Ok(main),
        _ => bail!(
            "any of these could be its main file: {}",
            candidates
                .iter()
                .take(10)
                .map(|it| it.path.display())
                .join(", ")
        ),
    }
}

impl Source {
    fn has_main(&self) -> bool {
        match self.language {
            Language::C | Language::Cpp | Language::Java => {
                self.text.contains("main(") || self.text.contains("main (")
            }
            Language::Python | Language::Notebook | Language::JavaScript => {
                !self.text.trim().is_empty()
            }
        }
    }

    fn imports(&self, other: &Self) -> bool {
        let module = other.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut imports = self
            .text
            .lines()
            .filter(|line| line.contains("import") || line.contains("require"));
        self.path != other.path && imports.any(|line| identifiers(line).contains(&&*module))
    }
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// The main class's name, without and with its package.
fn java_class(text: &str) -> Option<(&str, String)> {
    let declarations = text.lines().filter_map(|line| {
        let words = identifiers(line).skip_while(|word| matches!(*word, "public" | "final"));
        let (keyword, name) = words.take(2).collect_tuple()?;
        (keyword == "class" && line.trim_start().starts_with(char::is_alphabetic))
            .then_some((line.contains("public"), name))
    });
    let before_main = text.split("void main").next()?.matches("class ").count();
    let declarations = declarations.collect_vec();
    let last_before_main = declarations.iter().take(before_main).next_back();
    let &(_, class) = declarations
        .iter()
        .find(|(is_public, _)| *is_public)
        .or(last_before_main)?;
    let package = text
        .lines()
        .find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    Some((
        class,
        package.map_or(class.to_owned(), |package| {
            format!("{}.{class}", package.trim())
        }),
    ))
}

/// A notebook's Python, without the lines that only Jupyter understands.
fn code_cells(notebook: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(notebook).ok()?;
    let cells = notebook["cells"]
        .as_array()?
        .iter()
        .filter(|cell| cell["cell_type"] == "code");
    let text = |cell: &Value| match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    };
    Some(
        cells
            .map(text)
            .join("\n")
            .lines()
            .filter(|line| !line.starts_with(['%', '!']))
            .join("\n"),
    )
}
