//! Finding the header of a list, and the columns that it names.

use itertools::Itertools;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::{Doubt, ListRow};

/// A header comes after at most this many rows of titles.
const MOST_ROWS_ABOVE: usize = 20;

/// Headings are compared in lower case, with no accents, spaces or punctuation.
#[rustfmt::skip]
const HEADINGS: [(Heading, &[&str]); 5] = [
    (Heading::Name, &[
        "name", "names", "fullname", "displayname", "student", "students", "studentname", "studentsname",
        "studentfullname", "pupil", "pupils", "pupilname", "pupilsname", "learner", "learnername", "child",
        "childsname", "nom", "nomcomplet", "eleve", "nombre", "nombrecompleto", "alumno", "estudiante", "nome",
        "aluno", "naam", "leerling", "schuler", "schulerin", "schulername",
    ]),
    (Heading::Given, &[
        "first", "firstname", "firstnames", "given", "givenname", "givennames", "forename", "forenames",
        "legalforename", "legalfirstname", "studentfirstname", "pupilfirstname", "prenom", "vorname", "voornaam",
    ]),
    (Heading::Family, &[
        "last", "lastname", "family", "familyname", "surname", "legalsurname", "legallastname",
        "studentlastname", "pupillastname", "nomdefamille", "nachname", "familienname", "apellido",
        "apellidos", "cognome", "sobrenome", "achternaam",
    ]),
    (Heading::StudentId, &[
        "studentid", "studentnumber", "studentno", "pupilid", "pupilnumber", "learnerid", "sisuserid", "sisid",
        "idnumber", "admissionnumber", "admissionno", "adno", "upn", "matricule", "matricula",
        "matrikelnummer", "schulerid", "schulernummer", "leerlingnummer",
    ]),
    (Heading::Number, &["id", "userid", "no", "nr", "number", "nummer", "numero"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Heading {
    /// Beside one part of a name, this is often the other part, as in "Name; Vorname".
    Name,
    Given,
    Family,
    StudentId,
    /// This may be a student id, or may only count the rows.
    Number,
}

/// Where a list has what is wanted of it. Columns count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Columns {
    /// This has the whole name, which may be written "Family, Given".
    pub(crate) name: Option<usize>,
    pub(crate) given: Option<usize>,
    pub(crate) family: Option<usize>,
    pub(crate) student_id: Option<usize>,
}

impl Columns {
    pub(super) fn has_names(self) -> bool {
        self.name.or(self.given).or(self.family).is_some()
    }
}

pub(super) struct Header<'a> {
    pub(super) row: &'a ListRow,
    /// These are the rows after it.
    pub(super) body: &'a [ListRow],
    headings: Vec<Option<Heading>>,
}

/// Of the first rows that head a column of names, the one with the most known headings. So a title
/// such as "Students" does not pass for the header below it.
pub(super) fn find(rows: &[ListRow]) -> Option<Header<'_>> {
    let candidates = rows
        .iter()
        .enumerate()
        .take(MOST_ROWS_ABOVE + 1)
        .map(|(index, row)| Header {
            row,
            body: &rows[index + 1..],
            headings: row.cells.iter().map(|cell| heading(cell)).collect(),
        });
    let heads_names = |header: &Header<'_>| {
        header
            .headings
            .iter()
            .flatten()
            .any(|it| matches!(it, Heading::Name | Heading::Given | Heading::Family))
    };
    candidates
        .filter(heads_names)
        .rev()
        .max_by_key(|header| (header.known_headings(), header.headings.len()))
}

impl Header<'_> {
    pub(super) fn known_headings(&self) -> usize {
        self.headings.iter().flatten().count()
    }

    pub(super) fn columns(&self) -> Result<Columns, Doubt> {
        let given = self.column(Heading::Given, "given name")?;
        let family = self.column(Heading::Family, "family name")?;
        let student_id = match self.column(Heading::StudentId, "student id")? {
            None => self.ids_among_numbers()?,
            found => found,
        };
        let whole = |name| Columns {
            name,
            student_id,
            ..Columns::default()
        };
        let parts = |given, family| Columns {
            name: None,
            given,
            family,
            student_id,
        };
        if given.is_some() && family.is_some() {
            return Ok(parts(given, family));
        }
        Ok(
            match (self.column(Heading::Name, "name")?, given.or(family)) {
                (name, None) => whole(name),
                // Any other column could be the rest of the name, under a heading that is not known.
                (None, _) if self.known_headings() < self.headings.len() => {
                    return Err(Doubt::HalfAName);
                }
                (None, part) => whole(part),
                (name, part)
                    if self
                        .body
                        .iter()
                        .all(|row| row.cell(name).contains(row.cell(part))) =>
                {
                    whole(name)
                }
                (name, _) => parts(given.or(name), family.or(name)),
            },
        )
    }

    /// Numbers that only count the rows change with the list's order, so they would match the wrong
    /// pupils at the next import.
    fn ids_among_numbers(&self) -> Result<Option<usize>, Doubt> {
        let counts_rows = |&column: &usize| {
            let numbers = self
                .body
                .iter()
                .map(|row| row.cell(Some(column)).trim_end_matches('.'));
            let numbers = numbers
                .filter(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
                .collect_vec();
            !numbers.is_empty()
                && numbers
                    .iter()
                    .zip(1_u32..)
                    .all(|(cell, place)| *cell == place.to_string())
        };
        let candidates = self
            .all(Heading::Number)
            .filter(|column| !counts_rows(column));
        candidates
            .at_most_one()
            .or(Err(Doubt::SeveralColumns("student id")))
    }

    fn column(&self, wanted: Heading, what: &'static str) -> Result<Option<usize>, Doubt> {
        self.all(wanted)
            .at_most_one()
            .or(Err(Doubt::SeveralColumns(what)))
    }

    fn all(&self, wanted: Heading) -> impl Iterator<Item = usize> {
        self.headings
            .iter()
            .positions(move |&it| it == Some(wanted))
            .map(|index| index + 1)
    }
}

fn heading(cell: &str) -> Option<Heading> {
    // A note in brackets is no part of the heading, as in "Name (last, first)".
    let (before, rest) = cell.split_once('(').unwrap_or((cell, ""));
    let text = format!(
        "{before}{}",
        rest.split_once(')').map_or(rest, |(_, after)| after)
    );
    // Such a cell is several headings that were not split apart.
    if text.contains([',', ';', '|']) {
        return None;
    }
    let plain = text
        .nfkd()
        .filter(|c| c.is_alphanumeric())
        .collect::<String>()
        .to_lowercase();
    HEADINGS
        .iter()
        .find(|(_, words)| words.contains(&plain.as_str()))
        .map(|&(heading, _)| heading)
}
