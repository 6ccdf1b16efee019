//! From the rows of a sheet to its pupils, with an account of every other row and column.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::header::{self, Header};
use super::rows::{self, Reason, Verdict, has_letters};
use super::sheet::ListRow;
use super::{Columns, Doubt, Layout, Picks, Pupils, SkippedRow};
use crate::classroom::class::{ListEntry, ListedPupil};

/// Notes in `layout` what it has used and what it has passed over.
pub(super) fn find(rows: &[ListRow], picks: &Picks, layout: &mut Layout) -> Pupils {
    let header = header::find(rows);
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let is_picked = picks.columns.has_names();
    let heading = |column| {
        header
            .as_ref()
            .map_or("", |it| it.row.cell(column))
            .to_owned()
    };
    layout.headings = (1..=width).map(heading).collect();
    let after_header = header.as_ref().map(|header| header.row.number + 1);
    layout.first_row = picks
        .first_row
        .or(after_header)
        .or((width == 1).then_some(1));

    let (above, below) =
        rows.split_at(rows.partition_point(|row| Some(row.number) < layout.first_row));
    let tables = Table::split(header.as_ref().map(|it| it.row), above, below);
    let first = &tables[0];
    layout.columns = match &header {
        _ if is_picked => picks.columns,
        Some(header) => Columns::of_table(header, first.body, picks.columns)?,
        None if width == 1 => Columns {
            name: Some(1),
            ..Columns::default()
        },
        None => return Err(Doubt::WhichColumns),
    };
    let columns = layout.columns;
    let is_filled = |&column: &usize| first.body.iter().any(|row| !row.cell(column).is_empty());
    layout.unused = (1..=width)
        .filter(|&it| !columns.uses(it))
        .filter(is_filled)
        .collect();
    if let Some(header) = header.as_ref().filter(|_| !is_picked) {
        columns.check_unused(header, first.body)?;
    }
    layout.first_row.ok_or(Doubt::WhichRow)?;

    let mut reading = Reading::new(picks, layout);
    let titles = above.iter().filter(|row| Some(*row) != first.header);
    titles.for_each(|row| reading.skip(row, Reason::Heading));
    for (index, table) in tables.iter().enumerate() {
        let own_header = table.header.and_then(Header::of);
        let is_alike = table.header.map(|it| &it.cells) == first.header.map(|it| &it.cells);
        let columns = match &own_header {
            Some(own) if !is_alike => {
                Columns::of_table(own, table.body, Columns::default()).unwrap_or(columns)
            }
            _ => columns,
        };
        let headings = table
            .title
            .into_iter()
            .chain(table.header.filter(|_| index > 0));
        headings.for_each(|row| reading.skip(row, Reason::Heading));
        // The same header with no new title is only a new page.
        let is_another_table = !is_alike
            || table
                .title
                .is_some_and(|title| above.iter().all(|row| row.cells != title.cells));
        let most_cells = table
            .header
            .filter(|_| !is_picked)
            .map_or(usize::MAX, |it| it.cells.len());
        for (row, (entry, verdict)) in
            table
                .body
                .iter()
                .zip(rows::judge(table.body, own_header.as_ref(), columns))
        {
            let verdict = reading.overrule(row, &entry, verdict, is_another_table);
            if verdict == Verdict::Pupil
                && (row.cells.len() > most_cells || entry.name.contains('¶'))
            {
                return Err(Doubt::Misshapen(row.number));
            }
            reading.take(row, entry, verdict)?;
        }
    }
    reading.finish()
}

/// A sheet may have several tables, one below the other.
struct Table<'a> {
    title: Option<&'a ListRow>,
    header: Option<&'a ListRow>,
    body: &'a [ListRow],
}

impl<'a> Table<'a> {
    /// There is always a first table, which has the `header`.
    fn split(header: Option<&'a ListRow>, above: &[ListRow], mut rest: &'a [ListRow]) -> Vec<Self> {
        let is_header = |row: &ListRow| {
            header.is_some_and(|first| first.cells == row.cells)
                || Header::of(row).is_some_and(|it| {
                    it.is_unmistakable()
                        && 2 * it.known_headings() >= row.filled_cells().count().min(6)
                })
        };
        let is_title = |row: &&ListRow| {
            let is_wide = header.is_some_and(|it| it.cells.len() > 1);
            (is_wide && row.filled_cells().count() == 1)
                || above.iter().any(|it| it.cells == row.cells)
        };
        let mut tables = Vec::new();
        let (mut title, mut header) = (None, header);
        while let Some(end) = rest.iter().position(is_header) {
            let next_title = rest[..end].last().filter(is_title);
            let body = &rest[..end - usize::from(next_title.is_some())];
            tables.push(Self {
                title,
                header,
                body,
            });
            (title, header, rest) = (next_title, Some(&rest[end]), &rest[end + 1..]);
        }
        tables.push(Self {
            title,
            header,
            body: rest,
        });
        tables
    }
}

/// The pupils so far, and what tells whether another row repeats one of them.
struct Reading<'a> {
    picks: &'a Picks,
    layout: &'a mut Layout,
    pupils: Vec<ListedPupil>,
    names: HashSet<Arc<str>>,
    by_id: HashMap<Arc<str>, (usize, Arc<str>)>,
    identities: HashSet<String>,
}

impl<'a> Reading<'a> {
    fn new(picks: &'a Picks, layout: &'a mut Layout) -> Self {
        Self {
            picks,
            layout,
            pupils: Vec::new(),
            names: HashSet::new(),
            by_id: HashMap::new(),
            identities: HashSet::new(),
        }
    }

    /// Applies the teacher's word, and what earlier rows show, to a row's own verdict.
    fn overrule(
        &mut self,
        row: &ListRow,
        entry: &ListEntry,
        verdict: Verdict,
        is_another_table: bool,
    ) -> Verdict {
        let is_kept = self.picks.keep.contains(&row.number)
            || (verdict == Verdict::Doubtful && self.picks.first_row == Some(row.number));
        let is_repeated = match &entry.student_id {
            Some(id) => self
                .by_id
                .get(id)
                .is_some_and(|(_, name)| *name == entry.name),
            None if is_another_table => self.names.contains(&entry.name),
            None => {
                rows::identity(row, entry).is_some_and(|identity| !self.identities.insert(identity))
            }
        };
        match verdict {
            _ if self.picks.leave_out.contains(&row.number) => Verdict::LeftOut(Reason::Picked),
            _ if is_kept && !has_letters(&entry.name) => Verdict::LeftOut(Reason::NoName),
            _ if is_kept => Verdict::Pupil,
            Verdict::Pupil | Verdict::Doubtful if is_repeated => Verdict::LeftOut(Reason::Repeated),
            Verdict::Pupil if is_another_table => Verdict::Doubtful,
            own => own,
        }
    }

    fn take(&mut self, row: &ListRow, entry: ListEntry, verdict: Verdict) -> Result<(), Doubt> {
        match verdict {
            Verdict::LeftOut(why) => self.skip(row, why),
            Verdict::Doubtful => self.layout.doubtful.push(row.clone()),
            Verdict::Pupil => {
                if let Some(id) = &entry.student_id {
                    let earlier = self
                        .by_id
                        .insert(Arc::clone(id), (row.number, Arc::clone(&entry.name)));
                    if id.contains("E+") {
                        return Err(Doubt::RoundedId(row.number));
                    } else if let Some((earlier, _)) = earlier {
                        return Err(Doubt::SameId(earlier, row.number));
                    }
                }
                self.names.insert(Arc::clone(&entry.name));
                self.pupils.push(ListedPupil {
                    row: row.number,
                    entry,
                });
            }
        }
        Ok(())
    }

    fn skip(&mut self, row: &ListRow, why: Reason) {
        self.layout.skipped.push(SkippedRow {
            row: row.clone(),
            why,
        });
    }

    fn finish(self) -> Pupils {
        let doubtful = self
            .layout
            .doubtful
            .iter()
            .map(|row| row.number)
            .collect_vec();
        if !doubtful.is_empty() {
            Err(Doubt::WhichRows(doubtful))
        } else if self.pupils.is_empty() {
            Err(Doubt::NoPupils)
        } else {
            Ok(self.pupils)
        }
    }
}
