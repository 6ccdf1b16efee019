//! What a player hears about the class: other people, invitations and clocks.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use crate::game::Ending;

/// A variant's name, in snake case, is its `topic` in JSON. Every name is the one that other
/// players may see.
#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ClassNotice {
    Who {
        listed: Vec<Presence>,
        more: usize,
        guests: usize,
    },
    Top {
        standings: Vec<Standing>,
        own_points: Option<u64>,
    },
    Invited(Arc<str>),
    InvitationEnded(Arc<str>),
    InvitationSent(Arc<str>),
    NoAnswer(Arc<str>),
    Paired {
        opponent: Arc<str>,
        clock: Duration,
    },
    /// Who is choosing who starts.
    Choosing(Arc<str>),
    /// The opponent's choice.
    Chosen {
        opponent: Arc<str>,
        you_start: bool,
    },
    Clock(Duration),
    Away {
        name: Arc<str>,
        grace: Duration,
    },
    Back(Arc<str>),
    /// Why a match was not played out. Without a name, it is the reader who lost.
    Forfeit {
        loser: Option<Arc<str>>,
        ending: Ending,
    },
    Abandoned,
    /// The server is stopping in the middle of this player's game.
    Void,
    NewCode(String),
    NotSaved,
    Renamed(Arc<str>),
    OpponentRenamed(Arc<str>),
    /// Aliases have been turned on, or off.
    Alias(Option<Arc<str>>),
    /// With the teacher's message, which may be empty.
    Paused(String),
    Resumed,
    /// One is running, with this long to go.
    Tournament(Duration),
    /// The computer is the opponent, since nobody else was free.
    StandIn,
    /// The longest that a player will now wait for an opponent.
    TournamentQueue(Duration),
    TournamentPoints(u64),
    TournamentOver(u64),
}

/// One line of `who`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Presence {
    pub(crate) name: Arc<str>,
    pub(crate) doing: Doing,
    pub(crate) you: bool,
}

/// In the order of who is easiest to get a match with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Doing {
    Waiting,
    Ready,
    Practice,
    Challenge,
    Match,
}

/// One line of a leaderboard. Equal points share a rank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Standing {
    pub(crate) rank: usize,
    pub(crate) name: Arc<str>,
    pub(crate) points: u64,
}

impl ClassNotice {
    /// Lines joined by `\n`, not yet wrapped.
    pub(super) fn message(&self) -> String {
        match self {
            Self::Who {
                listed,
                more,
                guests,
            } => who(listed, *more, *guests),
            Self::Top {
                standings,
                own_points,
            } => top(standings, *own_points),
            Self::Invited(name) => {
                format!("{name} invites you to a match. To accept, type:\nmatch {name}")
            }
            Self::InvitationEnded(name) => format!("{name} is no longer waiting for you."),
            Self::InvitationSent(name) => format!("You have invited {name}."),
            Self::NoAnswer(name) => format!("{name} did not take up your invitation."),
            Self::Paired { opponent, clock } => {
                format!(
                    "You are playing {opponent}, with {} for each move.",
                    seconds(*clock)
                )
            }
            Self::Choosing(name) => format!("{name} is choosing who starts."),
            Self::Chosen {
                opponent,
                you_start: true,
            } => format!("{opponent} lets you go first."),
            Self::Chosen { opponent, .. } => format!("{opponent} goes first."),
            Self::Clock(left) => format!("Hurry: {} left!", seconds(*left)),
            Self::Away { name, grace } => {
                format!(
                    "{name} has lost the connection, and has {} to come back.",
                    seconds(*grace)
                )
            }
            Self::Back(name) => format!("{name} is back."),
            Self::Forfeit { loser, ending } => {
                let how = match ending {
                    Ending::OutOfTime => "ran out of time",
                    Ending::Absent => "did not come back in time",
                    Ending::Quit => "left the match",
                    Ending::Resigned | Ending::LastStick => "resigned",
                };
                format!("{} {how}.", loser.as_deref().unwrap_or("You"))
            }
            Self::Renamed(name) => format!("The teacher has changed your name to {name}."),
            Self::OpponentRenamed(name) => format!("Your opponent is now called {name}."),
            Self::Alias(Some(alias)) => seen_as(alias),
            Self::Alias(None) => "Other players now see the name that you typed.".into(),
            Self::Paused(message) if message.is_empty() => {
                "The teacher has paused the class.".into()
            }
            Self::Paused(message) => format!("The teacher says: {message}"),
            Self::Resumed => "The teacher says to carry on.".into(),
            Self::Tournament(left) => format!(
                "A tournament is on for {}! Ask for a match: each win is a point.",
                counted(whole_seconds(*left).div_ceil(60), "minute")
            ),
            Self::StandIn => "Nobody else is free, so this match is against the computer.".into(),
            Self::TournamentPoints(points) => {
                format!("You have {} in the tournament.", counted(*points, "point"))
            }
            Self::TournamentOver(points) => format!(
                "The tournament is over. You scored {}.",
                counted(*points, "point")
            ),
            Self::Void => "Your game has been cut short, so it counts for nobody.".into(),
            Self::NewCode(code) => {
                format!("The teacher has given you a new rejoin code: {code}. Write it down.")
            }
            Self::TournamentQueue(wait) => format!(
                "You will get somebody new to play, or the computer after {}.",
                seconds(*wait)
            ),
            Self::Abandoned => "You were away too long, so your game was put away.".into(),
            Self::NotSaved => {
                "Warning: results are not being saved just now. Tell your teacher.".into()
            }
        }
    }

    /// The same facts as fields, for programs.
    pub(super) fn fields(&self) -> Value {
        match self {
            Self::Who {
                listed,
                more,
                guests,
            } => json!({"players": listed, "more": more, "guests": guests}),
            Self::Top {
                standings,
                own_points,
            } => json!({"players": standings, "points": own_points}),
            Self::Invited(name)
            | Self::InvitationEnded(name)
            | Self::InvitationSent(name)
            | Self::NoAnswer(name)
            | Self::Choosing(name)
            | Self::Chosen { opponent: name, .. }
            | Self::Renamed(name)
            | Self::OpponentRenamed(name)
            | Self::Back(name) => json!({"name": name}),
            Self::Paired {
                opponent: name,
                clock: time,
            }
            | Self::Away { name, grace: time } => {
                json!({"name": name, "seconds": whole_seconds(*time)})
            }
            Self::TournamentPoints(points) | Self::TournamentOver(points) => {
                json!({"points": points})
            }
            Self::NewCode(code) => json!({"code": code}),
            Self::Clock(left) | Self::Tournament(left) | Self::TournamentQueue(left) => {
                json!({"seconds": whole_seconds(*left)})
            }
            Self::Alias(alias) => json!({"alias": alias}),
            _ => json!({}),
        }
    }
}

pub(super) fn welcome(name: &str, alias: Option<&str>, code: Option<&str>) -> String {
    let mut lines = vec![match code {
        Some(code) => format!(
            "Welcome, {name}!\n\
             Your rejoin code is {code}. Write it down, and keep it to yourself.\n\
             If you lose the connection, connect again and type: rejoin {code}"
        ),
        None => format!("Welcome back, {name}!"),
    }];
    lines.extend(alias.map(seen_as));
    lines.join("\n")
}

fn seen_as(alias: &str) -> String {
    format!("Other players see you as {alias}.")
}

fn whole_seconds(time: Duration) -> u64 {
    time.as_millis().div_ceil(1000) as u64
}

fn seconds(time: Duration) -> String {
    counted(whole_seconds(time), "second")
}

fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Names come last on a line, since their width on a terminal cannot be known.
fn who(listed: &[Presence], more: usize, guests: usize) -> String {
    let line = |presence: &Presence| {
        let doing = match presence.doing {
            Doing::Waiting => "wants a match",
            Doing::Ready => "ready to play",
            Doing::Practice => "practising",
            Doing::Challenge => "in a challenge",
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

fn top(standings: &[Standing], own_points: Option<u64>) -> String {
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
    lines.extend(own_points.map(|points| format!("You have {}.", counted(points, "point"))));
    lines.join("\n")
}
