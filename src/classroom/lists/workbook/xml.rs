//! The XML files in a zipped workbook.

use std::io;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Archive, ListError};

pub(super) fn part(archive: &mut Archive<'_>, path: &str) -> Result<String, ListError> {
    let file = archive.by_name(path).or(Err(ListError::NotAWorkbook))?;
    io::read_to_string(file).or(Err(ListError::NotAWorkbook))
}

/// The opening tags of the elements that have this name, in any namespace.
pub(super) fn elements<'a>(xml: &'a str, name: &'a str) -> impl Iterator<Item = BytesStart<'a>> {
    let mut reader = Reader::from_str(xml);
    let events = std::iter::from_fn(move || {
        reader
            .read_event()
            .ok()
            .filter(|event| *event != Event::Eof)
    });
    events.filter_map(move |event| match event {
        Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == name => Some(tag),
        _ => None,
    })
}

pub(super) fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    // The check for a repeated attribute takes quadratic time.
    let found = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .find(|it| it.key.local_name().as_ref() == name)?;
    Some(
        found
            .normalized_value(XmlVersion::Implicit1_0)
            .ok()?
            .into_owned(),
    )
}
