//! A run as a field of the store's hash: a checksum, a space and JSON. It is pure.
//!
//! Servers write back whatever they have learnt, so a wrong number would outlive any repair of the
//! store. The checksum keeps a field that was edited or damaged from being learnt at all.

use sha2::{Digest, Sha256};

use super::run::{Run, RunId};

/// The longest history and the longest list of replaced runs fit in this many bytes.
const LONGEST_VALUE: usize = 1 << 20;

pub(super) fn name(id: RunId) -> String {
    format!("{:016x}", id.0)
}

pub(super) fn encode(run: &Run) -> serde_json::Result<String> {
    let json = serde_json::to_string(run)?;
    Ok(format!("{} {json}", checksum(&json)))
}

/// `None` for anything but what a server wrote under that name.
pub(super) fn decode(field: &[u8], value: &[u8]) -> Option<Run> {
    let (sum, json) = str::from_utf8(value).ok()?.split_once(' ')?;
    if value.len() > LONGEST_VALUE || sum != checksum(json) {
        return None;
    }
    let run: Run = serde_json::from_str(json).ok()?;
    (field == name(run.id).as_bytes() && run.is_plausible()).then_some(run)
}

fn checksum(json: &str) -> String {
    let hash = Sha256::digest(json);
    hash[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}
