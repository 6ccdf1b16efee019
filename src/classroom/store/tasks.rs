//! Tasks and the work on them as rows, and back.

use std::collections::BTreeMap;

use rusqlite::{Connection, Row, params};

use super::error::Fault;
use super::tombstones::Tombstones;
use super::variants::{Variants, parse_piles, piles_text, take_text};
use crate::classroom::class::{ClassId, PlayerId, Task, TaskChanges, TaskId, TaskRecord, Work};

/// Work comes first, so that the deletion of a task also takes the work that was waiting with it.
pub(super) fn save(
    db: &Connection,
    changes: &TaskChanges,
    tombstones: &Tombstones,
) -> Result<(), Fault> {
    for (&(task, player), work) in changes
        .work
        .iter()
        .filter(|((_, player), _)| !tombstones.has_player(*player))
    {
        match work {
            Some(work) => save_work(db, task, player, work)?,
            None => db.execute(
                "DELETE FROM work WHERE task = ? AND player = ?",
                [task.0, player.0],
            )?,
        };
    }
    for (&id, task) in changes
        .tasks
        .iter()
        .filter(|(id, _)| !tombstones.has_class(id.class()))
    {
        db.execute(
            "UPDATE classes SET last_task = max(last_task, ?) WHERE id = ?",
            [id.number(), id.class().0],
        )?;
        match task {
            Some(task) => save_task(db, task)?,
            None => delete(db, [id.0; 2])?,
        };
    }
    Ok(())
}

/// Deletes the tasks from one id to another, with their work.
pub(super) fn delete(db: &Connection, ids: [u64; 2]) -> rusqlite::Result<usize> {
    db.execute("DELETE FROM work WHERE task BETWEEN ? AND ?", ids)?;
    db.execute("DELETE FROM tasks WHERE id BETWEEN ? AND ?", ids)
}

/// A class's tasks, the oldest first.
pub(super) fn of_class(db: &Connection, class: ClassId) -> Result<Vec<Task>, Fault> {
    let mut tasks = BTreeMap::new();
    let mut select = db.prepare_cached("SELECT * FROM tasks WHERE id BETWEEN ? AND ?")?;
    let mut rows = select.query(class.id_range())?;
    while let Some(row) = rows.next()? {
        let record = task(row)?;
        tasks.insert(
            record.id,
            Task {
                record,
                work: Default::default(),
            },
        );
    }
    let mut select = db.prepare_cached("SELECT task, player, state, steps, correct, changed_at, detail FROM work WHERE task BETWEEN ? AND ?")?;
    let mut rows = select.query(class.id_range())?;
    while let Some(row) = rows.next()? {
        let id = TaskId(row.get(0)?);
        let work = Work {
            state: row.get::<_, String>(2)?.parse().map_err(|_| nonsense(id))?,
            steps: row.get(3)?,
            right: row.get(4)?,
            changed_at: row.get(5)?,
            detail: row
                .get::<_, Option<String>>(6)?
                .as_deref()
                .map(serde_json::from_str)
                .transpose()?,
        };
        // A crash can leave the work that was done while its task was being deleted.
        if let Some(task) = tasks.get_mut(&id) {
            task.work.insert(PlayerId(row.get(1)?), work);
        }
    }
    Ok(tasks.into_values().collect())
}

fn task(row: &Row<'_>) -> Result<TaskRecord, Fault> {
    let id = TaskId(row.get("id")?);
    let text = |column| row.get::<_, String>(column);
    let [game, take, last_stick] = [text("game")?, text("take")?, text("last_stick")?];
    // A task's piles are part of its game, so it shares no solver with another.
    let game = parse_piles(&text("piles")?)
        .and_then(|piles| Variants::default().get([&game, &take, &last_stick], piles));
    Ok(TaskRecord {
        id,
        kind: text("kind")?.parse().map_err(|_| nonsense(id))?,
        game: game.ok_or_else(|| nonsense(id))?,
        title: text("title")?,
        set_at: row.get("set_at")?,
        due: row.get("due")?,
        weight: row.get("weight")?,
        closed_after: row
            .get::<_, Option<u32>>("closed_after")?
            .map(|number| id.class().player(number)),
    })
}

fn nonsense(id: TaskId) -> Fault {
    Fault::Corrupt(format!("task {} makes no sense", id.number()))
}

fn save_task(db: &Connection, task: &TaskRecord) -> rusqlite::Result<usize> {
    let rules = task.game.rules();
    db.execute(
        "REPLACE INTO tasks (id, kind, game, take, last_stick, piles, title, set_at, due, weight, closed_after)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            task.id.0,
            <&str>::from(task.kind),
            task.game.name,
            take_text(rules),
            rules.last_stick().as_str(),
            piles_text(task.game.piles),
            task.title,
            task.set_at,
            task.due,
            task.weight,
            task.closed_after.map(PlayerId::number),
        ],
    )
}

fn save_work(db: &Connection, task: TaskId, player: PlayerId, work: &Work) -> Result<usize, Fault> {
    let detail = work
        .detail
        .as_ref()
        .map(serde_json::to_string)
        .transpose()?;
    let mut upsert = db.prepare_cached("REPLACE INTO work (task, player, state, steps, correct, changed_at, detail) VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    Ok(upsert.execute(params![
        task.0,
        player.0,
        <&str>::from(work.state),
        work.steps,
        work.right,
        work.changed_at,
        detail
    ])?)
}
