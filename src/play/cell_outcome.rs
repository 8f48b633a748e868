//! What will happen to one cell, and why.

use crate::{
    picture::Palette,
    world::{Edges, SpeciesId, Toss, World},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellOutcome {
    pub occupant: Option<SpeciesId>,
    /// The occupant's kin among its neighbours.
    pub kin: u8,
    /// In label order, each with its number among the neighbours.
    pub claimants: Vec<(SpeciesId, u8)>,
    /// Who has the cell next generation.
    pub winner: Option<SpeciesId>,
}

impl CellOutcome {
    pub fn of(world: &World, x: i32, y: i32) -> Self {
        let grid = world.grid();
        let at = |(dx, dy): (i32, i32)| match world.edges {
            Edges::Wrap => {
                grid.get((x + dx).rem_euclid(grid.width() as i32), (y + dy).rem_euclid(grid.height() as i32))
            }
            _ => grid.get(x + dx, y + dy),
        };
        let occupant = grid.get(x, y);
        let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)].map(at);
        let count = |species| around.iter().filter(|&&neighbour| neighbour == Some(species)).count() as u8;
        let claims = |&(species, kin): &(SpeciesId, u8)| match (world.species()[usize::from(species)].rule, occupant) {
            (rule, Some(occupant)) if occupant == species => rule.survives(kin),
            (rule, _) => (occupant.is_none() || world.invasion) && rule.born(kin),
        };
        let mut claimants: Vec<_> = around
            .into_iter()
            .chain([occupant])
            .flatten()
            .map(|species| (species, count(species)))
            .filter(claims)
            .collect();
        claimants.sort_unstable();
        claimants.dedup();
        let winner = claimants.get(Toss::new(world.seed, world.generation).winner(x as u32, y as u32, claimants.len()));
        Self { occupant, kin: occupant.map_or(0, count), winner: winner.map(|(species, _)| *species), claimants }
    }

    pub fn is_tossed(&self) -> bool {
        self.claimants.len() > 1
    }

    /// The outcome in a sentence. The winner of a toss is named only if `reveals_toss`.
    pub fn explain(&self, world: &World, palette: &Palette, reveals_toss: bool) -> String {
        if self.is_tossed() {
            let names: Vec<_> = self.claimants.iter().map(|(species, _)| palette.name(*species)).collect();
            let winner = self
                .winner
                .filter(|_| reveals_toss)
                .map_or(String::new(), |winner| format!(", and {} wins", palette.name(winner)));
            return format!("{} each claim this cell: a toss decides{winner}.", names.join(" and "));
        }
        let kin = self.kin;
        match (self.occupant, self.claimants.first()) {
            (None, None) => "Stays empty: no species has the right number around it.".into(),
            (None, Some(&(species, count))) => {
                format!("{} is born here, from {count} neighbours.", palette.name(species))
            }
            (Some(occupant), Some(&(species, _))) if species == occupant => {
                format!("Survives: {kin} kin is just right.")
            }
            (Some(_), Some(&(species, count))) => {
                format!("Falls to {}, which invades with {count} neighbours.", palette.name(species))
            }
            (Some(occupant), None) => {
                let rule = world.species()[usize::from(occupant)].rule;
                match ((0..kin).any(|fewer| rule.survives(fewer)), (kin..=8).any(|more| rule.survives(more))) {
                    (false, true) => format!("Dies of loneliness: {kin} kin is too few."),
                    (true, false) => format!("Dies of crowding: {kin} kin is too many."),
                    _ => format!("Dies: under {rule}, nobody survives with {kin} kin."),
                }
            }
        }
    }
}
