//! Whether leaping pays. Nothing but trying can tell, so a small share of a run's work is staked on it.
//!
//! All work is counted in tiles stepped, and never timed, so a run makes the same choices on a busy machine. A leap
//! earns what the tiles would have taken for it, and leaping goes on for as long as some of the stake is left.

/// The work that a light world gets as tiles first. That is enough to find a short period.
const HEAD_START: f64 = 20_000.0;
/// The most of a run's expected work that may be lost.
const RISKED_SHARE: f64 = 0.04;

/// A run may settle long before its end, so no more is staked than this many times its work so far.
const BOLDNESS: f64 = 4.0;

/// Turning a grid of some weight into a tree and back.
pub fn conversion(weight: u64) -> f64 {
    500.0 + 5.0 * weight as f64
}

#[derive(Default)]
pub struct Wager {
    /// Both as tiles and in leaps.
    work: f64,
    lost: f64,
    /// The work before which there is no point in asking again.
    next_try: f64,
    /// What a generation lately cost as tiles, for each unit of a grid's weight.
    activity: Option<f64>,
    /// What is left of the stake, while leaping.
    credit: Option<f64>,
    stake: f64,
    /// The work at which the tiles next get a chance to find a period.
    next_look: f64,
}

impl Wager {
    #[inline]
    pub fn count_visit(&mut self, work: f64, generations: u32, weight: u64) {
        self.work += work;
        self.activity = Some(work / f64::from(generations) / weight.max(1) as f64);
    }

    /// What `generations` would cost as tiles.
    pub fn worth(&self, generations: u64, weight: f64) -> f64 {
        self.activity.unwrap_or(0.1) * weight * generations as f64
    }

    /// Whether to leap now. If so, [`Self::fold`] follows in the end.
    #[inline]
    pub fn is_on(&mut self, weight: u64, generations_left: u64) -> bool {
        if self.work < self.next_try || self.work + conversion(weight) < HEAD_START {
            return false;
        }
        let ahead = self.worth(generations_left, weight as f64);
        if self.credit.is_some() {
            return ahead > conversion(weight) / 2.0;
        }
        let stake = (BOLDNESS * (self.work + conversion(weight))).min((self.work + ahead) * RISKED_SHARE) - self.lost;
        let is_on = stake.min(ahead / 2.0) > conversion(weight);
        if is_on {
            self.stake = stake;
            self.credit = Some(stake);
        }
        is_on
    }

    /// The most work for a leap that would earn `worth`.
    pub fn allowance(&self, worth: f64) -> u64 {
        (self.credit.unwrap_or(0.0) + worth) as u64
    }

    /// Work that earns nothing.
    pub fn charge(&mut self, work: f64) {
        self.count_leap(work, 0.0);
    }

    /// Past winnings count only up to the work so far, or a world that turns to chaos would never be given back.
    pub fn count_leap(&mut self, work: f64, worth: f64) {
        self.work += work;
        self.credit = self.credit.map(|credit| (credit + worth - work).min(self.stake + self.work));
    }

    /// Leaves the world to the tiles until the work so far has grown by `share`.
    pub fn fold(&mut self, share: f64) {
        let lost = self.credit.take().map_or(0.0, |credit| self.stake - credit);
        self.lost = (self.lost + lost).max(0.0);
        self.next_try = self.work + (self.work * share).max(HEAD_START / 4.0);
    }

    /// For a world that stays in one place: whether the tiles should look for its period now. They get a sixteenth of
    /// the work, at ever longer intervals.
    pub fn folds_for_a_look(&mut self, weight: u64) -> bool {
        let look = (self.work / 16.0).max(HEAD_START);
        let is_due = self.work >= self.next_look && look > 4.0 * conversion(weight);
        if is_due {
            self.fold(0.0);
            self.next_try = self.work + look;
            self.next_look = 4.0 * self.next_try;
        }
        is_due
    }
}
