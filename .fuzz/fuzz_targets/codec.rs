//! Any bytes from a terminal.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| laststick::fuzzing::check_stream(bytes));
