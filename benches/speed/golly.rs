//! Golly's command line as a peer.

use std::{collections::HashMap, fmt::Write, path::Path, process::Command, time::Duration};

use crate::measure::{Bench, time_process};

/// How long `bgolly` takes over an RLE file of species that follow Life, if it is installed.
pub fn time(bench: &Bench, file: &Path, species: usize, generations: u64) -> Option<Duration> {
    std::fs::write(bench.path(&format!("Kindred{species}.rule")), rule_file(species)).unwrap();
    time_algorithm(bench, if species == 1 { "QuickLife" } else { "RuleLoader" }, file, generations)
}

pub fn time_algorithm(bench: &Bench, algorithm: &str, file: &Path, generations: u64) -> Option<Duration> {
    Command::new("bgolly").output().ok()?;
    let mut bgolly = Command::new("bgolly");
    bgolly.args(["-q", "-q", "-a", algorithm, "-m", &generations.to_string()]);
    Some(time_process(bgolly.arg("-s").arg(bench.path("")).arg("-o").arg(bench.path("golly.rle")).arg(file)))
}

/// Our time beside Golly's.
pub fn compare(ours: Duration, theirs: Option<Duration>) -> String {
    let ratio = |theirs: Duration| format!("bgolly {theirs:.2?}: {:.0} times as long", theirs.div_duration_f64(ours));
    format!("{ours:>9.1?}  {}", theirs.map_or("bgolly is not installed".into(), ratio))
}

/// The classic rules as a Golly decision tree. Golly cannot toss, so the first claimant wins.
fn rule_file(species: usize) -> String {
    let mut tree = Tree::default();
    tree.node(8, vec![0; species]);
    format!(
        "@RULE Kindred{species}\n@TREE\nnum_states={}\nnum_neighbors=8\nnum_nodes={}\n{}",
        species + 1,
        tree.numbers.len(),
        tree.lines
    )
}

#[derive(Default)]
struct Tree {
    lines: String,
    /// Each distinct line's number.
    numbers: HashMap<String, usize>,
    known: HashMap<(usize, Vec<u8>), usize>,
}

impl Tree {
    /// The node with `unseen` neighbours still to ask about, given the kin of each species so far.
    fn node(&mut self, unseen: usize, kin: Vec<u8>) -> usize {
        if let Some(&number) = self.known.get(&(unseen, kin.clone())) {
            return number;
        }
        let mut line = (unseen + 1).to_string();
        for state in 0..=kin.len() {
            let child = match (unseen, state) {
                (0, 0) => kin.iter().position(|&count| count == 3).map_or(0, |id| id + 1),
                (0, _) => state * usize::from(matches!(kin[state - 1], 2 | 3)),
                _ => self.node(unseen - 1, (1..).zip(&kin).map(|(id, count)| count + u8::from(id == state)).collect()),
            };
            write!(line, " {child}").unwrap();
        }
        let next = self.numbers.len();
        let number = *self.numbers.entry(line.clone()).or_insert(next);
        if number == next {
            writeln!(self.lines, "{line}").unwrap();
        }
        self.known.insert((unseen, kin), number);
        number
    }
}
