//! An axis of whole numbers, with round ticks.

use crate::formats::grouped;

#[derive(Clone, Copy)]
pub struct Axis {
    from: u64,
    to: u64,
    is_log: bool,
}

/// 1, 2, 5, 10, 20 and so on.
fn round_numbers() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)))
}

/// The least round step that crosses `length` in `most` steps.
fn step(length: u64, most: u64) -> u64 {
    round_numbers().find(|&step| length / step <= most).unwrap_or(u64::MAX)
}

impl Axis {
    pub fn exactly(from: u64, to: u64) -> Self {
        Self { from, to: to.max(from.saturating_add(1)), is_log: false }
    }

    /// From a round number at or below `low` to one above `high`.
    pub fn around(low: u64, high: u64, is_log: bool) -> Self {
        if is_log {
            let from = round_numbers().take_while(|&round| round <= low).last().unwrap_or(0);
            return Self { from, to: round_numbers().find(|&round| round > high).unwrap_or(u64::MAX), is_log };
        }
        let step = step(high - low, 12);
        Self::exactly(low - low % step, (high - high % step).saturating_add(step))
    }

    /// From 0 at its start to 1 at its end. The logarithm is that of one more, so that 0 has a place.
    pub fn share(self, value: u64) -> f32 {
        let past_start = |value: u64| {
            if self.is_log {
                (value as f64).ln_1p() - (self.from as f64).ln_1p()
            } else {
                value.saturating_sub(self.from) as f64
            }
        };
        (past_start(value) / past_start(self.to).max(1e-9)).clamp(0.0, 1.0) as f32
    }

    /// About `most` values to mark.
    pub fn ticks(self, most: usize) -> Vec<u64> {
        let most = most.max(2);
        if !self.is_log {
            let step = step(self.to - self.from, most as u64);
            return (self.from.div_ceil(step)..=self.to / step).map(|times| times * step).collect();
        }
        let within = |every: usize| -> Vec<u64> {
            let values = std::iter::once(0).chain(round_numbers().step_by(every));
            values.filter(|value| (self.from..=self.to).contains(value)).collect()
        };
        [1, 3, 6].into_iter().map(within).find(|ticks| ticks.len() <= most + 3).unwrap_or_else(|| within(12))
    }

    /// The longest that a tick's label gets.
    pub fn widest_label(self) -> String {
        grouped(self.to)
    }
}
