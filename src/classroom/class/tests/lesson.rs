use super::*;

const ANN: PlayerId = PlayerId(1);

#[test]
fn a_pause_stops_games_clocks_and_grace_times_where_they_were() {
    let (mut room, ann, bob) = Room::with_match();
    room.wait(15);
    room.command(TeacherCommand::Pause {
        message: "Eyes\u{1b}\u{202e} to\nthe front".into(),
    });
    assert_eq!(
        room.read(ann),
        "\nThe teacher says: Eyes to the front\nPaused by the teacher: "
    );
    room.hang_up(bob);
    for line in ["1", "resign", "match", "challenge"] {
        has(room.say(ann, line), "The teacher has paused the class.");
    }
    room.wait(600);
    let late = room.try_join("Cy").unwrap();
    assert!(
        room.read(late)
            .ends_with("Eyes to the front\nPaused by the teacher: ")
    );

    room.command(TeacherCommand::Resume);
    assert!(
        room.read(ann)
            .ends_with(" left.\nHow many sticks do you wish to remove: ")
    );
    room.wait(14);
    assert!(!room.read(ann).contains("You lose"));
    room.wait(1);
    has(room.read(ann), "You ran out of time.");
}

#[test]
fn a_new_lesson_keeps_players_and_work_and_starts_the_figures_again() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.say(ann, "7");
    room.adjust(json!({"game": "nim", "hints": false, "door_closed": true}));
    has(room.say(ann, "hint"), "You can win");
    room.say(ann, "resign");
    room.win_challenge(ann);
    assert_eq!(room.try_join("Bob"), Err(ClassRefusal::DoorClosed));

    room.command(TeacherCommand::StartLesson {
        title: String::new(),
    });
    assert_eq!(
        (&room.board()["lesson"], &room.board()["game"]),
        (&"Lesson 2".into(), &"nim".into())
    );
    assert_eq!(room.pupil("Ann")["points"], 0);
    has(
        room.win_challenge(ann),
        "Your streak is 1. Win 3 in a row to master nim.",
    );
    has(room.say(ann, "score"), "You won 2 games and lost 1 games.");
    room.join("Bob");
}

#[test]
fn a_rename_frees_the_old_name_and_takes_no_other() {
    let mut room = Room::standard();
    let (rude, bob) = (room.join("Rude"), room.join("Bob"));
    assert_eq!(
        room.amend(ANN, json!({"name": "B0b"})),
        Err(TeacherError::NameTaken)
    );
    assert_eq!(
        room.amend(PlayerId(9), json!({"name": "Cy"})),
        Err(TeacherError::NoSuchPlayer)
    );
    room.amend(ANN, json!({"name": "ann"})).unwrap();
    room.amend(ANN, json!({"name": "Ann"})).unwrap();
    has(room.read(rude), "changed your name to Ann.");
    has(room.say(bob, "match Ann"), "You have invited Ann.");
    room.join("Rude");
}

#[test]
fn a_removed_player_loses_their_match_and_stays_out_until_let_back() {
    let (mut room, ann, bob) = Room::with_match();
    room.amend(ANN, json!({"removed": true})).unwrap();
    has(
        room.read(ann),
        "The teacher has taken you out of the class.\nYou won 0 games and lost 1",
    );
    has(room.read(bob), "You win!!");
    let old_code = room.code(ann);
    assert_eq!(room.try_rejoin(&old_code), Err(ClassRefusal::Removed));

    room.amend(ANN, json!({"removed": false})).unwrap();
    let issue_code = |room: &mut Room| match room.command(TeacherCommand::IssueCode(ANN)) {
        Reply::NewCode(code) => code,
        other => panic!("{other:?}"),
    };
    let new_code = issue_code(&mut room);
    assert_eq!(room.try_rejoin(&old_code), Err(ClassRefusal::WrongCode));
    let connection = room.try_rejoin(&new_code).unwrap();
    assert!(!room.read(connection).contains(&new_code));
    let newer_code = issue_code(&mut room);
    has(room.read(connection), &newer_code);
}

#[test]
fn an_opponent_hears_of_a_new_name_only_if_it_is_the_one_shown() {
    let (mut room, _, bob) = Room::with_match();
    room.amend(ANN, json!({"name": "Anna"})).unwrap();
    has(room.read(bob), "Your opponent is now called Anna.");
    room.adjust(json!({"aliases": true}));
    has(
        room.read(bob),
        &format!(
            "now called {}.",
            room.pupil("Anna")["alias"].as_str().unwrap()
        ),
    );
    room.amend(ANN, json!({"name": "Annie"})).unwrap();
    assert_eq!(room.read(bob), "");
}

#[test]
fn games_in_hand_end_with_their_lesson() {
    let (mut room, ann, bob) = Room::with_match();
    let cy = room.join("Cy");
    room.say(cy, "challenge");
    room.command(TeacherCommand::Pause {
        message: String::new(),
    });
    room.hang_up(ann);
    room.command(TeacherCommand::StartLesson {
        title: String::new(),
    });
    room.wait(100);
    let ann = room.rejoin(ann);
    for player in [ann, bob, cy] {
        has(
            room.read(player),
            "The lesson ended during your game, so it counts for nobody.",
        );
        has(
            room.say(player, "score"),
            "You won 0 games and lost 0 games.",
        );
    }
    assert!(room.unsaved.games.is_empty());
}

#[test]
fn a_match_against_a_deleted_simulated_pupil_is_not_given_away() {
    let mut room = Room::standard();
    let simulated = room
        .enter(crate::classroom::protocol::ClassCommand::Rehearse(
            "01".into(),
        ))
        .unwrap();
    let bob = room.join("Bob");
    for (player, line) in [
        (simulated, "match"),
        (bob, "match"),
        (simulated, "yes"),
        (simulated, "1"),
    ] {
        room.say(player, line);
    }
    room.step(Input::Deleted(Deleted::Players(vec![PlayerId(1)])));
    has(room.read(bob), "counts for nobody");
    assert!(room.unsaved.games.is_empty());
}

#[test]
fn one_command_deletes_every_name_that_has_no_games() {
    let mut room = Room::standard();
    let [earlier, now, playing, ..] = ["A", "B", "C", "D", "E"].map(|name| room.join(name));
    room.win_challenge(earlier);
    room.command(TeacherCommand::StartLesson {
        title: String::new(),
    });
    room.win_challenge(now);
    room.say(playing, "7");
    let Reply::Delete(deletion) = room.command(TeacherCommand::DeleteUnplayed) else {
        panic!()
    };
    assert_eq!(deletion, Deletion::Players(vec![PlayerId(4), PlayerId(5)]));
}

#[test]
fn status_says_what_can_be_used_and_how_the_last_game_ended() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.say(ann, "json");
    let status_after = |room: &mut Room, line| {
        room.say(ann, line);
        room.type_line(ann, "status");
        room.read_json(ann).remove(0)
    };
    let status = status_after(&mut room, "7");
    assert_eq!(
        [&status["can_hint"], &status["can_review"], &status["last"]],
        [&json!(true), &json!(false), &Value::Null]
    );
    let status = status_after(&mut room, "resign");
    assert_eq!(status["can_review"], true);
    assert_eq!(
        status["last"],
        json!({"game": "sticks", "result": "lost", "reason": "resigned", "piles": [7]})
    );
    room.win_challenge(ann);
    room.adjust(json!({"hints": false}));
    let status = status_after(&mut room, "7");
    assert_eq!(
        [&status["hints"], &status["can_hint"], &status["can_review"]],
        [false; 3]
    );
    assert_eq!(
        status["streaks"],
        json!([{"game": "sticks", "streak": 1, "mastered": false}])
    );
}
