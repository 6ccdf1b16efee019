//! Any line as a command.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| laststick::fuzzing::check_line(bytes));
