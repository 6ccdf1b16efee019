//! How much of the data file each player takes up. These are estimates, for the storage quotas.

use rusqlite::{Connection, params};
use rustc_hash::FxHashMap;

use crate::classroom::class::{ClassId, FinishedGame, LessonId, PlayerId};

/// A name with its indexes, and its attendance at some lessons.
pub(crate) const PLAYER_BYTES: u64 = 300;

/// What one player has stored.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) bytes: u64,
    pub(crate) is_listed: bool,
}

/// Who is charged for a game, and how many bytes: its row and its indexes, and its moves.
pub(crate) fn cost_of(game: &FinishedGame) -> Option<(PlayerId, u64)> {
    Some((
        game.sides().next()?.0,
        170 + 3 * game.record.game.moves().len() as u64,
    ))
}

pub(super) fn add<'a>(
    db: &Connection,
    games: impl Iterator<Item = &'a FinishedGame>,
) -> rusqlite::Result<()> {
    let mut sums = FxHashMap::<(PlayerId, LessonId), u64>::default();
    for (lesson, (player, bytes)) in games.filter_map(|game| Some((game.lesson, cost_of(game)?))) {
        *sums.entry((player, lesson)).or_default() += bytes;
    }
    let mut upsert = db.prepare_cached(
        "INSERT INTO usage VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET bytes = bytes + ?3",
    )?;
    sums.into_iter().try_for_each(|((player, lesson), bytes)| {
        upsert.execute(params![player.0, lesson.0, bytes]).map(drop)
    })
}

/// What each of a class's players has stored. What is being erased counts as gone.
pub(super) fn of_class(
    db: &Connection,
    class: ClassId,
) -> rusqlite::Result<Vec<(PlayerId, Usage)>> {
    let in_lessons = in_lessons(db, class.id_range())?;
    let mut select = db.prepare_cached(
        "SELECT id, listed FROM players WHERE id BETWEEN ? AND ? AND NOT deleted",
    )?;
    let rows = select.query_map(class.id_range(), |row| {
        let id = PlayerId(row.get(0)?);
        let bytes = PLAYER_BYTES + in_lessons.get(&id).unwrap_or(&0);
        Ok((
            id,
            Usage {
                bytes,
                is_listed: row.get(1)?,
            },
        ))
    })?;
    rows.collect()
}

/// The bytes of each player's games and evidence in the lessons from one id to another.
pub(super) fn in_lessons(
    db: &Connection,
    lessons: [u64; 2],
) -> rusqlite::Result<FxHashMap<PlayerId, u64>> {
    let mut select = db.prepare_cached(
        "WITH kept AS (SELECT id FROM lessons WHERE id BETWEEN ? AND ? AND NOT deleted)
         SELECT player, bytes FROM usage WHERE lesson IN kept
         UNION ALL SELECT player, octet_length(study) FROM studies WHERE lesson IN kept",
    )?;
    let (mut rows, mut sums) = (select.query(lessons)?, FxHashMap::default());
    while let Some(row) = rows.next()? {
        *sums.entry(PlayerId(row.get(0)?)).or_default() += row.get::<_, u64>(1)?;
    }
    Ok(sums)
}
