use super::*;

const START: &str = "How many sticks do you want to start with (0 to quit): ";

#[test]
fn each_move_reaches_the_opponent_and_none_is_queued() {
    let (mut room, ann, bob) = Room::with_match();
    assert_eq!(
        room.say(bob, "1"),
        "It is not your turn yet.\nWaiting for your opponent: "
    );
    has(room.say(ann, "hint"), "No hints in this game");
    has(room.say(ann, "4"), "You can only remove 1 to 3 sticks.");
    assert!(
        room.say(ann, "2")
            .ends_with(" left.\nWaiting for your opponent: ")
    );
    let seen = room.read(bob);
    assert!(seen.starts_with("\nAnn removes 2 sticks.\n| |"), "{seen}");
    assert!(
        seen.ends_with(" left.\nHow many sticks do you wish to remove: "),
        "{seen}"
    );
}

#[test]
fn the_clock_warns_once_and_then_loses_the_match() {
    let (mut room, ann, bob) = Room::with_match();
    room.wait(19);
    room.say(ann, "9");
    room.wait(10);
    assert_eq!(
        room.read(ann),
        "\nHurry: 10 seconds left!\nHow many sticks do you wish to remove: "
    );
    room.wait(1);
    assert_eq!(
        room.read(ann),
        format!("\nYou ran out of time.\nYou lose!\n{START}")
    );
    assert_eq!(
        room.read(bob),
        format!(
            "\nAnn ran out of time.\nYou win!!\nNobody made a move, so this win earns no point.\n{START}"
        )
    );
    has(room.say(ann, "3"), "too late");
    room.wait(2);
    has(room.say(ann, "3"), "| | |\n");
}

#[test]
fn the_choice_of_who_starts_alternates_and_is_on_the_clock() {
    let (mut room, ann, bob) = Room::with_match();
    room.say(ann, "resign");
    room.say(ann, "match");
    assert!(
        room.say(bob, "match")
            .ends_with("Do you want to go first (yes or no): ")
    );
    has(room.read(ann), "Bob is choosing who starts.");
    room.wait(30);
    has(room.read(bob), "You lose!");
}

#[test]
fn a_typed_quit_loses_and_ctrl_c_does_not() {
    let (mut room, ann, bob) = Room::with_match();
    room.leave(ann, Farewell::Interrupted);
    has(
        room.read(bob),
        "Ann has lost the connection, and has 60 seconds",
    );
    let ann = room.rejoin(ann);
    has(room.read(bob), "Ann is back.");
    has(
        room.say(ann, "quit"),
        "You lose!\nYou won 0 games and lost 1 games.",
    );
    has(room.read(bob), "Ann left the match.\nYou win!!");
}

#[test]
fn absence_stops_the_clock_and_draws_on_one_grace_time() {
    let (mut room, ann, bob) = Room::with_match();
    room.hang_up(ann);
    room.wait(45);
    let ann = room.rejoin(ann);
    assert!(
        room.read(ann)
            .ends_with(" left.\nHow many sticks do you wish to remove: ")
    );
    room.hang_up(ann);
    room.wait(14);
    has(room.read(bob), "has 15 seconds to come back");
    room.wait(1);
    has(room.read(bob), "Ann did not come back in time.\nYou win!!");
    let ann = room.rejoin(ann);
    assert_eq!(
        room.read(ann),
        format!("Welcome back, Ann!\nYou did not come back in time.\nYou lose!\n{START}")
    );
}

#[test]
fn an_invitation_is_accepted_by_inviting_back() {
    let mut room = Room::standard();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| room.join(name));
    has(room.say(ann, "match ann"), "Nobody else here");
    room.say(ann, "match BOB");
    room.say(ann, "match Bob");
    assert_eq!(room.read(bob).matches("Ann invites you").count(), 1);
    has(room.say(ann, "5"), "Type cancel");
    room.say(cy, "match Bob");
    has(room.say(bob, "match Ann"), "You are playing Ann");
    has(room.read(cy), "Bob did not take up your invitation.");
    has(room.say(cy, "match Bob"), "in a match");
    has(room.say(cy, "cancel"), "not waiting");
}

#[test]
fn invitations_are_bounded_in_number_rate_and_time() {
    let mut room = Room::standard();
    let star = room.join("Star");
    let fans = ["A", "B", "C", "D", "E", "F"].map(|name| room.join(name));
    let replies = fans.map(|fan| room.say(fan, "match Star"));
    assert_eq!(
        replies.map(|reply| reply.contains("too many")),
        [false, false, false, false, false, true]
    );
    room.say(fans[0], "cancel");
    has(room.read(star), "A is no longer waiting");
    has(room.say(fans[0], "match Star"), "too many");
    room.wait(60);
    assert!(room.read(fans[1]).ends_with(START));
}

#[test]
fn in_json_an_unasked_prompt_comes_only_with_a_new_question() {
    let (mut room, ann, bob) = Room::with_match();
    room.say(ann, "json");
    room.say(bob, "json");
    room.wait(20);
    let warning = room.read_json(ann);
    assert_eq!((warning.len(), &warning[0]["topic"]), (1, &"clock".into()));
    room.say(ann, "1");
    let [moved, prompt] = &room.read_json(bob)[..] else {
        panic!()
    };
    assert_eq!(
        (&moved["by"], &moved["count"]),
        (&"opponent".into(), &1.into())
    );
    assert_eq!(
        (&prompt["for"], &prompt["turn"], &prompt["clock_ms"]),
        (&"move".into(), &2.into(), &30_000.into())
    );
    assert_eq!(prompt["unasked"], true);
    room.type_line(ann, "score");
    let answer = room.read_json(ann).pop().unwrap();
    assert_eq!(
        (&answer["for"], answer.get("unasked")),
        (&"wait".into(), None)
    );
}

#[test]
fn an_inviter_hears_that_they_are_turned_down() {
    let mut room = Room::standard();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| room.join(name));
    room.say(ann, "match Cy");
    room.say(bob, "match Cy");
    room.say(cy, "decline ann");
    assert_eq!(
        room.read(ann),
        format!("\nCy does not want a match just now.\n{START}")
    );
    assert_eq!(room.read(bob), "");
    has(room.say(cy, "decline Ann"), "no such invitation");
    room.say(cy, "decline");
    has(room.read(bob), "Cy does not want a match");
}
