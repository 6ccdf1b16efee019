//! A game in hand under any rules that a `started` event can give.

use fastrand::Rng;

use super::event::{Event, LastStick, Mover, Question, Started, Take};

const MOST_PILES: usize = 8;
const LARGEST_PILE: u32 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) pile: usize,
    pub(super) count: u32,
}

impl Move {
    fn letter(self) -> char {
        char::from(b'A' + self.pile as u8)
    }
}

#[derive(Debug)]
pub(super) struct Position {
    piles: Vec<u32>,
    /// The runs of counts that may be taken, in order. The first begins at 1.
    runs: Vec<[u32; 2]>,
    last_stick: LastStick,
    /// Candies ends when one is left.
    ends_at_one: bool,
}

impl Position {
    /// Nothing, if no game could start so.
    pub(super) fn new(started: &Started) -> Option<Self> {
        let mut runs: Vec<[u32; 2]> = Vec::new();
        match &started.take {
            Take::Word(word) => runs.extend((word == "any").then_some([1, LARGEST_PILE])),
            Take::Counts(counts) => {
                for &count in counts {
                    match runs.last_mut() {
                        Some([_, most]) if count <= *most => return None,
                        Some([_, most]) if count == *most + 1 => *most = count,
                        _ => runs.push([count, count]),
                    }
                }
            }
        }
        let piles = started.piles.clone();
        let is_playable = matches!(runs.first(), Some([1, _]))
            && (1..=MOST_PILES).contains(&piles.len())
            && piles.iter().all(|pile| (1..=LARGEST_PILE).contains(pile));
        is_playable.then_some(Self {
            piles,
            runs,
            last_stick: started.last_stick,
            ends_at_one: started.game == "candies",
        })
    }

    pub(super) fn total(&self) -> u32 {
        self.piles.iter().sum()
    }

    fn legal_runs(&self, size: u32) -> impl Iterator<Item = [u32; 2]> {
        let fitting = self.runs.iter().filter(move |[least, _]| *least <= size);
        fitting.map(move |&[least, most]| [least, most.min(size)])
    }

    pub(super) fn first_question(&self) -> Question {
        Question::First {
            piles: self.piles.clone(),
        }
    }

    pub(super) fn move_question(&self) -> Question {
        let legal = |&size| self.legal_runs(size).collect();
        Question::Move {
            piles: self.piles.clone(),
            legal: self.piles.iter().map(legal).collect(),
        }
    }

    /// Any legal move. The game must not be over.
    pub(super) fn any_move(&self, rng: &mut Rng) -> Move {
        let mut choices = Vec::new();
        for (pile, &size) in self.piles.iter().enumerate() {
            choices.extend(self.legal_runs(size).map(|run| (pile, run)));
        }
        let (pile, [least, most]) = rng.choice(choices).unwrap_or((0, [1, 1]));
        Move {
            pile,
            count: rng.u32(least..=most),
        }
    }

    /// What a player types to make the move.
    pub(super) fn line(&self, chosen: Move) -> String {
        match self.piles.len() {
            1 => chosen.count.to_string(),
            _ => format!("{} {}", chosen.letter(), chosen.count),
        }
    }

    /// Makes a legal move.
    pub(super) fn play(&mut self, chosen: Move) {
        self.piles[chosen.pile] = self.piles[chosen.pile].saturating_sub(chosen.count);
    }

    /// The event that tells of the move which was just made.
    pub(super) fn moved(&self, by: Mover, chosen: Move) -> Event {
        Event::Moved {
            by,
            pile: chosen.letter(),
            count: chosen.count,
            piles: self.piles.clone(),
        }
    }

    /// Whether whoever moved last has won, if the game is over.
    pub(super) fn result(&self) -> Option<bool> {
        match self.total() {
            0 => Some(self.last_stick == LastStick::Wins),
            1 if self.ends_at_one => Some(true),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(piles: &[u32], counts: &[u32]) -> Option<Position> {
        Position::new(&Started {
            piles: piles.to_vec(),
            take: Take::Counts(counts.to_vec()),
            ..Started::sticks(1, "match", "Ann")
        })
    }

    #[test]
    fn the_legal_moves_are_the_runs_that_fit_each_pile() {
        let legal = vec![vec![[1, 1]], vec![[1, 1], [3, 3]], vec![[1, 1], [3, 4]]];
        let piles = vec![2, 3, 9];
        let question = position(&piles, &[1, 3, 4]).unwrap().move_question();
        assert_eq!(question, Question::Move { piles, legal });
    }

    #[test]
    fn a_game_that_cannot_be_played_is_refused() {
        assert!(position(&[], &[1]).is_none());
        assert!(position(&[0], &[1]).is_none());
        assert!(position(&[u32::MAX, 5], &[1]).is_none());
        assert!(position(&[5], &[]).is_none());
        assert!(position(&[5], &[0, 1]).is_none());
        assert!(position(&[5], &[1, u32::MAX, 2]).is_none());
    }
}
