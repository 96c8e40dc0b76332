//! Opens a file that may be text or a workbook.

use std::io::{BufRead, BufReader, Cursor, Read};

use super::workbook;
use crate::{
    FileError,
    file_error::quoted,
    input::{Decoded, Decoding},
};

/// Both `.xlsx` and `.ods` files are zip archives, which start with these bytes.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// What a user can say about any file of text or cells.
#[derive(Debug, Clone, Default)]
pub struct FileOptions {
    /// How the bytes of a text file become text.
    pub decoding: Decoding,
    /// A workbook's sheet, by name or by number. The default is the first that holds anything.
    pub sheet: Option<String>,
    /// Refuse a workbook with several sheets until one is chosen, since the first may be a cover.
    pub asks_for_sheet: bool,
}

impl FileOptions {
    /// Sets an option by its name.
    pub(crate) fn set(&mut self, option: &str, value: &str) -> Result<(), FileError> {
        match option {
            "encoding" => self.decoding.encoding = value.parse().map_err(FileError::new)?,
            "sheet" => self.sheet = Some(value.into()),
            _ => return Err(FileError::new(format!("there is no option {}", quoted(option)))),
        }
        Ok(())
    }
}

/// A file that is ready to be read as text.
pub struct Opened<'a> {
    /// For a workbook, this is one sheet with commas between its cells and a line for each row.
    pub text: Decoded<Box<dyn Read + Send + 'a>>,
    /// The name of that sheet.
    pub sheet: Option<String>,
    /// The sheets after it, unless the user chose this one.
    others: Vec<String>,
}

impl Opened<'_> {
    /// Adds the workbook's other sheets to `error`, as choices for the user to try. The sheet that
    /// was read may be only a cover or a page of notes.
    pub(crate) fn or_other_sheets(&self, error: FileError) -> FileError {
        workbook::offer_sheets(error, &self.others)
    }

    /// The opening words of the line that tells the user how the file was read.
    pub(crate) fn read_as(&self) -> String {
        let of_sheet = |name: &String| format!("read the sheet {} as", quoted(name));
        self.sheet.as_ref().map_or("read as".into(), of_sheet)
    }
}

/// Opens `file` as a workbook if it starts like one, and otherwise as text.
pub fn open<'a>(
    file: impl Read + Send + 'a,
    options: &FileOptions,
) -> Result<Opened<'a>, FileError> {
    let mut file = BufReader::with_capacity(64 << 10, file);
    if file.fill_buf()?.starts_with(ZIP_SIGNATURE) {
        let (csv, mut others) = workbook::sheet_as_csv(file, options)?;
        let text = Decoding::default().read(Box::new(Cursor::new(csv)) as _);
        Ok(Opened { text, sheet: Some(others.remove(0)), others })
    } else if options.sheet.is_some() {
        Err(FileError::new("it is not an .xlsx or .ods workbook, so it has no sheets"))
    } else {
        Ok(Opened { text: options.decoding.read(Box::new(file)), sheet: None, others: Vec::new() })
    }
}
