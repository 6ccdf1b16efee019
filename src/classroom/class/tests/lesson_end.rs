//! When a lesson ends, and what is fixed from then on.

use super::*;

const MINUTE: Duration = Duration::from_secs(60);

#[test]
fn a_lesson_ends_after_an_hour_with_nobody_connected_even_while_paused() {
    let mut room = Room::standard();
    room.start_lesson();
    let ann = room.join("Ann");
    (0..3).for_each(|_| room.pass(50 * MINUTE));
    room.command(TeacherCommand::Pause {
        message: String::new(),
    });
    room.hang_up(ann);
    room.pass(59 * MINUTE);
    assert_eq!(room.overview()["ended"], false);
    room.pass(MINUTE);
    assert_eq!(
        [&room.overview()["ended"], &room.overview()["pause"]],
        [&json!(true), &Value::Null]
    );
}

#[test]
fn a_pupil_who_signs_in_before_any_tick_is_not_counted_in_the_old_lesson() {
    let mut room = Room::standard();
    room.start_lesson();
    room.now += 3 * 24 * 60 * MINUTE;
    room.join("Bob");
    assert!(room.unsaved.attendance.is_empty());
}

#[test]
fn a_lesson_that_nobody_started_never_times_out() {
    let mut room = Room::standard();
    room.pass(10_000 * MINUTE);
    let ann = room.join("Ann");
    room.win_challenge(ann);
    assert_eq!(
        [&room.overview()["ended"], &room.pupil("Ann")["points"]],
        [&json!(false), &json!(1)]
    );
}

#[test]
fn play_goes_on_between_lessons_and_changes_nothing_in_the_register() {
    let mut room = Room::standard();
    room.start_lesson();
    let ann = room.join("Ann");
    room.win_challenge(ann);
    room.say(ann, "challenge");
    room.command(TeacherCommand::EndLesson);
    let before = room.pupil("Ann");
    has(
        room.finish_perfectly(ann),
        "The lesson is over, so this win earns no point.",
    );
    has(room.win_challenge(ann), "Your streak is 2.");
    room.say(ann, "claim 4n+1");
    room.adjust(json!({"game": "nim"}));
    room.say(ann, "challenge");
    assert_eq!(room.pupil("Ann"), before);
    has(room.say(ann, "score"), "You won 3 games");
    room.start_lesson();
    has(room.say(ann, "score"), "You won 3 games");
}

#[test]
fn a_lessons_labels_are_of_the_game_that_the_class_worked_on_and_not_of_a_scripts() {
    let mut room = Room::standard();
    room.start_lesson();
    for name in ["Ann", "Bob", "Cy"] {
        let pupil = room.join(name);
        room.say(pupil, "quiz");
        room.finish_perfectly(pupil);
    }
    let script = room.join("Script");
    for _ in 0..50 {
        room.say(script, "challenge nim");
        room.finish_perfectly(script);
    }
    room.adjust(json!({"rules": "1-5 wins"}));
    room.command(TeacherCommand::EndLesson);
    assert_eq!(
        [
            &room.overview()["marked_game"],
            &room.pupil("Ann")["understanding"]
        ],
        ["sticks", "understands"]
    );
}

#[test]
fn a_tournament_between_lessons_starts_the_next() {
    let mut room = Room::standard();
    room.command(TeacherCommand::EndLesson);
    assert!(
        room.try_command(TeacherCommand::StartTournament { minutes: 0.0 })
            .is_err()
    );
    assert_eq!(room.lesson(), LessonId(1));
    room.start_tournament(5.0);
    assert_eq!(
        (room.lesson(), room.has_lesson_ended()),
        (LessonId(2), false)
    );
}

#[test]
fn a_class_has_at_most_1000_lessons() {
    let mut room = Room::standard();
    (1..1000).for_each(|_| room.start_lesson());
    let refusal = room.try_command(TeacherCommand::StartLesson {
        title: String::new(),
    });
    assert_eq!(
        refusal.unwrap_err(),
        TeacherError::TooManyLessons { limit: 1000 }
    );
    room.step(Input::Deleted(Deleted::Lesson(LessonId(5), Vec::new())));
    room.start_lesson();
}
