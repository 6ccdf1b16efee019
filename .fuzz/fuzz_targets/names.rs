//! Any names, one on each line.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    laststick::fuzzing::check_names(&String::from_utf8_lossy(bytes));
});
