//! What hearts, nests, spores, ships and charges do on each beat.

use super::{
    Aim, BEAT, Board, Event, Flight, HEART_RADIUS, Light, MEADOW, MEADOW_PARTS, NEST_RADIUS, News, PULSE_RADIUS, STONE,
    TURN, WALL, shapes,
};
use crate::{
    play::{
        edit::Point,
        expedition::catalog::{Card, Creature, Gene, Known, Ship},
    },
    world::SpeciesId,
};

/// In cells across.
pub const SPORE_SIZE: i32 = 7;
const NEST_SIZE: i32 = 11;
/// A creature that is let loose this near a nest touches it.
const DROP_RADIUS: i32 = NEST_RADIUS + 2;
const RIVALS_STING: i32 = 3;
/// How near an enemy must come to snuff a lantern, and to spring a trap.
const LANTERN_RADIUS: i32 = 2;
const TRAP_RADIUS: i32 = 3;

impl Board {
    /// To be called whenever the world has advanced, which must never take it past a beat.
    pub fn beat_if_due(&mut self) {
        if !self.generation().is_multiple_of(BEAT) {
            return;
        }
        let before = (self.events.len(), self.packs.len(), self.genes.len());
        // The player's pieces go first, so that a nest that falls on this beat does no more harm.
        self.sting_nests();
        self.gnaw_nests();
        self.age_packs();
        self.fly_ships();
        self.land_spores();
        self.fire_charges();
        self.touch_hearts();
        self.count_meadow();
        let generation = self.generation();
        self.genes.retain(|&(_, until)| until > generation);
        if generation.is_multiple_of(TURN) {
            self.end_turn();
        }
        if before == (self.events.len(), self.packs.len(), self.genes.len()) {
            self.set_rules();
        } else {
            self.set_diets();
        }
    }

    fn report(&mut self, at: Point, news: News) {
        self.events.push(Event { generation: self.generation(), at, news });
    }

    /// Takes a blow, and returns the health that it cost.
    fn suffer(&mut self) -> i32 {
        let cost = i32::from(self.shields <= 0);
        self.shields -= 1 - cost;
        self.health -= cost;
        cost
    }

    fn touches_nest(&self, species: SpeciesId, nest: usize) -> bool {
        let nest = &self.nests[nest];
        nest.stands() && self.world.grid().nearest(nest.at, NEST_RADIUS, |other| other == species).is_some()
    }

    fn sting_nests(&mut self) {
        if self.aim == Aim::HoldOut {
            return;
        }
        for place in 0..self.packs.len() {
            for nest in 0..self.nests.len() {
                let pack = self.packs[place];
                let began_on_it =
                    self.nests[nest].stands() && shapes::is_within(pack.origin, self.nests[nest].at, DROP_RADIUS);
                if pack.stung >> nest & 1 == 0 && (began_on_it || self.touches_nest(pack.species, nest)) {
                    self.sting(place, nest);
                }
            }
        }
    }

    fn sting(&mut self, place: usize, nest: usize) {
        self.packs[place].stung |= 1 << nest;
        let pack = self.packs[place];
        let is_first = !std::mem::replace(&mut self.has_seen_crack, true);
        let extra = i32::from(self.perks.first_sting) * i32::from(is_first) + i32::from(self.has_gene(Gene::Venom));
        let damage = (pack.sting + extra).min(self.crack_limit() - self.nests[nest].cracks);
        if damage > 0 {
            self.nests[nest].cracks += damage;
            self.crack(nest, Some(pack.creature), damage);
        } else {
            self.report(self.nests[nest].at, News::Glanced(pack.creature));
        }
    }

    fn gnaw_nests(&mut self) {
        for hunter in 0..self.nests.len() {
            let Some(prey) = self.nests[hunter].hunts else { continue };
            if !self.nests[prey].is_gnawed && self.touches_nest(self.nests[hunter].species, prey) {
                self.nests[prey].is_gnawed = true;
                self.crack(prey, None, RIVALS_STING);
            }
        }
    }

    fn crack(&mut self, nest: usize, by: Option<Known<Creature>>, damage: i32) {
        let damage = damage.min(self.nests[nest].shell);
        let at = self.nests[nest].at;
        self.nests[nest].shell -= damage;
        self.report(at, News::Cracked { nest, by, damage });
        if !self.nests[nest].stands() {
            self.remove_all(self.nests[nest].species, None);
            self.spores.retain(|spore| spore.nest != nest);
            self.report(at, News::NestFell { nest });
        }
    }

    fn age_packs(&mut self) {
        let ageing = if self.has_gene(Gene::Vigour) { 0 } else { BEAT as i32 };
        for place in (0..self.packs.len()).rev() {
            self.packs[place].life -= ageing;
            let pack = self.packs[place];
            if pack.life <= 0 || self.world.grid().population_of(pack.species) == 0 {
                self.remove_all(pack.species, pack.creature.sets.then_some(WALL));
                self.packs.remove(place);
            }
        }
    }

    /// Clears a ship's way for the next beat, so that it flies as it would in empty space.
    pub(super) fn cut_way(&mut self, flight: Flight, ship: Ship) {
        for ahead in [-2, ship.hull.stride()] {
            self.clear_enemies(shapes::disc(flight.facing.offset(flight.at, ahead, 0), ship.width));
        }
        self.sow(ship.hull.cells(flight.at, flight.facing), flight.species);
    }

    fn fly_ships(&mut self) {
        for place in (0..self.flights.len()).rev() {
            let mut flight = self.flights[place];
            let Some(ship) = flight.card.design.ship else { continue };
            self.remove_all(flight.species, None);
            let stride = ship.hull.stride();
            let is_open = |&ahead: &i32| {
                let (x, y) = flight.facing.offset(flight.at, ahead, 0);
                shapes::AREA.contains(x, y) && self.world.grid().get(x, y) != Some(STONE)
            };
            let moved = (1..=stride).take_while(is_open).count() as i32;
            flight.at = flight.facing.offset(flight.at, moved, 0);
            flight.range -= stride;
            if moved < stride || flight.range <= 0 || self.is_at_nest(flight.at) {
                self.flights.remove(place);
                if moved < stride {
                    self.report(flight.at, News::Grounded);
                }
                self.land(flight, ship);
            } else {
                self.flights[place] = flight;
                self.cut_way(flight, ship);
            }
        }
    }

    fn is_at_nest(&self, at: Point) -> bool {
        self.standing_nests().any(|nest| shapes::is_within(nest.at, at, DROP_RADIUS))
    }

    fn land(&mut self, flight: Flight, ship: Ship) {
        let radius = flight.card.perks(self.perks).landing_light.into();
        self.lanterns.extend((radius > 0).then_some(Light { at: flight.at, radius, is_new: false }));
        // Beyond the tunnel, where there is something to eat.
        let food = self.nearest_enemy(flight.facing.offset(flight.at, 2, 0), ship.width);
        self.burst(flight.card, food.filter(|_| !self.is_at_nest(flight.at)).map_or(flight.at, |(cell, _)| cell));
    }

    fn burst(&mut self, card: Card, at: Point) {
        self.release(card, at);
        card.design.releases.into_iter().for_each(|creature| self.report(at, News::Released(creature)));
    }

    fn fire_charges(&mut self) {
        for place in (0..self.charges.len()).rev() {
            let charge = self.charges[place];
            let is_waiting = || charge.card.design.is_trap && self.nearest_enemy(charge.at, TRAP_RADIUS).is_none();
            if charge.due > self.generation() || is_waiting() {
                continue;
            }
            self.burst(charge.card, charge.at);
            if charge.repeats == 0 {
                self.charges.remove(place);
            } else {
                self.charges[place].repeats -= 1;
                self.charges[place].due = self.generation() + TURN;
            }
        }
    }

    fn land_spores(&mut self) {
        let generation = self.generation();
        while let Some(place) = self.spores.iter().position(|spore| spore.lands <= generation) {
            let spore = self.spores.remove(place);
            if !self.has_gene(Gene::Sterility) {
                self.sow(shapes::spray(spore.at, SPORE_SIZE, generation), self.nests[spore.nest].species);
                self.report(spore.at, News::SporeLanded { nest: spore.nest });
            }
        }
    }

    fn touch_hearts(&mut self) {
        for place in 0..self.hearts.len() {
            let at = self.hearts[place].at;
            let Some((cell, nest)) = self.nearest_enemy(at, HEART_RADIUS) else { continue };
            let radius = PULSE_RADIUS + i32::from(self.perks.pulse);
            self.clear_enemies(shapes::disc(at, 2 * radius + 1));
            if std::mem::replace(&mut self.hearts[place].is_hurt, true) {
                self.report(at, News::Pulsed);
                continue;
            }
            let cost = self.suffer();
            self.report(at, News::HeartHit { nest, cost });
            if self.perks.revenge > 0 {
                let avenger = Known::<Creature>::first();
                let rim = shapes::towards(at, cell, radius);
                self.add_pack(avenger, rim, 2 * avenger.size, 2 * avenger.life, avenger.sting);
            }
        }
    }

    fn count_meadow(&mut self) {
        let lost = self.meadow.saturating_sub(self.world.grid().population_of(MEADOW));
        while self.meadow_parts_lost < (lost * MEADOW_PARTS).checked_div(self.meadow).unwrap_or(0) {
            self.meadow_parts_lost += 1;
            let cost = self.suffer();
            self.report(shapes::MEADOW_CENTRE, News::MeadowLost { cost });
        }
    }

    fn end_turn(&mut self) {
        let generation = self.generation();
        self.hearts.iter_mut().for_each(|heart| heart.is_hurt = false);
        for lantern in std::mem::take(&mut self.lanterns) {
            match self.nearest_enemy(lantern.at, LANTERN_RADIUS) {
                Some(_) => self.report(lantern.at, News::Snuffed),
                None => self.lanterns.push(Light { is_new: false, ..lantern }),
            }
        }
        for nest in 0..self.nests.len() {
            if !self.nests[nest].stands() {
                continue;
            }
            let at = self.nests[nest].at;
            self.nests[nest].is_gnawed = false;
            self.mend(nest);
            self.feed(nest);
            if self.aim == Aim::Overrun && self.turn() > self.last_turn {
                let cost = self.suffer();
                self.report(at, News::Ripened { nest, cost });
            }
            if self.nests[nest].form(generation) != self.nests[nest].form(generation - 1) {
                self.report(at, News::Changed { nest });
            }
        }
    }

    fn mend(&mut self, place: usize) {
        let nest = &mut self.nests[place];
        let regrown = nest.reigns.map_or(0, |region| region.boss.mends).min(nest.full_shell - nest.shell);
        if std::mem::take(&mut nest.cracks) == 0 && regrown > 0 {
            nest.shell += regrown;
            self.report(self.nests[place].at, News::Mended { nest: place });
        }
    }

    /// Fresh brood around a nest, from which it grows back however much was eaten.
    pub fn feed(&mut self, nest: usize) {
        let nest = &self.nests[nest];
        self.sow(shapes::spray(nest.at, NEST_SIZE, self.generation()), nest.species);
    }
}
