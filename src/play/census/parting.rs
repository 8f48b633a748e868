//! Taking a patch that repeats apart, into the smallest groups that evolve the same apart as together.

use super::{
    patch::{Cycle, Patch},
    sheet::{Sheet, around},
};
use crate::{play::edit::Point, world::Rule};

/// The places in a list of some parts that belong together.
type Bond = Vec<usize>;

/// Starts from the islands of `whole`, and joins those that need each other until each part repeats by itself.
pub fn separate(whole: &Patch, rule: Rule, cycle: Cycle) -> Option<Vec<Patch>> {
    let sheet = Sheet::new(whole.cells().map(|cell| (cell, 0)).collect());
    let islands = sheet.groups(1, |_| true);
    let mut parts = islands.iter().map(|island| Patch::of(sheet.places(island))).collect::<Option<Vec<_>>>()?;
    while parts.len() > 1 {
        let bonds = match run_apart(&parts, rule, cycle.period)? {
            Ok(later) => handovers(&parts, &later, cycle.shift),
            Err(bonds) => bonds,
        };
        if bonds.is_empty() {
            break;
        }
        parts = join(&parts, &bonds)?;
    }
    Some(parts)
}

/// Whether `parts` leave each other alone for some generations.
pub fn are_independent(parts: &[Patch], rule: Rule, generations: u32) -> bool {
    matches!(run_apart(parts, rule, generations), Some(Ok(_)))
}

/// The parts after running each alone, or else the first bonds that make them differ from the whole.
/// `None` if anything grows too large.
fn run_apart(parts: &[Patch], rule: Rule, generations: u32) -> Option<Result<Vec<Patch>, Vec<Bond>>> {
    let mut whole = Patch::union(parts.iter())?;
    let mut parts = parts.to_vec();
    for _ in 0..generations {
        whole = whole.stepped(rule)?;
        let next = parts.iter().map(|part| part.stepped(rule)).collect::<Option<Vec<_>>>()?;
        let mut cells: Vec<_> = next.iter().flat_map(Patch::cells).collect();
        cells.sort_unstable();
        let doubled = cells.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let extra = cells.iter().copied().filter(|&cell| !whole.contains(cell));
        let missing = whole.cells().filter(|cell| cells.binary_search(cell).is_err());
        let mut bonds: Vec<_> = doubled.chain(extra).chain(missing).map(|cell| parts_around(&parts, cell)).collect();
        if !bonds.is_empty() {
            // Where only two parts meet, both are to blame. Of more, some may be bystanders, so those come last.
            bonds.sort_by_key(Vec::len);
            bonds.truncate(bonds.partition_point(|bond| bond.len() <= 2).max(1));
            return Some(Err(bonds));
        }
        parts = next;
    }
    Some(Ok(parts))
}

fn parts_around(parts: &[Patch], cell: Point) -> Bond {
    (0..parts.len()).filter(|&place| around(cell, 1).points().any(|near| parts[place].contains(near))).collect()
}

/// Parts of which one becomes the other after a period, as a spaceship makes its own sparks again.
fn handovers(parts: &[Patch], later: &[Patch], (dx, dy): Point) -> Vec<Bond> {
    let mut bonds = Vec::new();
    for (maker, made) in later.iter().map(|later| later.moved((-dx, -dy))).enumerate() {
        if made != parts[maker] {
            let is_made = |&other: &usize| other != maker && parts[other].cells().any(|cell| made.contains(cell));
            bonds.extend((0..parts.len()).filter(is_made).map(|other| vec![maker, other]));
        }
    }
    bonds
}

fn join(parts: &[Patch], bonds: &[Bond]) -> Option<Vec<Patch>> {
    let mut leaders: Vec<_> = (0..parts.len()).collect();
    for pair in bonds.iter().flat_map(|bond| bond.windows(2)) {
        let kept = leaders[pair[0]];
        let gone = leaders[pair[1]];
        leaders.iter_mut().filter(|leader| **leader == gone).for_each(|leader| *leader = kept);
    }
    let followers = |leader| parts.iter().zip(&leaders).filter(move |(_, own)| **own == leader).map(|(part, _)| part);
    (0..parts.len()).filter(|&place| leaders[place] == place).map(|leader| Patch::union(followers(leader))).collect()
}
