use super::*;

#[test]
fn a_name_is_taken_once_and_the_class_has_a_limit() {
    let mut room = Room::new(
        Policy {
            max_players: 2,
            ..policy()
        },
        1,
    );
    let ann = room.join("Ann Lee");
    room.hang_up(ann);
    assert_eq!(room.try_join("ANN  LEE"), Err(ClassRefusal::NameTaken));
    assert_eq!(room.try_join("Ann Lеe"), Err(ClassRefusal::NameLooksTaken));
    let bob = room.join("Bob");
    has(room.say(bob, "join Rob"), "You have a name already");
    assert_eq!(
        room.try_join("Cy"),
        Err(ClassRefusal::ClassFull { limit: 2 })
    );
}

#[test]
fn an_invitation_finds_a_name_that_is_hard_to_type() {
    let mut room = Room::standard();
    let [ian, lan, niamh] = ["Ian", "Lan", "Niamh O’Dea"].map(|name| room.join(name));
    room.say(lan, "match Niamh O'Dea");
    has(room.read(niamh), "Lan");
    assert_eq!(room.read(ian), "");
}

#[test]
fn a_code_works_in_any_case_and_closes_the_old_connection() {
    let mut room = Room::standard();
    let old = room.join("Ann");
    room.say(old, "7");
    assert_eq!(room.try_rejoin("2222-2222"), Err(ClassRefusal::WrongCode));
    let new = room
        .try_rejoin(&room.code(old).to_lowercase().replace('-', ""))
        .unwrap();
    has(room.read(old), "rejoined from somewhere else");
    assert!(
        room.read(new)
            .ends_with("\n| | | | | | |\nHow many sticks do you wish to remove: ")
    );

    // The old socket's closing is no business of the new one's game.
    room.leave(old, Farewell::Quit);
    room.wait(100);
    has(room.say(new, "2"), "The computer removes 1 sticks.");
}

#[test]
fn leaving_a_challenge_ends_the_streak_however_it_is_left() {
    for farewell in [Farewell::Quit, Farewell::EndOfInput, Farewell::Interrupted] {
        let mut room = Room::standard();
        let ann = room.join("Ann");
        room.win_challenge(ann);
        room.say(ann, "challenge");
        room.leave(ann, farewell);
        room.wait(60);
        let ann = room.rejoin(ann);
        has(room.win_challenge(ann), "Your streak is 1.");
        has(room.say(ann, "score"), "You won 2 games and lost 0 games.");
    }
}

#[test]
fn the_leaderboard_counts_no_practice_and_shares_ranks() {
    let mut room = Room::standard();
    let [ann, bob, cy, di] = ["Ann", "Bob", "Cy", "Di"].map(|name| room.join(name));
    for winner in [ann, bob, bob, cy] {
        room.win_challenge(winner);
    }
    room.say(di, "2");
    has(room.say(di, "1"), "You win!!");
    has(
        room.say(di, "top"),
        " 1. 2 points    Bob\n 2. 1 point     Ann\n 2. 1 point     Cy\nYou have 0 points.\n",
    );
}

#[test]
fn with_aliases_no_other_player_sees_a_typed_name() {
    let mut room = Room::new(
        Policy {
            aliases: true,
            ..policy()
        },
        1,
    );
    let (ann, bob) = (room.join("Secret"), room.join("Bob"));
    let [first, second] =
        ["Secret", "Bob"].map(|name| room.pupil(name)["alias"].as_str().unwrap().to_owned());
    has(
        room.say(bob, "match Secret"),
        "Nobody else here has that name",
    );
    room.say(ann, &format!("match {second}"));
    let mut seen = room.say(bob, "who") + &room.say(bob, &format!("match {first}"));
    room.say(ann, "yes");
    room.say(ann, "1");
    room.hang_up(ann);
    room.rejoin(ann);
    seen += &(room.say(bob, "resign") + &room.say(bob, "top"));
    assert!(!seen.contains("Secret"), "{seen}");
    has(seen, &format!("{first} removes 1 sticks."));
}

#[test]
fn who_and_top_stay_short_in_the_largest_class() {
    let mut room = Room::new(
        Policy {
            max_players: 10_000,
            ..policy()
        },
        1,
    );
    for number in 1..10_000 {
        room.try_join(&format!("Pupil {number}")).unwrap();
    }
    let last = room.join("Last");
    let who = room.say(last, "who");
    assert!(
        who.starts_with("ready to play   Last (you)\n") && who.lines().count() == 37,
        "{who}"
    );
    has(who, "and 9965 more");
    (1..=20).for_each(|number| drop(room.win_challenge(ConnectionId(number))));
    assert_eq!(room.say(last, "top").matches("Pupil").count(), 10);
}

#[test]
fn the_board_never_shows_who_is_last() {
    let mut room = Room::standard();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| room.join(name));
    let mut top_after = |winner| {
        room.win_challenge(winner);
        let board = room.board();
        let names = board["top"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["name"].as_str().unwrap());
        names.collect::<Vec<_>>().join(" ")
    };
    let tops = [ann, bob, cy, cy, bob].map(&mut top_after);
    assert_eq!(tops, ["Ann", "Ann Bob", "Ann Bob Cy", "Cy", "Bob Cy"]);
}
