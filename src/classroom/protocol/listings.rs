//! The answers to `who` and `top`, which list the players of a class.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use crate::protocol::phrases::counted;

/// One line of `who`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Presence {
    pub(crate) name: Arc<str>,
    pub(crate) doing: Doing,
    pub(crate) you: bool,
}

/// What a player is doing. Those who are easiest to get a match with sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Doing {
    Waiting,
    Ready,
    Practice,
    Challenge,
    Quiz,
    Match,
}

/// One line of a leaderboard. Equal points share a rank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standing {
    pub(crate) rank: usize,
    pub(crate) name: Arc<str>,
    pub(crate) points: u64,
}

/// Words who is here. Names come last on a line, since their width on a terminal cannot be known.
pub(super) fn who(listed: &[Presence], more: usize, guests: usize) -> String {
    let line = |presence: &Presence| {
        let doing = match presence.doing {
            Doing::Waiting => "wants a match",
            Doing::Ready => "ready to play",
            Doing::Practice => "practising",
            Doing::Challenge => "in a challenge",
            Doing::Quiz => "in a quiz",
            Doing::Match => "in a match",
        };
        format!(
            "{doing:14}  {}{}",
            presence.name,
            if presence.you { " (you)" } else { "" }
        )
    };
    let mut lines = listed.iter().map(line).collect_vec();
    if listed.is_empty() {
        lines.push("Nobody here has a name yet. Type join and your name to be the first.".into());
    }
    lines.extend((more > 0).then(|| format!("and {more} more with names")));
    lines.extend((guests > 0).then(|| format!("Guests, who have no name: {guests}.")));
    lines.join("\n")
}

/// Words a leaderboard. A guest has no `own_points`.
pub(super) fn top(standings: &[Standing], more: usize, own_points: Option<u64>) -> String {
    let mut lines = vec![match standings {
        [] => "Nobody has a point yet. Win a challenge or a match to get one.".to_owned(),
        _ => "One point for each challenge or match won:".to_owned(),
    }];
    let line = |row: &Standing| {
        format!(
            "{:2}. {:10}  {}",
            row.rank,
            counted(row.points, "point"),
            row.name
        )
    };
    lines.extend(standings.iter().map(line));
    let tied = standings.last().filter(|_| more > 0);
    lines
        .extend(tied.map(|last| format!("and {more} more with {}", counted(last.points, "point"))));
    lines.push(match own_points {
        Some(points) => format!("You have {}.", counted(points, "point")),
        None => "Points need a name. Type join and your name to take one.".to_owned(),
    });
    lines.join("\n")
}
