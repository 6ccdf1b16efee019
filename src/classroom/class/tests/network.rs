//! Nobody loses through the network.

use super::*;

const REMOVE: &str = "How many sticks do you wish to remove: ";

#[test]
fn the_clock_stands_where_it_did_when_the_silence_began() {
    for (thought, left) in [(21, "9 seconds"), (29, "1 second")] {
        let (mut room, ann, bob) = Room::with_match();
        room.wait(thought);
        room.cut(ann);
        room.wait(18);
        has(
            room.read(bob),
            "Ann has lost the connection, and has 57 seconds",
        );
        room.mend(ann);
        has(room.read(ann), &format!("You have {left}.\n{REMOVE}"));
        has(room.read(bob), "Ann is back.");
        room.wait(29 - thought);
        assert!(!room.read(ann).contains("You lose"));
        room.wait(1);
        has(room.read(ann), "You ran out of time.");
    }
}

#[test]
fn a_new_connection_gets_back_the_time_that_the_old_one_was_dead() {
    let (mut room, ann, bob) = Room::with_match();
    room.wait(29);
    room.cut(ann);
    room.wait(2);
    let ann = room.rejoin(ann);
    room.say(ann, "json");
    room.type_line(ann, "");
    assert_eq!(room.read_json(ann)[0]["clock_ms"], 1000);
    assert_eq!(room.read(bob), "");
}

#[test]
fn looking_cut_off_gains_no_more_than_the_grace_time() {
    let (mut room, mut ann, bob) = Room::with_match();
    for _ in 0..(30 + 60) / 2 {
        room.cut(ann);
        room.wait(2);
        ann = room.rejoin(ann);
    }
    room.wait(1);
    has(room.read(bob), "You win!!");
}

#[test]
fn a_result_that_came_during_the_silence_is_told_on_the_next_connection() {
    let (mut room, ann, bob) = Room::with_match();
    room.cut(ann);
    room.wait(60);
    has(room.read(bob), "Ann did not come back in time.\nYou win!!");
    let ann = room.rejoin(ann);
    has(room.read(ann), "You did not come back in time.\nYou lose!");
}

#[test]
fn silence_costs_nothing_while_it_is_the_opponents_turn() {
    let (mut room, ann, bob) = Room::with_match();
    room.cut(bob);
    room.wait(19);
    assert_eq!(room.read(ann), "");
    has(
        room.say(ann, "1"),
        "Bob has lost the connection, and has 60 seconds",
    );
    room.wait(59);
    room.mend(bob);
    has(room.read(bob), "You have 30 seconds.");
}

#[test]
fn a_match_in_which_both_are_cut_off_counts_for_nobody() {
    let ways: [fn(&mut Room, ConnectionId); 2] = [Room::cut, Room::hang_up];
    for [cut_ann, cut_bob] in [[0, 0], [0, 1], [1, 0], [1, 1]].map(|pair| pair.map(|way| ways[way]))
    {
        let (mut room, ann, bob) = Room::with_match();
        room.say(ann, "1");
        cut_ann(&mut room, ann);
        cut_bob(&mut room, bob);
        room.wait(80);
        for player in [ann, bob].map(|old| room.rejoin(old)) {
            has(room.read(player), "You both lost the connection");
        }
        assert!(room.unsaved.games.is_empty());
    }
}

#[test]
fn a_match_that_one_player_never_saw_counts_for_nobody() {
    for (silence_before, bob_resigns) in [(1, false), (10, false), (10, true)] {
        let mut room = Room::standard();
        let (ann, bob) = (room.join("Ann"), room.join("Bob"));
        room.say(ann, "match");
        room.cut(ann);
        room.wait(silence_before);
        room.say(bob, "match");
        if bob_resigns {
            room.type_line(bob, "resign");
        }
        room.wait(60);
        has(
            room.read(bob),
            "cut off before your match began, so it counts for nobody",
        );
        assert!(room.unsaved.games.is_empty());
    }
}
