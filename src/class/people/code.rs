//! Rejoin codes, which exist in the clear only on their way to their owner.

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

/// None looks like another, and without vowels they spell no words.
const ALPHABET: &[u8; 24] = b"23456789CDFHJKMNPQRTVWXY";

pub(crate) type CodeHash = [u8; 32];

/// One for the whole class, so that a code alone finds its player.
pub(crate) type Salt = [u8; 16];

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

    /// Eight characters, like `K7M2-QX4P`.
    pub(super) fn issue(&mut self) -> String {
        let (mut number, base) = ((self.entropy)(), ALPHABET.len() as u64);
        let mut code = String::new();
        for _ in 0..8 {
            code.push(ALPHABET[(number % base) as usize].into());
            number /= base;
        }
        code.insert(4, '-');
        code
    }

    /// Case, dashes and spaces do not matter.
    pub(super) fn hash(&self, typed: &str) -> CodeHash {
        let plain: String = typed.nfkc().filter(|c| c.is_alphanumeric()).collect();
        let salted = Sha256::new().chain_update(self.salt);
        salted.chain_update(plain.to_uppercase()).finalize().into()
    }
}
