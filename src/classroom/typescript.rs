//! Keeps the pages' TypeScript declarations in step with the Rust types that are sent to them.

use std::any::type_name;
use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use itertools::Itertools;
use ts_rs::{Config, TS, TypeVisitor};

const UPDATE: &str = "UPDATE_TYPES=1 cargo test --lib types";

/// The contents of one `.d.ts` file, which a test builds and then [checks](Self::check).
///
/// Give that test a name with `types` in it, so that the command in the file's header runs it.
#[derive(Default)]
pub(crate) struct Declarations {
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    /// Adds `T`, and every type that it refers to.
    pub(crate) fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// Adds a union of string literals, so that a page cannot wait for a misspelt one.
    pub(crate) fn with_union(mut self, name: &str, members: &[&str]) -> Self {
        let members = members.iter().map(|it| format!("{it:?}")).join("\n  | ");
        self.by_name
            .insert(name.to_owned(), format!("export type {name} = {members};"));
        self
    }

    /// Panics unless the file at `path`, from the root of the crate, holds these declarations.
    /// When `UPDATE_TYPES` is 1, it writes the file first.
    #[track_caller]
    pub(crate) fn check(&self, path: &str) {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        let expected = format!(
            "// Generated from the server's Rust types. To update it, run: {UPDATE}\n\n{}\n",
            self.by_name.values().join("\n\n")
        );
        if env::var_os("UPDATE_TYPES").is_some_and(|value| value == "1") {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(&file, &expected).unwrap();
        }
        let found = fs::read_to_string(&file).unwrap_or_default();
        // Comparing lines allows for a checkout that has Windows line ends.
        assert!(
            found.lines().eq(expected.lines()),
            "{path} is out of date. Run: {UPDATE}"
        );
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, strings and collections have no file of their own, and need no declaration.
        if T::output_path().is_none() {
            return T::visit_generics(self);
        }
        // `JSON.parse` makes a `number` of every integer, never a `bigint`.
        let config = Config::new().with_large_int("number");
        let docs = T::docs().unwrap_or_default();
        let declaration = tidy(&format!("{docs}export {}", T::decl(&config)));
        match self.by_name.insert(T::ident(&config), declaration.clone()) {
            None => T::visit_dependencies(self),
            Some(known) => assert_eq!(known, declaration, "rename {}", type_name::<T>()),
        }
    }
}

/// Starts each object of a union on a new line, so that a change to one is a small diff.
fn tidy(declaration: &str) -> String {
    let spread = declaration.replace(" | {", "\n  | {");
    spread.lines().map(str::trim_end).join("\n")
}
