//! The random numbers from which keys and codes are made.

/// A key of 128 bits, in hexadecimal.
pub(crate) fn secret_key(entropy: fn() -> u64) -> String {
    format!("{:016x}{:016x}", entropy(), entropy())
}

pub(crate) fn secret_number() -> u64 {
    getrandom::u64().expect("the system has a random generator, as every hash map needs")
}
