//! What a card does when it is played.

use serde::{Deserialize, Serialize};

use super::{Board, Charge, Facing, Flight, Light, Pack, STONE, WALL, shapes};
use crate::{
    play::{
        edit::Point,
        expedition::catalog::{Card, Creature, Known},
    },
    world::{Rect, Rgb, SpeciesId},
};

const SHIP_COLOR: Rgb = Rgb::hex(0xf4_f8ff);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misplay {
    #[error("That card is already on the board")]
    NotInHand,
    #[error("Not enough energy")]
    TooDear,
    #[error("Too dark: play it in the light")]
    Unlit,
    #[error("No light reaches into a nest's shade")]
    Shaded,
    #[error("A lantern must stand on open ground")]
    OnStone,
    #[error("A lantern needs the light of an earlier turn")]
    Chained,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub card: Card,
    pub at: Point,
    pub facing: Facing,
}

impl Play {
    /// Where its release comes, unless a ship carries it.
    pub fn target(self) -> Point {
        shapes::onto_board(self.facing.offset(self.at, self.card.design.ahead, 0))
    }
}

impl Board {
    pub fn allows(&self, Play { card, at, .. }: Play) -> Result<(), Misplay> {
        let is_in_old_light =
            || self.lights().any(|light| !light.is_new && shapes::is_within(light.at, at, light.radius));
        match () {
            () if !shapes::AREA.contains(at.0, at.1) => Err(Misplay::Unlit),
            // Or no enemy could ever put it out.
            () if card.design.light.is_some() && self.world.grid().get(at.0, at.1).is_some_and(|id| id <= WALL) => {
                Err(Misplay::OnStone)
            }
            () if card.design.light.is_some() && self.is_lit(at) && !is_in_old_light() => Err(Misplay::Chained),
            () if self.is_lit(at) || !card.design.needs_light() => Ok(()),
            () if self.is_shaded(at) => Err(Misplay::Shaded),
            () => Err(Misplay::Unlit),
        }
    }

    pub fn play(&mut self, play: Play) {
        let Play { card, at, facing } = play;
        let design = card.design;
        let perks = card.perks(self.perks);
        if let Some(length) = design.wall {
            self.sow([facing.wall(at, card.widened(length, self.perks))], WALL);
        }
        if let Some(radius) = design.light {
            self.lanterns.push(Light { at, radius: radius + i32::from(perks.light), is_new: true });
        }
        if let Some(width) = design.breach {
            self.world.grid_mut().replace(
                shapes::disc(at, card.widened(width, self.perks)),
                |old| old == Some(STONE),
                None,
            );
        }
        if let Some(gene) = design.gene {
            self.genes.push((gene, self.generation() + card.lifetime(self.perks).max(0) as u64));
        }
        if let Some(ship) = design.ship {
            let range = ship.range + i32::from(perks.range);
            if let Some(species) = self.take_species(&design.name, SHIP_COLOR, ship.hull.rule()) {
                let flight = Flight { card, species, at, facing, range };
                self.flights.push(flight);
                self.cut_way(flight, ship);
            }
        } else if design.is_charge() {
            let due = self.generation() + design.delay;
            self.charges.push(Charge { card, from: at, at: play.target(), due, repeats: design.repeats });
        } else {
            self.release(card, play.target());
        }
        self.set_diets();
    }

    /// Lets loose a card's creature, if it has one.
    pub(super) fn release(&mut self, card: Card, at: Point) {
        if let Some(creature) = card.design.releases {
            let size = card.widened(creature.size, self.perks);
            self.add_pack(creature, at, size, card.lifetime(self.perks), card.sting(self.perks));
        }
    }

    pub(super) fn add_pack(&mut self, creature: Known<Creature>, at: Point, size: i32, life: i32, sting: i32) {
        let Some(species) = self.take_species(&creature.name, creature.color, creature.rule) else { return };
        self.packs.push(Pack { creature, species, life, sting, stung: 0, origin: at });
        self.set_diets();
        let cells: Vec<Rect> =
            if creature.is_spray { shapes::spray(at, size, 1).collect() } else { shapes::disc(at, size).collect() };
        // It takes the place only of what it could eat.
        let prey: Vec<SpeciesId> = self.world.prey_of(species).collect();
        self.world.grid_mut().replace(cells, |old| old.is_none_or(|old| prey.contains(&old)), Some(species));
    }
}
