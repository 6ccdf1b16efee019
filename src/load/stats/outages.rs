//! The times at which at least one player was without a server.

use std::time::Duration;

use serde::Serialize;

const MOST_OUTAGES: usize = 1000;

/// Two outages with less than this between them are one.
const SHORTEST_GAP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(in crate::load) struct Outage {
    pub(in crate::load) start: f64,
    pub(in crate::load) seconds: f64,
    /// The most that were out at once.
    pub(in crate::load) connections: u32,
    /// Whether every player was back before the run ended.
    pub(in crate::load) recovered: bool,
}

#[derive(Clone, Copy)]
struct Span {
    start: Duration,
    end: Duration,
    connections: u32,
}

#[derive(Default)]
pub(in crate::load) struct Outages {
    /// The last of these is still going on while any connection is out.
    spans: Vec<Span>,
    connections_out: u32,
    omitted: u64,
    /// When the latest stall ended, and how many connections waited through it.
    stall: (Duration, u32),
}

impl Outages {
    /// A time-out is noticed late, so `since` may be before outages that have already ended.
    pub(in crate::load) fn note_out(&mut self, since: Duration, connections: u32) {
        let mut is_ongoing = self.connections_out > 0;
        self.connections_out += connections;
        let mut span = Span {
            start: since,
            end: since,
            connections: self.connections_out,
        };
        while let Some(last) = self
            .spans
            .pop_if(|last| is_ongoing || last.end + SHORTEST_GAP >= span.start)
        {
            is_ongoing = false;
            span.start = span.start.min(last.start);
            span.connections = span.connections.max(last.connections);
        }
        if self.spans.len() == MOST_OUTAGES {
            self.spans.pop();
            self.omitted += 1;
        }
        self.spans.push(span);
    }

    pub(in crate::load) fn note_back(&mut self, time: Duration, connections: u32) {
        self.connections_out -= connections;
        if let Some(last) = self.spans.last_mut() {
            last.end = last.end.max(time);
        }
    }

    /// These connections got no answer from `since` to `until`, though none of them failed.
    pub(in crate::load) fn note_stall(
        &mut self,
        since: Duration,
        until: Duration,
        connections: u32,
    ) {
        let (last_end, earlier) = self.stall;
        let is_the_same = since + SHORTEST_GAP < last_end;
        let waiting = connections + if is_the_same { earlier } else { 0 };
        self.stall = (until, waiting);
        self.note_out(since, waiting);
        self.note_back(until, waiting);
    }

    /// Those that began before `end`, and how many are left out from before the last.
    pub(super) fn list(&self, end: Duration) -> (Vec<Outage>, u64) {
        let mut list = Vec::new();
        for (index, span) in self
            .spans
            .iter()
            .enumerate()
            .filter(|(_, span)| span.start < end)
        {
            let is_ongoing = self.connections_out > 0 && index + 1 == self.spans.len();
            let until = if is_ongoing { end } else { span.end.min(end) };
            let seconds = |time: Duration| time.as_millis() as f64 / 1e3;
            list.push(Outage {
                start: seconds(span.start),
                seconds: seconds(until.saturating_sub(span.start)),
                connections: span.connections,
                recovered: !is_ongoing && span.end <= end,
            });
        }
        (list, self.omitted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn at(second: u64) -> Duration {
        Duration::from_secs(second)
    }

    fn outage(start: f64, seconds: f64, connections: u32, recovered: bool) -> Outage {
        Outage {
            start,
            seconds,
            connections,
            recovered,
        }
    }

    #[test]
    fn an_outage_runs_from_the_first_player_out_to_the_last_one_back() {
        let mut outages = Outages::default();
        outages.note_out(at(2), 1);
        outages.note_out(at(3), 1);
        outages.note_back(at(4), 1);
        outages.note_back(at(5), 1);
        outages.note_out(at(8), 1);
        let expected = vec![outage(2.0, 3.0, 2, true), outage(8.0, 2.0, 1, false)];
        assert_eq!(outages.list(at(10)), (expected, 0));

        // This player's request has been waiting since before both.
        outages.note_out(at(1), 1);
        assert_eq!(outages.list(at(10)).0, [outage(1.0, 9.0, 2, false)]);
    }

    #[test]
    fn players_who_wait_through_one_stall_share_an_outage() {
        let mut outages = Outages::default();
        outages.note_stall(at(3), at(6), 1);
        outages.note_stall(at(2), at(6), 1);
        outages.note_stall(at(8), at(9), 1);
        let expected = [outage(2.0, 4.0, 2, true), outage(8.0, 1.0, 1, true)];
        assert_eq!(outages.list(at(10)).0, expected);
    }

    #[test]
    fn outages_beyond_the_limit_are_only_counted() {
        let mut outages = Outages::default();
        for second in 0..1500 {
            outages.note_out(at(2 * second), 1);
            outages.note_back(at(2 * second + 1), 1);
        }
        let (list, omitted) = outages.list(at(3000));
        assert_eq!((list.len(), omitted), (MOST_OUTAGES, 500));
        assert_eq!(list.last(), Some(&outage(2998.0, 1.0, 1, true)));
    }
}
