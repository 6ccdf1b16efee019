//! `/metrics`, in the OpenMetrics text format.
//!
//! The server's own atomics are read at each scrape, so counting costs a move one relaxed add.
//! Every name and label is a constant in snake case, so nothing here needs escaping.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;

use super::Site;
use super::socket::FOREIGN_ORIGIN;
use crate::classroom::protocol::ClassRefusal;
use crate::classroom::state::ClassroomState;
use crate::protocol::Farewell;
use crate::server::NO_PROXY_HEADER;

const OPENMETRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) async fn render(State(site): State<Arc<Site>>) -> impl IntoResponse {
    let mut page = String::from_iter(read(&site.classroom).iter().map(Metric::to_string));
    page.extend(scoreboard_link(&site.classroom).map(|it| it.to_string()));
    page.push_str("# EOF\n");
    ([(header::CONTENT_TYPE, OPENMETRICS)], page)
}

fn read(classroom: &ClassroomState) -> Vec<Metric> {
    let (server, own) = (&classroom.server, &classroom.metrics);
    let games = server.shared.scoreboard.since_start();
    let transports = [("tcp", &own.tcp), ("websocket", &own.websocket)];
    let online = transports
        .iter()
        .map(|&(name, count)| (name, count.now() as u64));
    let admitted = transports.iter().map(|&(name, count)| (name, count.ever()));
    // Every reason is listed from the start, so that no series appears out of nowhere.
    let rejections = [
        Farewell::ServerFull,
        Farewell::AddressFull,
        Farewell::WrongProtocol,
    ]
    .map(Farewell::code);
    let reasons = rejections
        .into_iter()
        .chain([FOREIGN_ORIGIN, NO_PROXY_HEADER])
        .chain(ClassRefusal::codes());
    let refusals = reasons.map(|reason| (reason, server.metrics.refusals(reason)));
    vec![
        Metric {
            name: "online",
            help: "Players connected now.",
            kind: Kind::Gauge,
            samples: Samples::By("transport", online.collect()),
        },
        Metric {
            name: "connections",
            help: "Players admitted.",
            kind: Kind::Counter,
            samples: Samples::By("transport", admitted.collect()),
        },
        Metric {
            name: "refusals",
            help: "Connections and lines refused.",
            kind: Kind::Counter,
            samples: Samples::By("reason", refusals.collect()),
        },
        Metric {
            name: "games",
            help: "Games finished; a match is one won and one lost.",
            kind: Kind::Counter,
            samples: Samples::By("result", vec![("won", games.won), ("lost", games.lost)]),
        },
        Metric {
            name: "moves",
            help: "Moves made by people and bots.",
            kind: Kind::Counter,
            samples: Samples::One(server.metrics.moves()),
        },
        Metric {
            name: "saving",
            help: "1 while results are being saved, and 0 while that fails.",
            kind: Kind::Gauge,
            samples: Samples::One((!own.is_storage_failing.load(Relaxed)).into()),
        },
        Metric {
            name: "unsaved_games",
            help: "Games waiting to be saved.",
            kind: Kind::Gauge,
            samples: Samples::One(own.unsaved_games.load(Relaxed)),
        },
        Metric {
            name: "games_over_quota",
            help: "Games not saved because a name or a class had used up its storage.",
            kind: Kind::Counter,
            samples: Samples::One(own.games_over_quota.load(Relaxed)),
        },
        Metric {
            name: "data_file_bytes",
            help: "The size of the data file.",
            kind: Kind::Gauge,
            samples: Samples::One(own.data_bytes.load(Relaxed)),
        },
        Metric {
            name: "actor_delay_seconds",
            help: "The longest recent wait of a request for the classes.",
            kind: Kind::Gauge,
            samples: Samples::Time(own.actor_delay.now()),
        },
        Metric {
            name: "storage_failures",
            help: "Saves that failed.",
            kind: Kind::Counter,
            samples: Samples::One(own.storage_failures.load(Relaxed)),
        },
    ]
}

/// `None` unless the scoreboard is shared.
fn scoreboard_link(classroom: &ClassroomState) -> Option<Metric> {
    let is_up = classroom.server.shared.scoreboard.store_is_up()?;
    Some(Metric {
        name: "scoreboard_up",
        help: "Whether the last exchange with the shared scoreboard's store succeeded.",
        kind: Kind::Gauge,
        samples: Samples::One(is_up.into()),
    })
}

struct Metric {
    name: &'static str,
    help: &'static str,
    kind: Kind,
    samples: Samples,
}

enum Kind {
    Counter,
    Gauge,
}

enum Samples {
    One(u64),
    Time(std::time::Duration),
    /// A label's name, and a number for each of its values.
    By(&'static str, Vec<(&'static str, u64)>),
}

impl Display for Metric {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = format!("laststick_{}", self.name);
        let (kind, suffix) = match self.kind {
            Kind::Counter => ("counter", "_total"),
            Kind::Gauge => ("gauge", ""),
        };
        writeln!(f, "# HELP {name} {}", self.help)?;
        writeln!(f, "# TYPE {name} {kind}")?;
        match &self.samples {
            Samples::One(number) => writeln!(f, "{name}{suffix} {number}"),
            Samples::Time(time) => writeln!(f, "{name}{suffix} {}", time.as_secs_f64()),
            Samples::By(label, numbers) => numbers.iter().try_for_each(|(value, number)| {
                writeln!(f, "{name}{suffix}{{{label}=\"{value}\"}} {number}")
            }),
        }
    }
}
