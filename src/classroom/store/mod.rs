//! The SQLite file: one writer, any number of readers, exports and backups. Everything here blocks.

mod backup;
mod database;
mod deletion;
mod error;
mod export;
mod figures;
mod file;
mod games;
mod history;
mod import;
mod location;
mod read;
mod reader;
mod rescue;
mod results;
mod running;
mod runs;
mod schema;
mod stamps;
mod studies;
mod tasks;
#[cfg(test)]
mod tests;
mod tombstones;
mod usage;
mod variants;
mod write;

use std::path::PathBuf;

pub(crate) use backup::back_up;
use database::{Database, Growth};
use error::Fault;
pub(crate) use error::StoreError;
pub(crate) use export::{Export, Format, Sheet};
pub(crate) use games::StoredGame;
pub(crate) use history::{PupilRecord, evidence_of, record_of, visit_latest_games};
pub(crate) use location::DataLocation;
pub(crate) use read::{LessonHeading, find_class};
pub(crate) use running::{key_of_running_server, stored_key};
use tombstones::Tombstones;
pub(crate) use usage::{PLAYER_BYTES, Usage, cost_of};

use crate::classroom::class::{
    Changes, ClassId, ClassRecord, Deleted, Deletion, FinishedGame, LessonId, PlayerId, Saved,
};
use crate::scoreboard::{History, Tally};

/// The one writer of the data.
///
/// Each call that writes is one transaction, which is on the disk when the call returns, and has
/// changed nothing if it fails. The owner must call [`tidy`](Self::tidy) for as long as it
/// [is untidy](Self::is_untidy), and [`checkpoint`](Self::checkpoint) about once a second.
#[derive(Debug)]
pub(crate) struct Store {
    database: Database,
    /// These outlast their rows, since the class may still send changes that name them.
    tombstones: Tombstones,
    has_games_to_erase: bool,
}

/// What a server carries on from.
#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) totals: Tally,
    pub(crate) host_key: String,
    /// The first class comes first.
    pub(crate) classes: Vec<(ClassRecord, Saved)>,
    /// The highest id that any class has had, including the deleted ones.
    pub(crate) last_class: ClassId,
}

impl Store {
    /// Creates or upgrades the file as needed, and gives it `new_host_key` if it has none. A file
    /// that cannot be used is left untouched.
    pub(crate) fn open(
        location: &DataLocation,
        max_size: u64,
        new_host_key: &str,
    ) -> Result<Self, StoreError> {
        let open = || {
            let mut database = Database::open(location, max_size)?;
            rescue::take_in(&mut database)?;
            let tombstones = Tombstones::in_file(database.connection())?;
            database.write(Growth::Unlimited, |db| {
                db.execute(
                    "UPDATE server SET host_key = ? WHERE host_key IS NULL",
                    [new_host_key],
                )?;
                figures::catch_up(db, &tombstones)
            })?;
            database.checkpoint()?;
            Ok(Self {
                database,
                has_games_to_erase: !tombstones.is_empty(),
                tombstones,
            })
        };
        open().map_err(|fault: Fault| location.error(location.explain(fault)))
    }

    /// A server calls this once, as it starts. Returns the runs that the totals come from.
    pub(crate) fn begin_run(&mut self) -> Result<History, StoreError> {
        self.run(|store| {
            let history = (store.database).write(Growth::Unlimited, |db| Ok(runs::begin(db)?))?;
            store.database.checkpoint()?;
            Ok(history)
        })
    }

    pub(crate) fn load(&mut self) -> Result<Contents, StoreError> {
        self.run(|store| {
            store.update_figures()?;
            let db = store.database.connection();
            let select = "SELECT won, lost, host_key, (SELECT max(id) FROM classes) FROM server";
            let (won, lost, host_key, last_class) =
                db.query_one(select, [], |row| row.try_into())?;
            let with_contents = |class: ClassRecord| {
                read::class(db, class.id, &store.tombstones).map(|saved| (class, saved))
            };
            Ok(Contents {
                totals: Tally { won, lost },
                host_key,
                classes: read::classes(db)?
                    .into_iter()
                    .map(with_contents)
                    .collect::<Result<_, _>>()?,
                last_class: ClassId(last_class),
            })
        })
    }

    /// Nothing, if the class has been deleted.
    pub(crate) fn load_class(&mut self, class: ClassId) -> Result<Option<Saved>, StoreError> {
        self.run(|store| {
            store.update_figures()?;
            let exists = !store.tombstones.has_class(class);
            exists
                .then(|| read::class(store.database.connection(), class, &store.tombstones))
                .transpose()
        })
    }

    /// Adds every class of another data file as a new class, and returns those. The other file is
    /// only read. A `title` replaces that of its first class.
    pub(crate) fn import(
        &mut self,
        other: &DataLocation,
        title: Option<&str>,
        entropy: fn() -> u64,
    ) -> Result<Vec<ClassRecord>, StoreError> {
        let copy = import::prepare_copy(other)?;
        self.run(|store| {
            import::add_classes(
                &mut store.database,
                &store.tombstones,
                &copy,
                title,
                entropy,
            )
        })
    }

    /// Saves a class's changes, and adds the games that `guests` have finished since the last save
    /// to the scoreboard. Returns the games that were not saved because they have been deleted.
    pub(crate) fn save(
        &mut self,
        changes: &Changes,
        guests: Tally,
    ) -> Result<Vec<FinishedGame>, StoreError> {
        self.save_with(Growth::Limited, changes, guests)
    }

    /// As [`save`](Self::save), but past the size limit if need be. A deletion needs all earlier
    /// changes to be saved, and is the way to make room.
    pub(crate) fn save_before_deleting(
        &mut self,
        changes: &Changes,
        guests: Tally,
    ) -> Result<Vec<FinishedGame>, StoreError> {
        self.save_with(Growth::Unlimited, changes, guests)
    }

    /// Writes changes that cannot be saved to a rescue file, which the next start takes in.
    pub(crate) fn rescue(
        &mut self,
        changes: &Changes,
        guests: Tally,
    ) -> Result<PathBuf, StoreError> {
        self.run(|store| rescue::write(&store.database, changes, guests, &store.tombstones))
    }

    /// What each of a class's players has stored.
    pub(crate) fn usage(&mut self, class: ClassId) -> Result<Vec<(PlayerId, Usage)>, StoreError> {
        self.run(|store| Ok(usage::of_class(store.database.connection(), class)?))
    }

    /// The bytes that each player has stored in one lesson.
    pub(crate) fn usage_in(
        &mut self,
        lesson: LessonId,
    ) -> Result<Vec<(PlayerId, u64)>, StoreError> {
        self.run(|store| {
            Ok(Vec::from_iter(usage::in_lessons(
                store.database.connection(),
                [lesson.0; 2],
            )?))
        })
    }

    /// The size of the data in bytes, and the most that it may come to.
    pub(crate) fn size_and_limit(&self) -> (u64, u64) {
        self.database.size_and_limit()
    }

    /// Deletes for good. It takes little time however many games there are, and leaves the store
    /// untidy.
    pub(crate) fn delete(&mut self, deletion: &Deletion) -> Result<Deleted, StoreError> {
        self.run(|store| {
            let (deleted, tombstones) = store.database.write(Growth::Unlimited, |db| {
                Ok((
                    deletion::delete(db, deletion, &store.tombstones)?,
                    Tombstones::in_file(db)?,
                ))
            })?;
            store.tombstones.extend(tombstones);
            store.has_games_to_erase = true;
            Ok(deleted)
        })
    }

    pub(crate) fn is_untidy(&self) -> bool {
        self.has_games_to_erase
            || figures::are_far_behind(self.database.connection()).unwrap_or(false)
    }

    /// Does one short piece of the work that saves and deletions leave behind. Returns the games
    /// that it has erased, which the class must forget too.
    pub(crate) fn tidy(&mut self) -> Result<Vec<FinishedGame>, StoreError> {
        self.run(|store| {
            let erased = store.database.write(Growth::Unlimited, |db| {
                // The class has counted every saved game before it hears of an erased one.
                if store.has_games_to_erase || figures::are_far_behind(db)? {
                    figures::catch_up(db, &store.tombstones)?;
                }
                deletion::erase_a_piece(db, &store.tombstones)
            })?;
            store.has_games_to_erase = erased.is_some();
            Ok(erased.unwrap_or_default())
        })
    }

    /// Moves what has been saved into the data file itself, and returns whether that file alone is
    /// now complete. It is not while another program is in the middle of reading it.
    pub(crate) fn checkpoint(&mut self) -> Result<bool, StoreError> {
        self.run(|store| store.database.checkpoint())
    }

    /// Fails if the file at the data's path is no longer this store's. Every write checks this too.
    pub(crate) fn check_file(&mut self) -> Result<(), StoreError> {
        self.run(|store| store.database.check_file())
    }

    /// A class's lessons, the latest first.
    pub(crate) fn lessons(&mut self, class: ClassId) -> Result<Vec<LessonHeading>, StoreError> {
        self.run(|store| Ok(read::lessons(store.database.connection(), class)?))
    }

    pub(crate) fn location(&self) -> &DataLocation {
        self.database.location()
    }

    /// What has happened to the file during this run that the teacher should know of.
    pub(crate) fn warning(&self) -> Option<&str> {
        self.database.warning()
    }

    /// Whether the file was too large to be checked as it was opened. [`check`] does that.
    pub(crate) fn is_unchecked(&self) -> bool {
        self.database.is_unchecked()
    }

    fn update_figures(&mut self) -> Result<(), Fault> {
        if figures::uncounted_games(self.database.connection())? == 0 {
            return Ok(());
        }
        self.database.write(Growth::Unlimited, |db| {
            figures::catch_up(db, &self.tombstones)
        })
    }

    fn save_with(
        &mut self,
        growth: Growth,
        changes: &Changes,
        guests: Tally,
    ) -> Result<Vec<FinishedGame>, StoreError> {
        self.run(|store| {
            store.database.write(growth, |db| {
                write::save(db, changes, guests, &store.tombstones)
            })
        })
    }

    fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        work(self).map_err(|fault| {
            let location = self.database.location();
            location.error(location.explain(fault))
        })
    }
}

/// Reads every page of the data, to find damage. A server may be running.
pub(crate) fn check(location: &DataLocation) -> Result<(), StoreError> {
    reader::read_as_stored(location, schema::check_pages).map_err(|fault| location.error(fault))
}
