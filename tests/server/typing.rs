//! Names, digits, paths and settings as people type them.
