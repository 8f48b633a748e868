//! When exactly a world that repeats began to.

use std::sync::Arc;

use super::{field::Field, runner::background_engine};
use crate::world::{Progress, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled {
    pub period: u64,
    pub since: u64,
}

impl Settled {
    /// Whether it was built to repeat, as against having burnt down to blinkers and pulsars. `was_laid_so` says that it
    /// has repeated ever since it was opened or edited.
    pub fn is_machine(self, was_laid_so: bool) -> bool {
        const ASH_PERIOD: u64 = 6;
        self.period > 1 && (was_laid_so || !ASH_PERIOD.is_multiple_of(self.period))
    }
}

/// Searches the `past` of a `world` that is known to repeat every `cycle` generations, unless cancelled.
pub fn find(world: &World, cycle: u64, past: &[Arc<Field>], progress: &Progress) -> Option<Settled> {
    let period = background_engine().shortest_period(world, cycle, progress)?;
    let advanced = |world: &World, generations| {
        let mut world = world.clone();
        background_engine().advance_until(&mut world, generations, progress, None).ok().map(|()| world)
    };
    let is_in_cycle = |earlier: &World| {
        let phase = (period - (world.generation - earlier.generation) % period) % period;
        advanced(&World { generation: 0, ..world.clone() }, phase)
            .is_some_and(|same_phase| same_phase.grid() == earlier.grid())
    };
    let first_in_cycle = past.partition_point(|earlier| !is_in_cycle(&earlier.world));
    let mut since = past.get(first_in_cycle).map_or(world.generation, |earlier| earlier.world.generation);
    if let Some(last_before) = past[..first_in_cycle].last() {
        let mut before = last_before.world.clone();
        while since - before.generation > 1 {
            let middle = advanced(&before, (since - before.generation) / 2)?;
            if is_in_cycle(&middle) {
                since = middle.generation;
            } else {
                before = middle;
            }
        }
    }
    (!progress.is_cancelled()).then_some(Settled { period, since })
}
