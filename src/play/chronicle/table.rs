//! A chronicle as CSV.

use std::io::{self, Write};

use super::{Chronicle, Measure};
use crate::{formats::csv_header, play::series::Stretch, world::Label};

/// Some stretches of a chronicle, with every measure under the species' names.
#[derive(Clone)]
pub struct Table {
    rows: Vec<Stretch>,
    columns: Vec<(String, usize)>,
}

impl Table {
    pub fn new(chronicle: &Chronicle, rows: Vec<Stretch>, species: &[(Label, String)]) -> Self {
        let column = |measure: Measure, (label, name): &(Label, String)| {
            let heading = match measure {
                Measure::Population => name.clone(),
                _ => format!("{name} {}", measure.name().to_lowercase()),
            };
            (heading, chronicle.column(label, measure))
        };
        let columns = Measure::ALL.into_iter().flat_map(|measure| species.iter().map(move |one| column(measure, one)));
        Self { rows, columns: columns.collect() }
    }

    /// Where rows stand for several generations, each number is told by its mean, its lowest and its highest.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let has_ranges = self.rows.iter().any(|row| row.span.first < row.span.last);
        let (times, endings): (&[&str], &[&str]) = if has_ranges {
            (&["first generation", "last generation"], &[" mean", " lowest", " highest"])
        } else {
            (&["generation"], &[""])
        };
        let named = self.columns.iter().flat_map(|(name, _)| endings.iter().map(move |end| format!("{name}{end}")));
        out.write_all(&csv_header(&times.iter().map(|&time| time.to_owned()).chain(named).collect::<Vec<_>>())?)?;
        for row in &self.rows {
            let mut line = Vec::new();
            write!(line, "{}", row.span.first)?;
            if has_ranges {
                write!(line, ",{}", row.span.last)?;
            }
            for spread in self.columns.iter().map(|&(_, column)| row.spread(column)) {
                if has_ranges {
                    write!(line, ",{:.2},{}", spread.sum / row.span.seen as f64, spread.low)?;
                }
                write!(line, ",{}", spread.high)?;
            }
            line.push(b'\n');
            out.write_all(&line)?;
        }
        Ok(())
    }
}
