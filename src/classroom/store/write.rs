//! Saving a class's changes.

use rusqlite::{Connection, Result, params};
use serde_json::json;

use super::error::Fault;
use super::tombstones::Tombstones;
use super::{games, studies, tasks, usage};
use crate::classroom::class::{
    Attendee, Changes, ClassRecord, FinishedGame, LessonPhase, LessonRecord, PlayerRecord,
};
use crate::scoreboard::Tally;

/// Saves the changes, and adds their results and those of `guests` to the scoreboard.
///
/// The class hears of a deletion a moment after it is made, so its changes may still name what has
/// been deleted. Those are passed over, and the games among them are returned.
pub(super) fn save(
    db: &Connection,
    changes: &Changes,
    guests: Tally,
    tombstones: &Tombstones,
) -> Result<Vec<FinishedGame>, Fault> {
    for class in changes
        .classes
        .values()
        .filter(|it| !tombstones.has_class(it.id))
    {
        save_class(db, class)?;
    }
    for player in changes
        .players
        .values()
        .filter(|it| !tombstones.has_player(it.id))
    {
        save_player(db, player)?;
    }
    for lesson in changes
        .lessons
        .values()
        .filter(|it| !tombstones.has_lesson(it.id))
    {
        save_lesson(db, lesson)?;
    }
    for (&(lesson, player), &attendee) in &changes.attendance {
        if !tombstones.has_lesson(lesson) && !tombstones.has_player(player) {
            db.prepare_cached(
                "INSERT OR IGNORE INTO attendance (player, lesson, removed) VALUES (?, ?, ?)",
            )?
            .execute(params![player.0, lesson.0, attendee == Attendee::Removed])?;
        }
    }
    for (&(lesson, player), study) in &changes.studies {
        if !tombstones.has_lesson(lesson) && !tombstones.has_player(player) {
            studies::save(db, lesson, player, study)?;
        }
    }
    tasks::save(db, &changes.tasks, tombstones)?;
    if let Some(key) = &changes.host_key {
        db.execute("UPDATE server SET host_key = ?", [key])?;
    }
    let mut last_game: i64 = db
        .prepare_cached("SELECT last_game FROM server")?
        .query_one([], |row| row.get(0))?;
    let mut results = guests;
    let (mut saved, mut passed_over) = (Vec::new(), Vec::new());
    let mut insert = db.prepare_cached(games::INSERT)?;
    for mut game in changes.games.iter().cloned() {
        if tombstones.apply_to(&mut game) {
            last_game += 1;
            games::insert(&mut insert, last_game, &game)?;
            results = results + game.tally();
            saved.push(game);
        } else {
            passed_over.push(game);
        }
    }
    usage::add(db, saved.iter())?;
    db.prepare_cached("UPDATE server SET won = won + ?, lost = lost + ?, last_game = ?")?
        .execute(params![results.won, results.lost, last_game])?;
    Ok(passed_over)
}

fn save_class(db: &Connection, class: &ClassRecord) -> Result<usize> {
    db.execute(
        "INSERT INTO classes (id, code, title, key_hash, code_salt) VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET code = ?2, title = ?3, key_hash = ?4",
        params![
            class.id.0,
            class.code.as_str(),
            class.title,
            class.key,
            class.salt
        ],
    )
}

fn save_player(db: &Connection, player: &PlayerRecord) -> Result<usize> {
    db.prepare_cached("UPDATE classes SET last_player = ?2 WHERE id = ?1 AND last_player < ?2")?
        .execute([player.id.class().0, player.id.number()])?;
    db.prepare_cached(
        "INSERT INTO players (id, name, code_hash, removed, simulated, guest_won, guest_lost, first_lesson,
                              listed, student_id, listed_name, other_name, number, place, before_import, code_seed)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)
         ON CONFLICT DO UPDATE SET name = ?2, code_hash = ?3, removed = ?4, listed = ?9, student_id = ?10,
             listed_name = ?11, other_name = ?12, number = ?13, place = ?14, before_import = ?15, code_seed = ?16",
    )?
    .execute(params![
        player.id.0,
        player.name.text(),
        player.code,
        player.removed,
        player.simulated,
        player.as_guest.won,
        player.as_guest.lost,
        player.first_lesson.0,
        player.is_listed(),
        player.student_id(),
        player.entry().map(|entry| &entry.name),
        player.other_name(),
        player.number(),
        player.listing.as_ref().map(|listing| listing.place),
        player.before_import.as_ref().map(|before| json!(before).to_string()),
        player.code_seed.map(|seed| seed.0),
    ])
}

fn save_lesson(db: &Connection, lesson: &LessonRecord) -> Result<usize> {
    let (active_at, ended_at) = match lesson.phase {
        LessonPhase::InProgress { active_at } => (active_at, None),
        LessonPhase::Ended { at } => (at, Some(at)),
    };
    db.execute(
        "INSERT OR IGNORE INTO lessons (id, title, has_attendance) VALUES (?, '', 1)",
        [lesson.id.0],
    )?;
    db.execute(
        "UPDATE lessons SET title = ?, game = ?, hints = ?, aliases = ?, door_closed = ?,
                chart_revealed = ?, pause = ?, tournament = ?, tournament_left_ms = ?,
                tournament_on_board = ?, list_only = ?, rules = ?, marked_game = ?, claims_shown = ?,
         automatic = ?, active_at = ?, ended_at = ?
         WHERE id = ?",
        params![
            lesson.title,
            lesson.game,
            lesson.hints,
            lesson.aliases,
            lesson.door_closed,
            lesson.chart_revealed,
            lesson.pause,
            lesson.tournament.number,
            lesson.tournament.left.as_millis() as u64,
            lesson.tournament.on_board,
            lesson.list_only,
            lesson.rules.map(|rules| rules.to_string()),
            lesson.marked_game,
            <&str>::from(lesson.claims),
            lesson.is_automatic,
            active_at,
            ended_at,
            lesson.id.0,
        ],
    )
}
