//! What the player has asked the graph to show, and the chart and the table that follow.

use std::collections::HashSet;

use bevy::prelude::Resource;

use super::{
    axis::Axis,
    chart::{Chart, Curve, Plot},
};
use crate::{
    formats::{excerpt, grouped},
    game::{board::Looks, sandbox::curves::largest_species},
    play::{
        chronicle::{Chronicle, Measure, table::Table},
        sandbox::Sandbox,
        series::{Grain, Stretch},
    },
    world::{Label, SpeciesId},
};

#[derive(Resource, Default)]
pub struct Choices {
    pub measure: Measure,
    /// How many of the last generations, if not all.
    pub last: Option<usize>,
    pub is_log: bool,
    pub is_against: bool,
    /// The species across and up, where the player has picked them.
    pub pair: [Option<Label>; 2],
    pub hidden: HashSet<Label>,
}

/// What there is to draw.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub sandbox: &'a Sandbox,
    pub chronicle: &'a Chronicle,
    pub looks: &'a Looks,
}

impl<'a> Source<'a> {
    pub fn label(self, id: SpeciesId) -> &'a Label {
        &self.sandbox.world().species()[usize::from(id)].label
    }

    pub fn name(self, id: SpeciesId) -> String {
        excerpt(self.looks.name(id), 30)
    }
}

impl Choices {
    /// The species across and up, if one is drawn against another. They start as a prey and its last hunter.
    pub fn pair(&self, source: Source) -> Option<[SpeciesId; 2]> {
        let world = source.sandbox.world();
        let species = largest_species(world);
        let meal = |&hunter: &SpeciesId| Some([world.prey_of(hunter).find(|prey| species.contains(prey))?, hunter]);
        let usual =
            species.iter().rev().find_map(meal).or(species.first_chunk().copied()).filter(|_| self.is_against)?;
        Some(
            [0, 1].map(|axis| {
                self.pair[axis].as_ref().and_then(|label| world.find_species(label)).unwrap_or(usual[axis])
            }),
        )
    }

    /// Those that the numbers are told for.
    pub fn species(&self, source: Source) -> Vec<SpeciesId> {
        let mut species = largest_species(source.sandbox.world());
        species.retain(|&id| !self.hidden.contains(source.label(id)));
        self.pair(source).map_or(species, Vec::from)
    }

    /// The chosen generations, and the finest grain that they all have.
    pub fn stretches<'a>(&self, source: Source<'a>) -> (&'a [Stretch], Grain) {
        // A path through ranges would pass where the world never was.
        match self.last.or(self.pair(source).map(|_| usize::MAX)) {
            Some(last) => (source.chronicle.last(last), Grain::default()),
            None => (source.chronicle.all.stretches(), source.chronicle.all.grain()),
        }
    }

    pub fn table(&self, source: Source) -> Table {
        let (stretches, grain) = self.stretches(source);
        let named = |id| (source.label(id).clone(), source.looks.name(id).to_owned());
        let species: Vec<_> = source.sandbox.world().living_species().into_iter().map(named).collect();
        Table::new(source.chronicle, grain.join(stretches), &species)
    }

    /// For a drawing that is `width` points wide.
    pub fn chart(&self, source: Source, width: f32) -> Chart {
        let (stretches, finest) = self.stretches(source);
        // Nothing led to the first generation, which is not the same as no births.
        let is_change = !matches!(self.measure, Measure::Population | Measure::Ground);
        let start = source.sandbox.timeline().start();
        let stretches = &stretches[stretches.partition_point(|stretch| is_change && stretch.span.last == start)..];
        let first = stretches.first().map_or(start, |stretch| stretch.span.first);
        let last = stretches.last().map_or(start, |stretch| stretch.span.last);
        let curve = |id: SpeciesId, stretches: &[Stretch], grain: Grain| Curve {
            name: source.name(id),
            color: source.looks.line_color(id),
            marks: grain.marks(stretches, source.chronicle.column(source.label(id), self.measure)),
        };
        let scale = if self.is_log { ", log scale" } else { "" };
        let mut subtitle = format!("{}{scale}  ·  {}", self.measure.unit(), source.sandbox.title());
        if let Some(pair) = self.pair(source) {
            let [across, up] = pair.map(|id| curve(id, stretches, finest));
            return Chart {
                title: format!("{} against {}", up.name, across.name),
                subtitle: format!("{subtitle}  ·  generations {} to {}", grouped(first), grouped(last)),
                x: self.axis([&across], false),
                y: self.axis([&up], false),
                plot: Plot::Against(across, up),
            };
        }
        let grain = Grain::to_fit(last - first, width as usize).max(finest);
        let shown = |id| if self.hidden.contains(source.label(id)) { &[] } else { stretches };
        let curves: Vec<_> =
            largest_species(source.sandbox.world()).into_iter().map(|id| curve(id, shown(id), grain)).collect();
        if grain > Grain::default() {
            subtitle += "  ·  bands run from lowest to highest";
        }
        let edits = source.sandbox.timeline().edits().skip(1).filter(|edit| (first..=last).contains(edit)).collect();
        Chart {
            title: self.measure.name().into(),
            subtitle,
            x: Axis::exactly(first, last.max(first.saturating_add(10))),
            y: self.axis(&curves, !self.is_log),
            plot: Plot::OverTime(curves, edits),
        }
    }

    fn axis<'a>(&self, curves: impl IntoIterator<Item = &'a Curve>, starts_at_zero: bool) -> Axis {
        let spreads = curves.into_iter().flat_map(|curve| &curve.marks).map(|mark| mark.spread);
        let (low, high) = spreads.fold((u64::MAX, 0), |(low, high), next| (low.min(next.low), high.max(next.high)));
        Axis::around(if starts_at_zero { 0 } else { low.min(high) }, high, self.is_log)
    }
}
