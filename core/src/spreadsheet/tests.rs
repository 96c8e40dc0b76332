use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

/// The delimiter and the line of the headings, where `text` is a heading that is expected.
fn found(file: &str) -> (char, usize) {
    let clue = |row: &Row| row.cells().any(|cell| cell == "text").then_some(Clue::Headings);
    let layout = sniff(file, clue);
    (layout.delimiter.into(), layout.headings.unwrap().line)
}

#[test]
fn the_delimiter_gives_rows_of_one_width() {
    assert_eq!(found("a;b\nc;d, e, f\ng;h, i"), (';', 1));
    assert_eq!(found("a,b (c; d)\n1,2\n3,4"), (',', 1));
    assert_eq!(found("a|0,5\nb|0,25"), ('|', 1));
    assert_eq!(found("sep=:\na:b,c\nd:e,f"), (':', 2));
    assert_eq!(found("one\ntwo"), (',', 1));
}

#[test]
fn an_expected_heading_outweighs_the_rows() {
    assert_eq!(found("id,text\n1,a;b,c\n2,d;e,f,g"), (',', 1));
    assert_eq!(found("text\na;b\nc;d"), (',', 1));
    assert_eq!(found("text\r\n\r\nid\ttext\r\n1\ta"), ('\t', 3));
}

#[test]
fn a_title_is_passed_over_and_a_row_of_data_is_no_heading() {
    assert_eq!(found("Pets, mostly\nBy:,Ann,\n\nname,a,b\nowl,x,y\ndog,y,x"), (',', 4));
    assert_eq!(found("id,kind\n1,text"), (',', 1));
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook whose first sheet is empty, and whose sheets Pets and Other have these rows.
fn xlsx(rows: &str) -> Vec<u8> {
    let relation = |id, kind, target| {
        format!(r#"<Relationship Id="{id}" Type="o/relationships/{kind}" Target="{target}"/>"#)
    };
    let sheet = |rows| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let book = relation("b", "officeDocument", "xl/workbook.xml");
    let sheets = relation("e", "worksheet", "worksheets/e.xml")
        + &relation("p", "worksheet", "worksheets/p.xml");
    let tabs = r#"<sheet name="Sheet1" r:id="e"/><sheet name="Pets" r:id="p"/><sheet name="Other" r:id="p"/>"#;
    zipped(&[
        ("_rels/.rels", &format!("<Relationships>{book}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{sheets}</Relationships>")),
        ("xl/workbook.xml", &format!("<workbook><sheets>{tabs}</sheets></workbook>")),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>"#,
        ),
        ("xl/worksheets/e.xml", &sheet("")),
        ("xl/worksheets/p.xml", &sheet(rows)),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &format!(r#"<table:table table:name="Pets">{rows}</table:table>"#)),
    ])
}

/// The sheet's name and its CSV, or the refusal.
fn opened(file: &[u8], options: &FileOptions) -> String {
    match open(file, options) {
        Ok(it) => format!("{}\n{}", it.sheet.unwrap(), it.text.into_string(1 << 20).unwrap()),
        Err(refusal) => refusal.with_flags(),
    }
}

#[test]
fn the_first_sheet_with_cells_becomes_csv_with_a_line_for_each_row() {
    let book = xlsx(
        r#"<row><c r="A1" t="inlineStr"><is><t>=Pets,&#10;tame</t></is></c></row>
        <row><c r="A3" t="b"><v>1</v></c><c r="B3"><f>2-1</f><v>1.0</v></c>
        <c r="C3" s="1"><v>45352</v></c><c r="E3"><f>A3</f></c></row>"#,
    );
    let wanted = "Pets\n\"'=Pets, tame\",,,,\n\ntrue,1,2024-03-01,,#UNCALCULATED\n";
    assert_eq!(opened(&book, &FileOptions::default()), wanted);
}

#[test]
fn a_sheet_is_chosen_by_name_or_number() {
    let book = xlsx(r#"<row><c r="A1"><v>7</v></c></row>"#);
    let sheet = |name: &str| FileOptions { sheet: Some(name.into()), ..FileOptions::default() };
    assert_eq!([opened(&book, &sheet("other")), opened(&book, &sheet("3"))], ["Other\n7\n"; 2]);
    assert!(opened(&book, &sheet("Cats")).ends_with("--sheet Pets or --sheet Other"));
    assert!(opened(b"a,b", &sheet("Cats")).ends_with("so it has no sheets"));
    let asking = FileOptions { asks_for_sheet: true, ..FileOptions::default() };
    assert!(opened(&book, &asking).starts_with("it has several sheets"));
}

#[test]
fn a_small_workbook_cannot_stand_for_a_vast_one() {
    let repeated = |rows: u32, columns: u32| {
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value="1"
            table:number-columns-repeated="{columns}"/></table:table-row>"#
        );
        let rest = r#"<table:table-row table:number-rows-repeated="1048000"><table:table-cell
            table:number-columns-repeated="16384"/></table:table-row>"#;
        opened(&ods(&(row + rest)), &FileOptions::default())
    };
    assert_eq!(repeated(2, 3), "Pets\n1,1,1\n1,1,1\n");
    assert!(repeated(6000, 16_000).ends_with("limit of 128 MB"));
    let far = (1..3000).map(|row| format!(r#"<row><c r="XFD{row}"><v>1</v></c></row>"#));
    assert!(opened(&xlsx(&String::from_iter(far)), &FileOptions::default()).ends_with("cells"));
}

#[test]
fn a_language_is_not_learned_from_what_may_be_a_cover_sheet() {
    use crate::lang::{Learner, ListOptions};
    let book = xlsx(r#"<row><c r="A1" t="inlineStr"><is><t>hundo</t></is></c></row>"#);
    let mut options = ListOptions::default();
    let refusal = Learner::new().read(&book[..], &options).unwrap_err();
    assert!(refusal.with_flags().ends_with("--sheet Pets or --sheet Other"));
    options.set("sheet", "Other").unwrap();
    let reading = Learner::new().read(&book[..], &options).unwrap();
    assert!(reading.starts_with("read the sheet \"Other\""), "{reading}");
}

#[test]
fn another_archive_is_no_text() {
    let refusal = opened(&zipped(&[("word/document.xml", "<w/>")]), &FileOptions::default());
    assert!(refusal.starts_with("it is not a text file"));
}
