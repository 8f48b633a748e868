//! What will happen to one cell, and why.

use crate::{
    picture::Palette,
    world::{Edges, Rule, Species, SpeciesId, Toss, World},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellOutcome {
    pub occupant: Option<SpeciesId>,
    /// The occupant's kin among its neighbours.
    pub kin: u8,
    /// In label order, each with its number among the neighbours.
    pub claimants: Vec<(SpeciesId, u8)>,
    /// Who has the cell next generation. With no claimant, that is what the occupant leaves.
    pub winner: Option<SpeciesId>,
    /// Whether the claimants are hunters.
    is_eaten: bool,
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
        let species = |id: SpeciesId| &world.species()[usize::from(id)];
        let mut present: Vec<_> = around.into_iter().chain([occupant]).flatten().map(|id| (id, count(id))).collect();
        present.sort_unstable();
        present.dedup();
        let hunts = |&(id, kin): &(SpeciesId, u8)| {
            species(id).bite.takes(kin) && world.prey_of(id).any(|prey| Some(prey) == occupant)
        };
        let is_open = occupant.is_none_or(|occupant| world.invasion && !species(occupant).terrain);
        let claims = |&(id, kin): &(SpeciesId, u8)| match species(id).rule {
            rule if Some(id) == occupant => rule.survives(kin),
            rule => is_open && rule.born(kin),
        };
        let is_eaten = present.iter().any(hunts);
        let claimants: Vec<_> =
            present.into_iter().filter(|one| if is_eaten { hunts(one) } else { claims(one) }).collect();
        let winner = claimants.get(Toss::new(world.seed, world.generation).winner(x as u32, y as u32, claimants.len()));
        let winner = winner.map(|(id, _)| *id).or_else(|| world.remains_of(occupant?));
        Self { occupant, kin: occupant.map_or(0, count), claimants, winner, is_eaten }
    }

    /// Whether a hunter takes the cell from its occupant.
    pub fn is_eaten(&self) -> bool {
        self.is_eaten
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
            let deed = if self.is_eaten { "bite" } else { "claim" };
            return format!("{} each {deed} this cell: a toss decides{winner}.", names.join(" and "));
        }
        let kin = self.kin;
        match (self.occupant, self.claimants.first()) {
            (None, None) => "Stays empty: no species has the right number around it.".into(),
            (None, Some(&(species, count))) => {
                format!("{} is born here, from {count} neighbours.", palette.name(species))
            }
            (Some(_), Some(&(hunter, count))) if self.is_eaten => {
                format!("Eaten by {}: {count} of them beside it.", palette.name(hunter))
            }
            (Some(occupant), Some(&(species, _))) if species == occupant => {
                survival(&world.species()[usize::from(occupant)], kin)
            }
            (Some(_), Some(&(species, count))) => {
                format!("Falls to {}, which invades with {count} neighbours.", palette.name(species))
            }
            (Some(occupant), None) => {
                let death = death(world.species()[usize::from(occupant)].rule, kin);
                match self.winner {
                    Some(remains) => format!("{death} It leaves {}.", palette.name(remains)),
                    None => death,
                }
            }
        }
    }
}

fn survival(species: &Species, kin: u8) -> String {
    match species.rule {
        Rule::LASTING if species.terrain => "Stays: it is terrain, and nothing is eating it.".into(),
        _ => format!("Survives: {kin} kin is just right."),
    }
}

fn death(rule: Rule, kin: u8) -> String {
    match ((0..kin).any(|fewer| rule.survives(fewer)), (kin..=8).any(|more| rule.survives(more))) {
        (false, false) => "Dies: its kind lasts only one generation.".into(),
        (false, true) => format!("Dies of loneliness: {kin} kin is too few."),
        (true, false) => format!("Dies of crowding: {kin} kin is too many."),
        (true, true) => format!("Dies: under {rule}, nobody survives with {kin} kin."),
    }
}
