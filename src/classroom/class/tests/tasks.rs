//! Tasks, and the marks that they keep.

use super::*;

const ANN: PlayerId = PlayerId(1);

fn with_task(task: Value) -> (Room, ConnectionId) {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.set_task(task).unwrap();
    has(room.read(ann), "To start it, type: task 1");
    (room, ann)
}

/// Answers some questions of a quiz in sticks, rightly or wrongly, and returns the last reply.
fn answer(room: &mut Room, pupil: ConnectionId, count: usize, rightly: bool) -> String {
    let one = |_| {
        let best = room.best_line(pupil).unwrap();
        let wrong = if best == "0" { "1" } else { "0" };
        room.say(pupil, if rightly { &best } else { wrong })
    };
    (0..count).map(one).last().unwrap()
}

#[test]
fn a_quiz_keeps_its_mark_whatever_the_pupil_plays_and_the_teacher_selects() {
    let (mut room, ann) = with_task(json!({"kind": "quiz"}));
    room.say(ann, "task");
    answer(&mut room, ann, 3, true);
    has(
        answer(&mut room, ann, 5, false),
        "Your mark is 37.5 out of 100.",
    );
    has(room.say(ann, "task"), "You have finished that task");

    room.say(ann, "quiz");
    has(room.finish_perfectly(ann), "You got 8 out of 8");
    room.say(ann, "quiz");
    room.say(ann, "resign");
    assert_eq!(room.pupil("Ann")["quiz_right"], 3);
    room.adjust(json!({"game": "nim"}));
    room.start_lesson();
    assert_eq!(
        room.work(1, "Ann", &["state", "mark"]),
        json!(["done", 37.5])
    );
}

#[test]
fn a_quiz_of_the_pupils_own_has_a_mark_only_if_it_is_finished() {
    let mut room = Room::standard();
    let ann = room.join("Ann");
    room.say(ann, "quiz");
    room.finish_perfectly(ann);
    room.say(ann, "quiz");
    room.say(ann, "resign");
    assert_eq!(room.pupil("Ann")["quiz_right"], 8);
}

#[test]
fn a_quiz_resumes_at_the_same_question_and_gives_nothing_away_meanwhile() {
    let (mut room, mut ann) = with_task(json!({"kind": "quiz"}));
    room.say(ann, "task");
    let question = answer(&mut room, ann, 2, false);
    for way_out in ["resign", "quit", "new lesson"] {
        if way_out == "new lesson" {
            room.start_lesson()
        } else {
            room.type_line(ann, way_out)
        }
        let told = room.read(ann);
        assert!(
            told.contains("Your answers are kept.") && !told.contains("wrong"),
            "{told}"
        );
        ann = room.rejoin(ann);
        has(room.read(ann), "You have these tasks to do:\n  1  started");
        room.say(ann, "play sticks 99");
        has(
            room.say(ann, "hint"),
            "No help until you have finished your quiz.",
        );
        room.say(ann, "resign");
        assert!(room.say(ann, "task 1").ends_with(&question), "{way_out}");
    }
    has(room.finish_perfectly(ann), "Your mark is 75 out of 100.");
}

#[test]
fn five_challenges_score_20_each_and_only_the_pupil_can_lose_one() {
    let (mut room, mut ann) = with_task(json!({"kind": "challenges", "game": "nim"}));
    has(room.say(ann, "task"), "This is challenge 1 of 5.");
    has(
        room.finish_perfectly(ann),
        "You have played 1 of 5 challenges.",
    );
    // Neither one of her own nor one that the next lesson cuts short counts.
    room.win_challenge(ann);
    room.say(ann, "task");
    room.start_lesson();
    has(room.say(ann, "task"), "This is challenge 2 of 5.");
    room.say(ann, "resign");
    room.say(ann, "task");
    room.hang_up(ann);
    room.wait(61);
    ann = room.rejoin(ann);
    room.say(ann, "task");
    room.say(ann, "quit");
    ann = room.rejoin(ann);
    room.say(ann, "task");
    has(room.finish_perfectly(ann), "Your mark is 40 out of 100.");
}

#[test]
fn finding_the_rule_is_about_the_tasks_game_and_the_teacher_sees_the_tries() {
    let (mut room, ann) = with_task(json!({"kind": "claim", "rules": "1-5 wins"}));
    has(room.say(ann, "claim 4n+1"), "lose in sticks: 4n+1");
    has(room.say(ann, "task"), "Take 1 to 5 a turn.");
    room.adjust(json!({"rules": "1-2 wins"}));
    has(room.say(ann, "play ours 9"), "Take 1 to 5 a turn.");
    room.say(ann, "resign");
    room.say(ann, "claim 5n");
    room.say(ann, "claim 6 12");
    assert_eq!(
        room.work(1, "Ann", &["state", "mark", "tries"]),
        json!(["started", null, 2])
    );
    has(room.say(ann, "claim 6 x n"), "Your mark is 100 out of 100.");
    has(room.say(ann, "claim 3n"), "That is right for every pile");
    let claims = json!([{"claim": "5n", "fails_at": 5}, {"claim": "6 12", "fails_at": null}, {"claim": "6n", "fails_at": null}]);
    assert_eq!(
        room.work(1, "Ann", &["mark", "tries", "claims"]),
        json!([100, 3, claims])
    );
}

#[test]
fn closing_marks_work_as_it_stands_and_only_the_teacher_allows_a_retake() {
    let (mut room, ann) = with_task(json!({"kind": "quiz"}));
    let bob = room.join("Bob");
    room.say(ann, "task");
    answer(&mut room, ann, 2, true);
    room.amend_task(1, json!({"open": false}));
    has(room.read(ann), "Your mark is 25 out of 100.");
    has(room.say(ann, "0"), "That came too late");
    has(room.say(bob, "task"), "or it is closed");
    assert_eq!(
        room.work(1, "Bob", &["state", "mark"]),
        json!(["not_started", null])
    );

    room.amend_task(1, json!({"open": true}));
    has(room.say(ann, "task"), "You have finished that task");
    room.amend_task(1, json!({"open": false}));
    room.command(TeacherCommand::AllowRetake(TaskId(1), ANN));
    has(room.say(ann, "task"), "Question 1 of 8.");
    room.finish_perfectly(ann);
    assert_eq!(room.work(1, "Ann", &["mark"]), json!([100]));
    has(room.say(ann, "tasks"), "  1  mark 100   Quiz 1 (sticks)");
    has(room.say(bob, "task 1"), "or it is closed");
}

#[test]
fn work_is_late_if_it_is_finished_after_the_due_date() {
    let (mut room, ann) = with_task(json!({"kind": "claim", "due": "2027-01-04T18:00:00+08:00"}));
    has(room.say(ann, "tasks"), "due Mon 4 Jan at 10:00");
    room.say(ann, "claim 4n+1");
    room.pass(Duration::from_secs(3601));
    let bob = room.join("Bob");
    room.say(bob, "claim 4n+1");
    assert_eq!(
        ["Ann", "Bob"].map(|name| room.work(1, name, &["late"])),
        [json!([false]), json!([true])]
    );
    room.amend_task(1, json!({"due": null}));
    assert_eq!(room.work(1, "Bob", &["late", "mark"]), json!([false, 100]));
}

#[test]
fn a_task_with_no_mark_starts_its_own_game() {
    let (mut room, ann) = with_task(json!({"kind": "play", "game": "gaps"}));
    has(room.say(ann, "task"), "Take 1, 3 or 4");
    room.say(ann, "resign");
    let bob = room.join("Bob");
    room.set_task(json!({"kind": "matches", "game": "nim"}))
        .unwrap();
    has(room.say(ann, "task"), "Waiting for a match");
    has(room.say(bob, "task"), "Take any number from one pile.");
    assert_eq!(
        room.work(2, "Ann", &["state", "mark"]),
        json!(["started", null])
    );
}

#[test]
fn a_bad_task_is_refused_with_its_cause() {
    let mut room = Room::standard();
    for (task, cause) in [
        (json!({"kind": "quiz", "game": "chess"}), "no such game"),
        (
            json!({"kind": "quiz", "game": "nim", "rules": "1-2 wins"}),
            "not both",
        ),
        (
            json!({"kind": "quiz", "rules": "2-3 wins"}),
            "must include 1",
        ),
        (
            json!({"kind": "claim", "game": "nim"}),
            "nim has several piles",
        ),
        (
            json!({"kind": "quiz", "due": "Friday"}),
            "due date cannot be read",
        ),
        (
            json!({"kind": "quiz", "due": "2027-01-15T16:00:00"}),
            "due date cannot be read",
        ),
        (
            json!({"kind": "quiz", "due": "9999-12-30T00:00:00Z"}),
            "due date cannot be read",
        ),
        (json!({"kind": "quiz", "weight": -1}), "weight"),
        (
            json!({"kind": "quiz", "title": "x".repeat(61)}),
            "60 characters",
        ),
    ] {
        has(room.set_task(task).unwrap_err().to_string(), cause);
    }
    assert!(room.task_ids().is_empty() && room.unsaved.is_empty());
}

#[test]
fn a_class_has_at_most_500_tasks_and_a_number_is_never_reused() {
    let mut room = Room::standard();
    let task = json!({"kind": "quiz", "title": "𝕏".repeat(60), "due": "2027-01-15T16:00:00Z"});
    (0..500).for_each(|_| room.set_task(task.clone()).unwrap());
    assert_eq!(
        room.set_task(task.clone()),
        Err(TeacherError::TooManyTasks { limit: 500 })
    );
    room.command(TeacherCommand::DeleteTask(TaskId(500)));
    room.set_task(task).unwrap();
    assert_eq!(room.task_ids().last(), Some(&TaskId(501)));

    let ann = room.join("Ann");
    has(room.say(ann, "task 500"), "There is no such task.");
    has(room.say(ann, "tasks"), "and 480 more");
    room.say(ann, "json");
    assert!(room.say(ann, "tasks").len() < 160 << 10);
}

#[test]
fn a_pupil_with_a_mark_is_not_deleted_as_unplayed() {
    let (mut room, ann) = with_task(json!({"kind": "claim"}));
    room.command(TeacherCommand::EndLesson);
    room.say(ann, "claim 4n+1");
    let Reply::Delete(deletion) = room.command(TeacherCommand::DeleteUnplayed) else {
        panic!()
    };
    assert_eq!(deletion, Deletion::Players(Vec::new()));
}

#[test]
fn the_board_counts_those_who_are_here_until_the_lesson_is_over() {
    let (mut room, ann) = with_task(json!({"kind": "claim", "rules": "1-3 loses"}));
    let [bob, cy] = ["Bob", "Cy"].map(|name| room.join(name));
    for (pupil, claim) in [(ann, "claim 4n+1"), (bob, "claim 2 4")] {
        room.say(pupil, "task");
        room.say(pupil, claim);
    }
    let progress = |room: &Room| {
        let task = &room.board()["task"];
        json!(["title", "pupils", "started", "done"].map(|field| &task[field]))
    };
    assert_eq!(progress(&room), json!([null, 3, 1, 1]));
    assert_eq!(room.board()["task"]["description"]["game"], "ours");
    assert_eq!(room.board()["description"]["game"], "sticks");
    room.say(cy, "quit");
    room.amend_task(1, json!({"title": "Find the rule at home"}));
    assert_eq!(progress(&room), json!(["Find the rule at home", 2, 1, 1]));

    room.command(TeacherCommand::EndLesson);
    assert_eq!(room.board()["task"], Value::Null);
    room.set_task(json!({"kind": "quiz"})).unwrap();
    assert_eq!(room.board()["task"]["kind"], "quiz");
    room.start_lesson();
    assert_eq!(room.board()["task"], Value::Null);
}
