//! Nobody gains by a script.

use itertools::Itertools;

use super::*;

fn points(room: &Room) -> u64 {
    room.pupils()
        .iter()
        .map(|pupil| pupil["points"].as_u64().unwrap())
        .sum()
}

fn invite_each_other(room: &mut Room, [one, other]: [(ConnectionId, &str); 2]) {
    room.type_line(one.0, &format!("match {}", other.1));
    room.type_line(other.0, &format!("match {}", one.1));
}

fn play_out(room: &mut Room, players: [ConnectionId; 2]) {
    while let Some((player, line)) = players
        .into_iter()
        .find_map(|it| Some((it, room.best_line(it)?)))
    {
        room.type_line(player, &line);
    }
}

#[test]
fn a_match_in_which_nobody_moved_earns_no_point() {
    let (mut room, ann, bob) = Room::with_match();
    room.say(ann, "resign");
    has(
        room.read(bob),
        "You win!!\nNobody made a move, so this win earns no point.",
    );
    assert_eq!(points(&room), 0);
}

#[test]
fn two_friends_earn_three_points_a_lesson_by_invitation_and_more_only_from_the_queue() {
    let mut room = Room::standard();
    let friends = ["Ann", "Bob"].map(|name| (room.join(name), name));
    let [ann, bob] = friends.map(|(connection, _)| connection);
    for _ in 0..2 {
        room.command(TeacherCommand::StartLesson {
            title: String::new(),
        });
        for _ in 0..10 {
            invite_each_other(&mut room, friends);
            play_out(&mut room, [ann, bob]);
            invite_each_other(&mut room, friends);
            room.lose_in_earnest(ann, bob);
        }
        has(room.read(bob), "you two have had your share");
        assert_eq!(points(&room), 3);
    }
    for played_out in [false, true] {
        [ann, bob]
            .into_iter()
            .for_each(|player| room.type_line(player, "match"));
        if played_out {
            play_out(&mut room, [ann, bob])
        } else {
            room.lose_in_earnest(ann, bob)
        }
        assert_eq!(points(&room), 3 + u64::from(played_out));
    }
}

#[test]
fn new_names_to_beat_earn_a_limited_number_of_points() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    for name in (0..50).map(|number| number.to_string()) {
        let victim = room.join(&name);
        invite_each_other(&mut room, [(ann, "Ann"), (victim, &name)]);
        room.lose_in_earnest(victim, ann);
    }
    assert_eq!(points(&room), 30);
}

#[test]
fn whoever_walks_out_waits_longer_each_time() {
    let mut room = Room::standard();
    let (ann, bob) = (room.join("Ann"), room.join("Bob"));
    let waits = (0..6).map(|_| {
        room.type_line(bob, "match");
        room.type_line(ann, "match");
        let mut seconds = 0;
        while room.matches().is_empty() {
            room.wait(1);
            seconds += 1;
        }
        room.type_line(ann, "resign");
        seconds
    });
    assert_eq!(waits.collect_vec(), [0, 0, 5, 10, 20, 40]);
    has(
        room.say(ann, "match"),
        "your next one has to wait 80 seconds",
    );
}

#[test]
fn a_script_that_walks_out_captures_few_pupils_even_with_new_names() {
    for takes_new_names in [false, true] {
        let mut room = Room::new(
            Policy {
                max_players: 1000,
                ..policy()
            },
            1,
        );
        let pupils = (0..50)
            .map(|number| room.join(&format!("Pupil {number}")))
            .collect_vec();
        let mut script = room.join("Script");
        let mut captured = 0;
        for (number, pupil) in pupils.into_iter().enumerate() {
            room.type_line(script, "match");
            room.type_line(pupil, "match");
            room.wait(1);
            if room.has_game(room.player_on(script).unwrap()) {
                captured += 1;
                room.type_line(script, "resign");
                if takes_new_names {
                    script = room.join(&format!("Script {number}"));
                }
            }
        }
        let most = if takes_new_names { 20 } else { 5 };
        assert!(captured <= most, "it captured {captured}");
        let between_pupils = room.matches().len() + room.unsaved.games.len() - captured;
        assert!(between_pupils >= (50 - most) / 2 - 1, "{between_pupils}");
    }
}

#[test]
fn dropping_and_rejoining_in_a_loop_sends_the_opponent_a_handful_of_messages() {
    let (mut room, mut ann, bob) = Room::with_match();
    for _ in 0..1000 {
        room.hang_up(ann);
        ann = room.rejoin(ann);
    }
    room.hang_up(ann);
    assert_eq!(room.read(bob).matches("Ann").count(), 4);
    room.wait(5);
    has(
        room.read(bob),
        "Ann has lost the connection, and has 56 seconds",
    );
}

#[test]
fn inviting_under_new_names_sends_a_handful_and_shuts_no_friend_out() {
    let mut room = Room::new(
        Policy {
            max_players: 1000,
            ..policy()
        },
        1,
    );
    let (ann, bob) = (room.join("Ann"), room.join("Bob"));
    for number in 0..400 {
        let script = room.join(&format!("Script {number}"));
        room.type_line(script, "match Ann");
        room.hang_up(script);
        if number == 100 {
            room.type_line(bob, "match Ann");
        }
        room.pass(Duration::from_millis(10));
    }
    let seen = room.read(ann);
    assert_eq!(seen.matches("Script").count(), 3, "{seen}");
    has(seen, "Bob invites you");
}
