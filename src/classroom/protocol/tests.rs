//! The JSON that programs rely on. The transcripts cover the events that need no class.

use std::sync::Arc;
use std::time::Duration;

use strum::{IntoEnumIterator, VariantNames};

use super::*;
use crate::classroom::typescript::Declarations;
use crate::game::{Ending, Piles, Take};
use crate::protocol::json::SessionEvent;
use crate::protocol::{Cause, Event, Farewell, Look, Notice, Prompt, View};

fn json(event: ClassEvent) -> String {
    String::from_utf8(View::json().render(Cause::Asked, &[event])).unwrap()
}

/// Checks that a notice starts with its `event`, `topic` and `message`, and ends with `fields`.
#[track_caller]
fn assert_fields(notice: ClassNotice, fields: &str) {
    let topic: &str = (&notice).into();
    let message = serde_json::to_string(&notice.message()).unwrap();
    let expected = format!(r#"{{"event":"text","topic":"{topic}","message":{message}{fields}}}"#);
    assert_eq!(json(ClassEvent::Notice(notice)), expected + "\r\n");
}

#[test]
fn class_notices_keep_their_topics_and_fields() {
    use ClassNotice::*;
    assert_fields(
        Void {
            reason: Voided::BothAway,
        },
        r#","reason":"both_away""#,
    );
    assert_fields(
        NoPoint {
            reason: super::NoPoint::NobodyMoved,
        },
        r#","reason":"nobody_moved""#,
    );
    let name = || Arc::from("Sam");
    let seconds = Duration::from_millis(1500).into();
    for notice in [
        Abandoned,
        NotSaved { over_quota: false },
        Resumed,
        StandIn,
        NoOpponentLeft,
    ] {
        assert_fields(notice, "");
    }
    for notice in [
        Invited { name: name() },
        InvitationEnded { name: name() },
        InvitationSent { name: name() },
        NoAnswer { name: name() },
        Declined { name: name() },
        Choosing { name: name() },
        Back { name: name() },
        Renamed { name: name() },
        OpponentRenamed { name: name() },
    ] {
        assert_fields(notice, r#","name":"Sam""#);
    }
    for notice in [
        Clock { seconds },
        ClockResumed { seconds },
        MatchDelayed { seconds },
        Tournament { seconds },
        TournamentQueue { seconds },
    ] {
        assert_fields(notice, r#","seconds":2"#);
    }
    for notice in [TournamentPoints { points: 3 }, TournamentOver { points: 3 }] {
        assert_fields(notice, r#","points":3"#);
    }
    assert_fields(
        Paired {
            name: name(),
            seconds,
        },
        r#","name":"Sam","seconds":2"#,
    );
    assert_fields(
        Away {
            name: name(),
            seconds,
        },
        r#","name":"Sam","seconds":2"#,
    );
    assert_fields(
        Chosen {
            name: name(),
            you_start: true,
        },
        r#","name":"Sam","you_start":true"#,
    );
    assert_fields(
        Forfeit {
            name: Some(name()),
            reason: Ending::OutOfTime,
        },
        r#","reason":"out_of_time","name":"Sam""#,
    );
    assert_fields(
        Forfeit {
            name: None,
            reason: Ending::Absent,
        },
        r#","reason":"absent","name":null"#,
    );
    assert_fields(NewCode { code: "abc".into() }, r#","code":"abc""#);
    assert_fields(Alias { alias: None }, r#","alias":null"#);
    assert_fields(
        Paused {
            teacher_message: "Look up".into(),
        },
        r#","teacher_message":"Look up""#,
    );
}

#[test]
fn listings_keep_their_fields() {
    let who = ClassNotice::Who {
        players: vec![Presence {
            name: "Sam".into(),
            doing: Doing::Ready,
            you: true,
        }],
        more: 1,
        guests: 2,
    };
    assert_fields(
        who,
        r#","players":[{"name":"Sam","doing":"ready","you":true}],"more":1,"guests":2"#,
    );
    let top = ClassNotice::Top {
        players: vec![Standing {
            rank: 1,
            name: "Sam".into(),
            points: 4,
        }],
        more: 0,
        points: None,
    };
    assert_fields(
        top,
        r#","players":[{"rank":1,"name":"Sam","points":4}],"points":null,"more":0"#,
    );
}

#[test]
fn the_events_of_a_named_player_keep_their_fields() {
    let piles = Piles::single(5);
    let clock = Some(Duration::from_millis(1500));
    let joined = |alias, code| {
        ClassEvent::Joined(Welcome {
            name: "Sam".into(),
            alias,
            code,
        })
    };
    let streak = Notice::Streak {
        game: "nim".into(),
        streak: 3,
        mastered: true,
        newly_mastered: true,
    };
    for (event, expected) in [
        (
            joined(None, None),
            r#"{"event":"joined","name":"Sam","message":"Welcome back, Sam!"}"#,
        ),
        (
            joined(Some("Owl".into()), Some("abc".into())),
            r#"{"event":"joined","name":"Sam","alias":"Owl","code":"abc","message":"Welcome, "#,
        ),
        (
            Event::Prompt(Prompt::First { piles, clock }).into(),
            r#"{"event":"prompt","turn":1,"for":"first","piles":[5],"clock_ms":1500}"#,
        ),
        (
            Event::Prompt(Prompt::Move {
                look: Look::Sticks,
                piles,
                take: Take::any(),
                clock,
            })
            .into(),
            r#"{"event":"prompt","turn":1,"for":"move","piles":[5],"legal":[[[1,5]]],"clock_ms":1500}"#,
        ),
        (
            Event::Prompt(waiting::FOR_PAIRING).into(),
            r#"{"event":"prompt","turn":1,"for":"wait","why":"pairing"}"#,
        ),
        (
            Event::Bye(dismissed::TOO_MANY_TRIES).into(),
            r#"{"event":"bye","reason":"too_many_tries"}"#,
        ),
        (
            Event::Notice(streak).into(),
            concat!(
                r#"{"event":"text","topic":"streak","message":"That is 3 in a row. You have mastered nim!","#,
                r#""game":"nim","streak":3,"mastered":true,"newly_mastered":true}"#
            ),
        ),
    ] {
        let line = json(event);
        assert!(line.starts_with(expected), "{line}");
    }
}

/// Renaming a variant would rename its code, which programs rely on.
#[test]
fn the_docs_list_exactly_the_codes_reasons_and_topics() {
    let docs = include_str!("../../../docs/json.md").replace("\r\n", "\n");
    for (heading, names) in [
        ("## Error codes", &refusal_codes()[..]),
        ("## Why a game is over", Ending::VARIANTS),
        ("## Why a connection ends", &farewell_codes()),
        (
            "## Topics",
            &[Notice::VARIANTS, ClassNotice::VARIANTS].concat(),
        ),
    ] {
        let section = docs
            .split(heading)
            .nth(1)
            .unwrap()
            .split("\n## ")
            .next()
            .unwrap();
        let first_cells = section
            .lines()
            .skip_while(|row| !row.starts_with("|---"))
            .filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
        let mut listed: Vec<&str> = first_cells
            .flat_map(|cell| cell.split(['`', ',', ' ']))
            .filter(|name| !name.is_empty())
            .collect();
        let mut names = names.to_vec();
        listed.sort_unstable();
        names.sort_unstable();
        assert_eq!(listed, names, "{heading}");
    }
}

fn refusal_codes() -> Vec<&'static str> {
    ClassRefusal::codes().collect()
}

fn farewell_codes() -> Vec<&'static str> {
    let own = [
        dismissed::REPLACED,
        dismissed::TOO_MANY_TRIES,
        dismissed::REMOVED,
    ];
    Farewell::iter().chain(own).map(Farewell::code).collect()
}

#[test]
fn the_pages_types_are_those_of_the_events() {
    /// One line of JSON mode, or one WebSocket message.
    #[derive(ts_rs::TS)]
    #[ts(untagged)]
    #[expect(dead_code, reason = "only its declaration is used")]
    enum ServerEvent<'a> {
        Session(SessionEvent<'a>),
        Class(event::ClassJson<'a>),
    }

    let waits =
        [waiting::FOR_PAIRING, waiting::FOR_OPPONENT, waiting::PAUSED].map(|prompt| match prompt {
            Prompt::Wait(wait) => wait.code,
            other => panic!("{other:?}"),
        });
    Declarations::default()
        .with::<ServerEvent<'_>>()
        .with_union("ErrorCode", &refusal_codes())
        .with_union("Farewell", &farewell_codes())
        .with_union("Waiting", &waits)
        .check("src/classroom/web/types/events.d.ts");
}
