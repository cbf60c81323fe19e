//! A hoarding's drawing as a file has it: one string a row, with `#` for ink and `.` for none.

use super::checks::Checked;
use crate::grid::Grid;
use crate::house::Hoarding;

pub fn rows(drawing: &Grid) -> Vec<String> {
    let row = |cells: &[u8]| cells.iter().map(|&cell| if cell == 1 { '#' } else { '.' }).collect();
    drawing.cells().chunks(drawing.width()).map(row).collect()
}

pub fn drawing(rows: &[String]) -> Checked<Grid> {
    let (width, sides) = (rows.first().map_or(0, String::len), 1..=Hoarding::CELLS);
    if !sides.contains(&width) || !sides.contains(&rows.len()) {
        return Err(format!("it must have 1 to {} rows and columns", Hoarding::CELLS));
    }
    if rows.iter().any(|row| row.len() != width || row.contains(|cell| !"#.".contains(cell))) {
        return Err("its rows must be equally long, and have only # and . in them".into());
    }
    Ok(Grid::from_fn(width, rows.len(), |x, y| rows[y].as_bytes()[x] == b'#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_come_back_as_they_were_and_bad_ones_are_refused() {
        let read = |rows: &[&str]| drawing(&rows.iter().map(|&row| row.into()).collect::<Vec<_>>());
        assert_eq!(rows(&read(&["#..", ".#."]).unwrap()), ["#..", ".#."]);
        let too_wide = "#".repeat(Hoarding::CELLS + 1);
        for bad in [&[][..], &[""], &[&too_wide], &["#"; 97], &["##", "#"], &["é"]] {
            assert!(read(bad).is_err(), "{bad:?}");
        }
    }
}
