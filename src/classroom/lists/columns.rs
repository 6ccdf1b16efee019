//! Deciding what each column is, from its heading and from what is in it.

use itertools::Itertools;
use serde::Serialize;

use super::Doubt;
use super::header::Header;
use super::names::{class_number, is_east_asian, is_one_word};
use super::sheet::ListRow;
use super::vocabulary::Heading;

/// Where a list has what is wanted of it. Columns count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Columns {
    /// This has the whole name, which may be written "Family, Given".
    pub(crate) name: Option<usize>,
    pub(crate) given: Option<usize>,
    /// This goes between the given and the family name, as "van der" or a first surname does.
    pub(crate) middle: Option<usize>,
    pub(crate) family: Option<usize>,
    /// A second name for the same pupil, such as a Chinese one beside the English.
    pub(crate) other_name: Option<usize>,
    pub(crate) student_id: Option<usize>,
    pub(crate) number: Option<usize>,
}

impl Columns {
    pub(super) fn has_names(self) -> bool {
        self.name.or(self.given).or(self.family).is_some()
    }

    pub(super) fn of_names(self) -> impl Iterator<Item = usize> {
        [
            self.name,
            self.given,
            self.middle,
            self.family,
            self.other_name,
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn uses(self, column: usize) -> bool {
        self.of_names()
            .chain(self.student_id)
            .chain(self.number)
            .contains(&column)
    }

    /// Reads a table's header. What is `picked` by hand is left as it is.
    pub(super) fn of_table(
        header: &Header<'_>,
        body: &[ListRow],
        picked: Self,
    ) -> Result<Self, Doubt> {
        let table = Table::new(header, body, picked);
        let names = table.names()?;
        Ok(Self {
            middle: picked.middle.or(names.middle),
            other_name: picked.other_name.or(names.other_name),
            student_id: picked
                .student_id
                .map_or_else(|| table.student_id(), |it| Ok(Some(it)))?,
            number: picked.number.or_else(|| table.class_number()),
            ..names
        })
    }

    /// Asks about a column with an unknown heading that looks as if it should be used.
    pub(super) fn check_unused(self, header: &Header<'_>, body: &[ListRow]) -> Result<(), Doubt> {
        let table = Table::new(header, body, self);
        let names = self.name.map(|name| Column::new(name, header, body));
        let is_short = names.is_some_and(|names| names.mostly(is_one_word));
        let (first, last) = self.of_names().minmax().into_option().unwrap_or_default();
        for column in table
            .columns
            .iter()
            .filter(|column| column.heading.is_none())
        {
            let is_beside = (first.saturating_sub(1)..=last + 1).contains(&column.number);
            let is_between = (first..last).contains(&column.number);
            let could_extend_names = is_short
                || (self.name.is_none() && is_beside)
                || (self.other_name.is_none() && is_beside && column.mostly(is_east_asian));
            if column.has_only_words() && (is_between || (could_extend_names && column.varies())) {
                return Err(Doubt::MayBeName(column.number));
            } else if self.student_id.is_none() && column.looks_like_ids(body.len()) {
                return Err(Doubt::MayBeId(column.number));
            }
        }
        Ok(())
    }
}

/// The columns that have something in them and have no use yet.
struct Table<'a> {
    columns: Vec<Column<'a>>,
    body: &'a [ListRow],
}

impl<'a> Table<'a> {
    fn new(header: &Header<'_>, body: &'a [ListRow], used: Columns) -> Self {
        let unused = (1..=header.row.cells.len()).filter(|&number| !used.uses(number));
        let columns = unused.map(|number| Column::new(number, header, body));
        Self {
            columns: columns.filter(|column| !column.cells.is_empty()).collect(),
            body,
        }
    }

    fn headed(&self, heading: Heading) -> impl Iterator<Item = &Column<'a>> {
        self.columns
            .iter()
            .filter(move |column| column.heading == Some(heading))
    }

    fn names(&self) -> Result<Columns, Doubt> {
        let is_latin = |column: &&Column<'_>| !column.mostly(is_east_asian);
        let has_latin = [Heading::Name, Heading::Given, Heading::Family]
            .into_iter()
            .any(|heading| self.headed(heading).any(|it| is_latin(&it)));
        // Beside a name in the Latin alphabet, one in Chinese is the pupil's other name.
        let is_main = |column: &&Column<'_>| is_latin(column) == has_latin;
        let main = |heading, what| only(self.headed(heading).filter(is_main), what);
        let (given, family) = (
            main(Heading::Given, "given name")?,
            main(Heading::Family, "family name")?,
        );
        let name = if given.and(family).is_some() {
            None
        } else {
            main(Heading::Name, "name")?
        };
        let others = self.headed(Heading::Name).filter(|it| !is_main(it));
        let other_name = only(others.chain(self.headed(Heading::OtherName)), "other name")?;

        let is_in_name = |part| {
            self.body
                .iter()
                .all(|row| row.cell(name).contains(row.cell(part)))
        };
        let whole = |name| Columns {
            name,
            other_name,
            ..Columns::default()
        };
        let prefix = only(self.headed(Heading::Prefix), "family name")?;
        let second = only(self.headed(Heading::SecondFamily), "family name")?;
        Ok(match (name, given, family) {
            (None, None, None) => return Err(Doubt::NoPupils),
            (None, part, None) | (None, None, part) => whole(part),
            (Some(_), ..) if is_in_name(given.or(family)) => whole(name),
            _ => Columns {
                given: given.or(name),
                middle: second.and(family.or(name)).or(prefix),
                family: second.or(family).or(name),
                ..whole(None)
            },
        })
    }

    fn student_id(&self) -> Result<Option<usize>, Doubt> {
        let lesser = self.headed(Heading::Id).chain(self.headed(Heading::Number));
        match only(self.headed(Heading::StudentId), "student id")? {
            None => only(
                lesser.filter(|column| !column.has_class_numbers()),
                "student id",
            ),
            found => Ok(found),
        }
    }

    fn class_number(&self) -> Option<usize> {
        let others = self
            .columns
            .iter()
            .filter(|column| column.has_class_numbers());
        self.headed(Heading::ClassNumber)
            .chain(others)
            .next()
            .map(|column| column.number)
    }
}

fn only<'a>(
    columns: impl Iterator<Item = &'a Column<'a>>,
    what: &'static str,
) -> Result<Option<usize>, Doubt> {
    columns
        .map(|column| column.number)
        .at_most_one()
        .or(Err(Doubt::SeveralColumns(what)))
}

struct Column<'a> {
    number: usize,
    heading: Option<Heading>,
    /// Those that are not empty.
    cells: Vec<&'a str>,
}

impl<'a> Column<'a> {
    fn new(number: usize, header: &Header<'_>, body: &'a [ListRow]) -> Self {
        let cells = body.iter().map(|row| row.cell(number));
        Self {
            number,
            heading: header.heading(number),
            cells: cells.filter(|cell| !cell.is_empty()).collect(),
        }
    }

    /// A footer may have anything in a column, so no test asks for every cell.
    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.cells.iter().filter(|cell| test(cell)).count() > self.cells.len()
    }

    /// A class number changes with the list, so it must never be taken for an id.
    fn has_class_numbers(&self) -> bool {
        let numbers = self
            .cells
            .iter()
            .filter(|cell| cell.starts_with(char::is_numeric));
        let numbers: Option<Vec<u16>> = numbers.map(|cell| class_number(cell)).collect();
        let numbers = numbers.unwrap_or_default();
        let counts_rows = numbers
            .iter()
            .zip(1..)
            .all(|(&number, place)| number == place);
        !numbers.is_empty()
            && match self.heading {
                Some(Heading::Number) => true,
                Some(Heading::Id) => counts_rows,
                None => self.number == 1 && counts_rows,
                _ => false,
            }
    }

    fn has_only_words(&self) -> bool {
        let is_in_a_name = |c: char| !c.is_numeric() && !matches!(c, '@' | '/' | ':');
        self.mostly(|cell| cell.chars().all(is_in_a_name) && cell.contains(char::is_alphabetic))
    }

    /// Names mostly differ from each other, and a sex, a house or a grade does not.
    fn varies(&self) -> bool {
        let is_letter = |cell: &str| cell.len() < 2 || cell.ends_with(['+', '-', '*']);
        2 * self.cells.iter().unique().count() > self.cells.len() && !self.mostly(is_letter)
    }

    /// Marks are shorter than ids or have a decimal point, and dates have separators.
    fn looks_like_ids(&self, rows: usize) -> bool {
        let is_code = |cell: &str| {
            let digits = cell.chars().filter(char::is_ascii_digit).count();
            let separators = cell
                .chars()
                .filter(|c| !c.is_alphanumeric())
                .collect::<String>();
            digits >= 3 && matches!(&*separators, "" | "-")
        };
        2 * self.cells.len() > rows && self.mostly(is_code) && self.cells.iter().all_unique()
    }
}
