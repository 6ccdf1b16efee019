//! The codes that people type. A player is found by the hash of their rejoin code.

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

/// None looks like another, and without vowels they spell no words.
const ALPHABET: &[u8; 24] = b"23456789CDFHJKMNPQRTVWXY";

pub(crate) type CodeHash = [u8; 32];

/// One for the whole class, so that a code alone finds its player.
pub(crate) type Salt = [u8; 16];

/// A rejoin code as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodeSeed(pub(crate) u64);

impl CodeSeed {
    /// Eight characters, like `K7M2-QX4P`.
    pub(crate) fn code(self) -> String {
        let mut code = spell(self.0, 8);
        code.insert(4, '-');
        code
    }
}

/// Issues codes from a source of secret random numbers, and hashes them.
pub(crate) struct Codes {
    salt: Salt,
    entropy: Box<dyn FnMut() -> u64 + Send>,
}

impl Codes {
    pub(crate) fn new(salt: Salt, entropy: impl FnMut() -> u64 + Send + 'static) -> Self {
        Self {
            salt,
            entropy: Box::new(entropy),
        }
    }

    pub(super) fn salt(&self) -> &Salt {
        &self.salt
    }

    pub(super) fn issue(&mut self) -> CodeSeed {
        CodeSeed((self.entropy)() % (ALPHABET.len() as u64).pow(8))
    }

    pub(super) fn hash(&self, typed: &str) -> CodeHash {
        hash_code(&self.salt, typed)
    }
}

/// The six characters by which pupils find their class.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ClassCode(String);

impl ClassCode {
    pub(crate) fn from_entropy(secret: u64) -> Self {
        Self(spell(secret, 6))
    }

    /// What somebody has typed, which may be no class's code.
    pub(crate) fn typed(text: &str) -> Self {
        Self(normalized(text))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

pub(crate) fn hash_code(salt: &Salt, typed: &str) -> CodeHash {
    Sha256::new()
        .chain_update(salt)
        .chain_update(normalized(typed))
        .finalize()
        .into()
}

/// Case, dashes and spaces do not matter.
fn normalized(typed: &str) -> String {
    let plain: String = typed.nfkc().filter(|c| c.is_alphanumeric()).collect();
    plain.to_uppercase()
}

fn spell(number: u64, length: u32) -> String {
    let base = ALPHABET.len() as u64;
    (0..length)
        .map(|place| char::from(ALPHABET[(number / base.pow(place) % base) as usize]))
        .collect()
}
