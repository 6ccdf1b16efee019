//! The JSON that programs rely on. The transcripts cover the events that need no class.

use std::sync::Arc;
use std::time::Duration;

use strum::VariantNames;

use super::*;
use crate::game::{Ending, Piles, Streak, Take};

fn json(event: Event) -> String {
    let mut view = View::json();
    let mut reply = view.reply(Cause::Asked);
    reply.send(event);
    String::from_utf8(reply.finish()).unwrap()
}

/// Checks that a notice starts with its `event`, `topic` and `message`, and ends with `fields`.
#[track_caller]
fn assert_fields(notice: ClassNotice, fields: &str) {
    let topic: &str = (&notice).into();
    let message = serde_json::to_string(&notice.message()).unwrap();
    let expected = format!(r#"{{"event":"text","topic":"{topic}","message":{message}{fields}}}"#);
    assert_eq!(json(Event::ClassNotice(notice)), expected + "\r\n");
}

#[test]
fn class_notices_keep_their_topics_and_fields() {
    use ClassNotice::*;
    assert_fields(Void(Voided::BothAway), r#","reason":"both_away""#);
    assert_fields(
        NoPoint(super::NoPoint::NobodyMoved),
        r#","reason":"nobody_moved""#,
    );
    let name = || Arc::from("Sam");
    let time = Duration::from_millis(1500);
    for notice in [Abandoned, NotSaved, Resumed, StandIn] {
        assert_fields(notice, "");
    }
    for notice in [
        Invited,
        InvitationEnded,
        InvitationSent,
        NoAnswer,
        Declined,
        Choosing,
        Back,
        Renamed,
        OpponentRenamed,
    ] {
        assert_fields(notice(name()), r#","name":"Sam""#);
    }
    for notice in [
        Clock,
        ClockResumed,
        MatchDelayed,
        Tournament,
        TournamentQueue,
    ] {
        assert_fields(notice(time), r#","seconds":2"#);
    }
    for notice in [TournamentPoints, TournamentOver] {
        assert_fields(notice(3), r#","points":3"#);
    }
    assert_fields(
        Paired {
            opponent: name(),
            clock: time,
        },
        r#","name":"Sam","seconds":2"#,
    );
    assert_fields(
        Away {
            name: name(),
            grace: time,
        },
        r#","name":"Sam","seconds":2"#,
    );
    assert_fields(
        Chosen {
            opponent: name(),
            you_start: true,
        },
        r#","name":"Sam","you_start":true"#,
    );
    assert_fields(
        Forfeit {
            loser: Some(name()),
            ending: Ending::OutOfTime,
        },
        r#","reason":"out_of_time","name":"Sam""#,
    );
    assert_fields(
        Forfeit {
            loser: None,
            ending: Ending::Absent,
        },
        r#","reason":"absent","name":null"#,
    );
    assert_fields(NewCode("abc".into()), r#","code":"abc""#);
    assert_fields(Alias(None), r#","alias":null"#);
    assert_fields(Paused("Look up".into()), r#","teacher_message":"Look up""#);
}

#[test]
fn listings_keep_their_fields() {
    let who = ClassNotice::Who {
        listed: vec![Presence {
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
        standings: vec![Standing {
            rank: 1,
            name: "Sam".into(),
            points: 4,
        }],
        more: 0,
        own_points: None,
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
    let joined = |alias, code| Event::Joined {
        name: "Sam".into(),
        alias,
        code,
    };
    let streak = Notice::Streak {
        game: "nim".into(),
        streak: Streak {
            wins: 3,
            mastered: true,
        },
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
            Event::Prompt(Prompt::First { piles, clock }),
            r#"{"event":"prompt","turn":1,"for":"first","piles":[5],"clock_ms":1500}"#,
        ),
        (
            Event::Prompt(Prompt::Move {
                look: Look::Sticks,
                piles,
                take: Take::any(),
                clock,
            }),
            r#"{"event":"prompt","turn":1,"for":"move","piles":[5],"legal":[[[1,5]]],"clock_ms":1500}"#,
        ),
        (
            Event::Prompt(Prompt::Wait(Waiting::Pairing)),
            r#"{"event":"prompt","turn":1,"for":"wait","why":"pairing"}"#,
        ),
        (
            Event::Bye(Farewell::TooManyTries),
            r#"{"event":"bye","reason":"too_many_tries"}"#,
        ),
        (
            Event::Notice(streak),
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
    let docs = include_str!("../../docs/json.md").replace("\r\n", "\n");
    for (heading, names) in [
        ("## Error codes", Refusal::VARIANTS),
        ("## Why a game is over", Ending::VARIANTS),
        ("## Why a connection ends", Farewell::VARIANTS),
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

#[test]
fn each_class_notice_has_the_topic_of_its_own_name() {
    assert_eq!(ClassNotice::VARIANTS, class_topic::ClassTopic::VARIANTS);
}
