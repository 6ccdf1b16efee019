//! The exact text that must answer each line of Sticks.

use super::referee::Turn;
use crate::scoreboard::Tally;

pub(super) const START: &[u8] = b"How many sticks do you want to start with (0 to quit): ";
const REMOVE: &[u8] = b"How many sticks do you wish to remove: ";

const LARGEST_DRAWN: usize = 1000;
const LONGEST_REFUSAL: usize = 200;

/// Every pile that is drawn in full is a piece of this.
static DRAWING: [[u8; 2]; LARGEST_DRAWN] = [*b"| "; LARGEST_DRAWN];

/// These are in the order of the number of sticks removed.
const REMOVALS: [&[u8]; 4] = [
    b"",
    b"The computer removes 1 sticks.\r\n",
    b"The computer removes 2 sticks.\r\n",
    b"The computer removes 3 sticks.\r\n",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Right,
    Wrong,
    Incomplete,
}

/// Compares `reply` with what it must be, piece by piece, so that nothing has to be built.
pub(super) fn judge(turn: Turn, mut reply: &[u8]) -> Verdict {
    // A refusal's first line may say anything.
    if let Turn::Illegal { .. } = turn {
        match reply.windows(2).position(|pair| pair == b"\r\n") {
            Some(end) => reply = &reply[end + 2..],
            None if reply.len() > LONGEST_REFUSAL || reply.ends_with(REMOVE) => {
                return Verdict::Wrong;
            }
            None => return Verdict::Incomplete,
        }
    }
    with_pieces(turn, |pieces| {
        for piece in pieces {
            match reply.strip_prefix(*piece) {
                Some(rest) => reply = rest,
                None if piece.starts_with(reply) => return Verdict::Incomplete,
                None => return Verdict::Wrong,
            }
        }
        if reply.is_empty() {
            Verdict::Right
        } else {
            Verdict::Wrong
        }
    })
}

/// The right reply, without a refusal's first line.
pub(super) fn expected(turn: Turn) -> Vec<u8> {
    with_pieces(turn, |pieces| pieces.concat())
}

fn with_pieces<T>(turn: Turn, use_them: impl FnOnce(&[&[u8]]) -> T) -> T {
    let removal = match turn {
        Turn::Illegal { .. } => return use_them(&[REMOVE]),
        Turn::Start { .. } => REMOVALS[0],
        Turn::Round { removed, .. } => REMOVALS[removed as usize],
    };
    match (turn.result(), turn.left() as usize) {
        (Some(true), _) => use_them(&[removal, b"You win!!\r\n", START]),
        (Some(false), _) => use_them(&[b"You lose!\r\n", START]),
        (None, left @ 1..=LARGEST_DRAWN) => {
            let pile = &DRAWING.as_flattened()[..2 * left - 1];
            use_them(&[removal, pile, b"\r\n", REMOVE])
        }
        (None, left) => {
            let pile = format!("| | | | | | | | | | ... {left} sticks\r\n");
            use_them(&[removal, pile.as_bytes(), REMOVE])
        }
    }
}

/// Everybody's totals, if `reply` is exactly a tally, and right about the player's `own` games.
pub(super) fn read_tally(reply: &[u8], own: Tally) -> Option<Tally> {
    let first = format!("You won {} games and lost {} games.\r\n", own.won, own.lost);
    let second = str::from_utf8(reply).ok()?.strip_prefix(&first)?;
    let (won, rest) = second.strip_prefix("All players: ")?.split_once(" won, ")?;
    let (lost, rest) = rest.split_once(" lost, ")?;
    let online: u64 = rest.strip_suffix(" online.\r\n")?.parse().ok()?;
    let (won, lost) = (won.parse().ok()?, lost.parse().ok()?);
    (online > 0).then_some(Tally { won, lost })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_right_only_when_it_is_whole_and_no_more() {
        let turn = Turn::Round {
            count: 1,
            removed: 2,
            left: 3,
        };
        let reply = [b"The computer removes 2 sticks.\r\n| | |\r\n", REMOVE].concat();
        for length in 0..reply.len() {
            assert_eq!(judge(turn, &reply[..length]), Verdict::Incomplete);
            let mut spoilt = reply.clone();
            spoilt[length] ^= 1;
            assert_eq!(judge(turn, &spoilt), Verdict::Wrong);
        }
        assert_eq!(judge(turn, &reply), Verdict::Right);
        assert_eq!(judge(turn, &[&reply[..], b" "].concat()), Verdict::Wrong);
    }
}
