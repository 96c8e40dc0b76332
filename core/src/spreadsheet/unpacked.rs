//! Refuses a workbook that would take too much memory to unpack, before calamine opens it.
//!
//! A zip archive of a few kilobytes can hold gigabytes of XML. An `.ods` file can also say "this
//! cell, 16,000 times, in each of a million rows", and calamine would make every copy.

use std::{
    fmt::Display,
    io::{Cursor, Read},
};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::FileError;

/// The limit of all the parts of a workbook together.
const MAX_UNPACKED_BYTES: usize = 128 << 20;
/// Each style takes some hundred bytes of memory, however briefly the file writes it.
const MAX_STYLES_BYTES: usize = 4 << 20;
/// What calamine needs for each cell of an `.ods` sheet, even an empty one between others.
const BYTES_PER_CELL: usize = 32;

pub(super) fn damaged(cause: impl Display) -> FileError {
    let cause = format!("{:.100}", cause.to_string());
    FileError::new(format!("it is not a text file, and cannot be read as a workbook: {cause}"))
}

/// Unpacks each part, since the sizes that an archive states may be false.
pub(super) fn check(file: &[u8]) -> Result<(), FileError> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let mut room = MAX_UNPACKED_BYTES;
    let mut part = Vec::new();
    for index in 0..archive.len() {
        let packed = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(packed.name_raw()).to_lowercase();
        let limit = if name.ends_with("styles.xml") { room.min(MAX_STYLES_BYTES) } else { room };
        part.clear();
        let mut size = packed.take(limit as u64 + 1).read_to_end(&mut part).map_err(damaged)?;
        if name.ends_with("content.xml") && size <= limit {
            size = size.max(size_with_repeats(&part)?);
        }
        if size > limit {
            let limit = MAX_UNPACKED_BYTES >> 20;
            return Err(FileError::new(format!("unpacked, it passes the limit of {limit} MB")));
        }
        room -= size;
    }
    Ok(())
}

/// The bytes that the sheets of an `.ods` file take once their repeated cells are written out.
fn size_with_repeats(xml: &[u8]) -> Result<usize, FileError> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut size = 0_usize;
    // The rows and the columns so far, and the extent of the cells that hold anything.
    let [mut rows, mut columns, mut height, mut width] = [0_usize; 4];
    // How often the open row and the open cell are repeated.
    let mut row_copies = None;
    let mut cell_copies = 0_usize;
    while size <= MAX_UNPACKED_BYTES {
        let start = reader.buffer_position();
        let mut spaces = 0;
        match reader.read_event().map_err(damaged)? {
            Event::Eof => break,
            Event::End(tag) if tag.name().as_ref() == "table:table-row" => row_copies = None,
            Event::End(tag) if tag.name().as_ref().ends_with("table-cell") => cell_copies = 0,
            Event::Start(tag) => match (tag.name().as_ref(), row_copies) {
                ("table:table" | "table:table-row", Some(_)) => {
                    return Err(damaged("it has a table inside a cell"));
                }
                ("table:table", None) => [rows, height, width] = [0; 3],
                ("table:table-row", None) => {
                    row_copies = Some(number(&tag, "table:number-rows-repeated"));
                    rows += row_copies.unwrap_or(1);
                    columns = 0;
                }
                ("table:table-cell" | "table:covered-table-cell", Some(row_copies)) => {
                    let across = number(&tag, "table:number-columns-repeated");
                    columns += across;
                    if tag.contains("value") || tag.contains("table:formula") {
                        cell_copies = across * row_copies;
                        let area_before = height * width;
                        height = rows;
                        width = width.max(columns);
                        let added = height.saturating_mul(width) - area_before;
                        size = size.saturating_add(added.saturating_mul(BYTES_PER_CELL));
                    }
                }
                ("text:s", _) => spaces = number(&tag, "text:c"),
                _ => {}
            },
            _ => {}
        }
        let bytes = (reader.buffer_position() - start) as usize + spaces;
        size = size.saturating_add(bytes.saturating_mul(cell_copies));
    }
    Ok(size)
}

/// A count in an attribute. It is 1 if there is none, and at most the number of rows in a sheet.
fn number(tag: &BytesStart, attribute: &str) -> usize {
    let found = tag.try_get_attribute(attribute).ok().flatten();
    found.map_or(1, |it| it.value.parse().unwrap_or(usize::MAX).clamp(1, 1 << 20))
}
