//! Writing lines of CSV that a spreadsheet reads as they were meant.

/// Without this in front, Excel reads a file in the system's legacy encoding.
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// Keeps a spreadsheet from running text as a formula, and a terminal from obeying it. Numbers stay as they are.
pub(crate) fn as_text(cell: &str) -> String {
    let cell = crate::text::visible(cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.trim().parse::<f64>().is_err();
    if is_formula { format!("'{cell}") } else { cell }
}

pub(crate) fn line(cells: &[String]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing one record to memory can't fail.
    let _ = writer.write_record(cells);
    writer.into_inner().unwrap_or_default()
}

/// A file's first line. Many programs take a byte-order mark for part of a name, so plain ASCII gets none.
pub(super) fn heading(names: &[String]) -> Vec<u8> {
    marked_unless_ascii(line(names))
}

pub(crate) fn marked_unless_ascii(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.is_ascii() { bytes } else { [BYTE_ORDER_MARK.to_string().into_bytes(), bytes].concat() }
}
