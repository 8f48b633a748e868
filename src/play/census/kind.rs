//! What an object is, wherever it lies and whichever way it faces, and what people call it.

use std::{collections::HashMap, fmt, sync::LazyLock};

use serde::Deserialize;

use super::patch::{Cycle, Patch};
use crate::{
    formats::apgcode,
    world::{CellGrid, Rect, Rule},
};

pub const UNNAMED: &str = "unnamed";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    pub code: Code,
    pub period: u32,
    /// How far it moves in a period: along its longer axis, and along the other.
    pub travel: (u32, u32),
}

impl Kind {
    pub(super) fn of(patch: &Patch, rule: Rule, Cycle { period, shift }: Cycle) -> Self {
        let phases = std::iter::successors(Some(patch.clone()), |phase| phase.stepped(rule)).take(period as usize);
        let cells = apgcode::canonical(phases.map(|phase| phase.cells().collect()));
        let code = match (period, shift) {
            (1, (0, 0)) => format!("xs{}_{cells}", patch.population()),
            (_, (0, 0)) => format!("xp{period}_{cells}"),
            _ => format!("xq{period}_{cells}"),
        };
        let [across, down] = [shift.0, shift.1].map(i32::unsigned_abs);
        Self { code: Code(code), period, travel: (across.max(down), across.min(down)) }
    }

    pub fn is_still(&self) -> bool {
        self.period == 1 && self.travel.0 == 0
    }

    /// "still life", "period 6" or "c/4 diagonal".
    pub fn behaviour(&self) -> String {
        match self.travel {
            _ if self.is_still() => "still life".into(),
            (0, _) => format!("period {}", self.period),
            (cells, 0) => format!("{} orthogonal", speed(cells, self.period)),
            (cells, aside) if cells == aside => format!("{} diagonal", speed(cells, self.period)),
            (cells, aside) => format!("({cells},{aside})c/{} oblique", self.period),
        }
    }
}

/// In lowest terms, as a share of `c`, one cell a generation.
fn speed(cells: u32, period: u32) -> String {
    let shared =
        (1..=cells).rfind(|&factor| cells.is_multiple_of(factor) && period.is_multiple_of(factor)).unwrap_or(1);
    match (cells / shared, period / shared) {
        (1, 1) => "c".into(),
        (1, period) => format!("c/{period}"),
        (cells, period) => format!("{cells}c/{period}"),
    }
}

impl fmt::Display for Kind {
    /// "Beehive", "Glider, c/4 diagonal" or "unnamed, period 6".
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.code.name() {
            Some(name) if self.is_still() => f.write_str(name),
            name => write!(f, "{}, {}", name.unwrap_or(UNNAMED), self.behaviour()),
        }
    }
}

/// An apgcode.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, Deserialize)]
pub struct Code(pub String);

impl Code {
    pub fn name(&self) -> Option<&'static str> {
        NAMES.get(self).map(|named| named.name.as_str())
    }

    /// Higher for what Life's soups leave less often, and highest for what has no name.
    pub fn rarity(&self) -> usize {
        NAMES.get(self).map_or(usize::MAX, |named| named.rank)
    }

    /// Whether soups seldom leave it, which is known only for Life.
    pub fn is_rare(&self, rule: Rule) -> bool {
        rule == Rule::LIFE && !NAMES.get(self).is_some_and(|named| named.is_common)
    }

    /// Its cells, in a grid that just fits them, unless no census could have given this code.
    pub fn cells(&self) -> Option<CellGrid> {
        let patch = Patch::of(apgcode::decode(&self.0)?.into_iter())?;
        let bounds @ Rect { left, top, .. } = patch.bounds();
        let mut grid = CellGrid::new(bounds.width(), bounds.height());
        patch.cells().for_each(|(x, y)| grid.set(x - left, y - top, Some(0)));
        Some(grid)
    }
}

/// Every code that has a name.
pub fn named_codes() -> impl Iterator<Item = &'static Code> {
    NAMES.keys()
}

struct Named {
    name: String,
    rank: usize,
    is_common: bool,
}

static NAMES: LazyLock<HashMap<Code, Named>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Lists {
        common: Vec<(Code, String)>,
        others: Vec<(Code, String)>,
    }
    let Lists { common, others } =
        toml::from_str(include_str!("../../../assets/objects.toml")).expect("built-in assets are valid");
    let commons = common.len();
    let ranked = common.into_iter().chain(others).enumerate();
    ranked.map(|(rank, (code, name))| (code, Named { name, rank, is_common: rank < commons })).collect()
});
