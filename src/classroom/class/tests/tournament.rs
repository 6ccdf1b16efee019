use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::classroom::class::lesson::Fixtures;
use crate::classroom::class::play::pairing::{Entrant, LONGEST_WAIT, pair};

#[test]
fn only_matches_that_are_asked_for_and_finished_in_time_score() {
    let (mut room, ann, bob) = Room::with_match();
    room.start_tournament(1.0);
    room.say(ann, "resign");
    room.say(ann, "match Bob");
    room.say(bob, "match Ann");
    room.lose_in_earnest(ann, bob);
    assert_eq!(
        room.board()["tournament"],
        json!({"seconds_left": 60, "standings": [], "more": 0})
    );

    let late = room.try_join("Cy").unwrap();
    has(room.read(late), "A tournament is on for 1 minute!");
    room.say(late, "match");
    room.say(ann, "match");
    room.lose_in_earnest(ann, late);
    has(room.read(late), "You have 1 point in the tournament.");
    room.wait(50);
    room.say(late, "match");
    room.say(bob, "match");
    room.wait(10);
    has(
        room.read(late),
        "The tournament is over. You scored 1 point.",
    );
    room.lose_in_earnest(bob, late);
    let podium = json!([{"rank": 1, "name": "Cy", "points": 1}]);
    assert_eq!(
        room.board()["tournament"],
        json!({"seconds_left": 0, "standings": podium, "more": 0})
    );

    room.command(TeacherCommand::ClearPodium);
    assert_eq!(room.board()["tournament"], Value::Null);
    room.start_tournament(1.0);
    assert_eq!(room.board()["tournament"]["standings"], json!([]));
}

#[test]
fn after_two_meetings_the_computer_stands_in_twice_and_then_nobody() {
    let mut room = Room::standard();
    let (ann, bob) = (room.join("Ann"), room.join("Bob"));
    room.start_tournament(5.0);
    let ask_for_a_match = |room: &mut Room| [ann, bob].map(|player| room.say(player, "match"));
    let choosers = [(); 2].map(|()| {
        ask_for_a_match(&mut room);
        let chooser = room.board()["matches"][0]["players"][0].clone();
        room.lose_in_earnest(bob, ann);
        chooser
    });
    assert_eq!(choosers, ["Ann", "Bob"]);
    ask_for_a_match(&mut room);
    room.say(bob, "cancel");
    has(room.say(bob, "match"), "the computer after 15 seconds");
    room.wait(14);
    assert_eq!(room.board()["matches_in_progress"], 0);
    room.wait(1);
    has(room.read(ann), "this match is against the computer");
    assert_eq!(
        room.board()["matches"][0]["players"],
        json!(["Ann", "Computer"])
    );
    has(room.say(ann, "hint"), "No hints");
    while let Some(line) = room.best_line(ann) {
        room.say(ann, &line);
    }
    assert_eq!(room.board()["tournament"]["standings"][0]["points"], 3);
    has(room.say(bob, "quit"), "lost 3 games");

    room.say(ann, "match");
    room.wait(15);
    room.say(ann, "resign");
    has(room.say(ann, "match"), "no opponent left");
    room.wait(60);
    assert_eq!(room.board()["matches_in_progress"], 0);
    let late = room.join("Cy");
    has(room.say(late, "match"), "Ann");
}

#[test]
fn a_slow_perfect_player_beats_fast_careless_ones() {
    let mut room = Room::standard();
    let players = ["Slow", "A", "B", "C", "D"].map(|name| room.join(name));
    room.start_tournament(30.0);
    // The slow player answers once in 20 rounds. The others always take 1.
    for round in 0..8000 {
        for player in players
            .into_iter()
            .filter(|&it| it != players[0] || round % 20 == 0)
        {
            let line = match room.best_line(player) {
                Some(best) if player != players[0] && best.contains(char::is_numeric) => "1".into(),
                Some(best) => best,
                None => "match".into(),
            };
            room.say(player, &line);
        }
    }
    let overview = json!(room.view().overview());
    let standings = overview["tournament"]["standings"].as_array().unwrap();
    assert_eq!(
        standings
            .iter()
            .map(|it| it["points"].as_u64().unwrap())
            .sum::<u64>(),
        5 * 4
    );
    assert_eq!(standings[0]["name"], "Slow");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn pairing_is_fair(waits in vec(0..20_u64, 0..6), played in vec((0..6_u64, proptest::option::of(0..6_u64)), 0..60), in_tournament: bool) {
        let entrant = |(id, &waited)| Entrant { id: PlayerId(id), waited: Duration::from_secs(waited) };
        let queue = (0..).zip(&waits).map(entrant).collect_vec();
        let mut fixtures = Fixtures::default();
        played.iter().for_each(|&(one, other)| fixtures.add((PlayerId(one), other.map(PlayerId))));
        let has_chosen = |a: &Entrant, b: &Entrant| played.contains(&(a.id.0, Some(b.id.0)));
        let may_meet = |a: &Entrant, b: &Entrant| !(in_tournament && has_chosen(a, b) && has_chosen(b, a));
        let is_due = |it: &Entrant| in_tournament && it.waited >= LONGEST_WAIT && played.iter().filter(|&&game| game == (it.id.0, None)).count() < 2;
        let games = pair(queue.clone(), in_tournament.then_some(&fixtures));

        let playing = games.iter().flat_map(|&(one, other)| other.into_iter().chain([one])).collect_vec();
        prop_assert!(playing.iter().all_unique());
        let mut without_a_person = queue.iter().filter(|it| !playing.contains(&it.id)).collect_vec();
        prop_assert!(without_a_person.iter().all(|it| !is_due(it)));
        for (one, other) in games {
            let one = &queue[one.0 as usize];
            match other {
                Some(other) => prop_assert!(may_meet(one, &queue[other.0 as usize])),
                None => {
                    prop_assert!(is_due(one));
                    without_a_person.push(one);
                }
            }
        }
        prop_assert!(without_a_person.iter().array_combinations().all(|[a, b]| !may_meet(a, b)));
    }

    #[test]
    fn standings_are_the_best_in_order_and_never_the_last(points in vec(0..6_u64, 1..16)) {
        let mut room = Room::standard();
        for (number, &wins) in points.iter().enumerate() {
            let player = room.join(&number.to_string());
            (0..wins).for_each(|_| drop(room.win_challenge(player)));
        }
        let board = room.board();
        let row = |row: &Value| (row["rank"].as_u64().unwrap() as usize, row["name"].as_str().unwrap().to_owned(), row["points"].as_u64().unwrap());
        let standings = board["top"].as_array().unwrap().iter().map(row).collect_vec();

        let last = if points.iter().all_equal() { 0 } else { *points.iter().min().unwrap() };
        let expected = points.iter().filter(|&&it| it > last).sorted().rev().take(10);
        prop_assert!(standings.iter().map(|(_, _, points)| points).eq(expected));
        prop_assert!(standings.iter().map(|(_, name, _)| name).all_unique());
        for (rank, name, shown) in standings {
            prop_assert_eq!(shown, points[name.parse::<usize>().unwrap()]);
            prop_assert_eq!(rank, 1 + points.iter().filter(|&&it| it > shown).count());
        }
    }
}

#[test]
fn waiting_before_the_start_does_not_bring_the_computer_sooner() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.say(ann, "match");
    room.wait(60);
    room.start_tournament(5.0);
    room.wait(14);
    assert_eq!(room.board()["matches_in_progress"], 0);
    room.wait(1);
    let bob = room.join("Bob");
    has(room.say(bob, "match Ann"), "in a match");
}

#[test]
fn the_podium_does_not_depend_on_who_is_connected() {
    let mut room = Room::standard();
    let [ann, bob, cy, idle] = ["Ann", "Bob", "Cy", "Di"].map(|name| room.join(name));
    room.start_tournament(5.0);
    for (winner, loser) in [(ann, bob), (ann, cy), (bob, cy)] {
        room.say(winner, "match");
        room.say(loser, "match");
        room.lose_in_earnest(loser, winner);
    }
    room.command(TeacherCommand::ClearPodium);
    room.command(TeacherCommand::EndTournament);
    let podium = room.board()["tournament"].clone();
    assert_eq!(podium["standings"].as_array().unwrap().len(), 2);
    [ann, bob, cy, idle]
        .into_iter()
        .for_each(|connection| room.hang_up(connection));
    room.command(TeacherCommand::EndTournament);
    assert_eq!(room.board()["tournament"], podium);
}

#[test]
fn everybody_who_shares_a_place_is_named_and_the_teacher_sees_all() {
    let mut room = Room::standard();
    room.start_tournament(5.0);
    for number in 0..15 {
        let [winner, loser] = ["W", "L"].map(|letter| room.join(&format!("{letter} {number}")));
        room.say(winner, "match");
        room.say(loser, "match");
        room.lose_in_earnest(loser, winner);
    }
    let ranks = |shown: &Value| {
        shown["tournament"]["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["rank"].as_u64().unwrap())
            .collect_vec()
    };
    assert_eq!(ranks(&room.board()), [1; 15]);
    assert_eq!(
        ranks(&serde_json::to_value(room.view().overview()).unwrap()),
        [[1; 15], [16; 15]].concat()
    );
    assert_eq!(room.board()["top_more"], 5);
    has(room.say(ConnectionId(1), "top"), "and 5 more with 1 point");
}
