//! Noticing that a server answered nobody for a while, though for less than `--timeout`. It is pure.

use std::cell::Cell;
use std::time::Duration;

/// A shorter wait is latency, and not an outage.
const SHORTEST_STALL: Duration = Duration::from_secs(1);

/// Follows the answers that one thread's players get. Times are on the run's clock.
#[derive(Default)]
pub(super) struct Stalls {
    last_answer: Cell<Duration>,
    /// The start and the end of the latest long gap between two answers.
    gap: Cell<(Duration, Duration)>,
}

impl Stalls {
    /// Returns the part of this wait in which no player got an answer, if that was long. A slow
    /// answer among others that keep coming is no stall, and nor is a time when nobody asked.
    pub(super) fn note_answer(
        &self,
        asked: Duration,
        answered: Duration,
    ) -> Option<(Duration, Duration)> {
        let previous = self.last_answer.replace(answered);
        if answered >= previous + SHORTEST_STALL {
            self.gap.set((previous, answered));
        }
        let (start, end) = self.gap.get();
        let since = start.max(asked);
        (end >= since + SHORTEST_STALL).then_some((since, end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stall_is_a_second_in_which_somebody_waits_and_nobody_is_answered() {
        let (stalls, at) = (Stalls::default(), Duration::from_millis);
        let answer = |asked, answered| stalls.note_answer(at(asked), at(answered));
        assert_eq!(answer(0, 999), None);
        assert_eq!(answer(0, 1900), None);
        assert_eq!(answer(5990, 6000), None);
        assert_eq!(answer(2000, 6001), Some((at(2000), at(6000))));
        assert_eq!(answer(6001, 7001), Some((at(6001), at(7001))));
    }
}
