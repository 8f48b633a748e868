//! Fights and cards in words.

use super::{
    board::{Aim, Board, Event, News},
    catalog::{Card, Enemy, Kind, Known, Listed, Perks},
    outlook::Outlook,
    route::{Encounter, Rank},
};

/// The most things that the line after a turn tells of.
const MAX_TOLD: usize = 4;

/// "A", "A and B" or "A, B and C".
fn listed(mut names: Vec<String>) -> String {
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn price(cost: i32) -> String {
    if cost > 0 { format!("−{cost} health") } else { "shielded".into() }
}

/// Who is fought.
pub fn foes(encounter: &Encounter) -> String {
    match encounter.rank {
        Rank::Boss => encounter.region.boss.name.clone(),
        _ => listed(encounter.enemies.iter().map(ToString::to_string).collect()),
    }
}

/// What a fight asks for.
pub fn briefing(encounter: &Encounter) -> String {
    let foes = foes(encounter);
    match (encounter.rank, encounter.aim, &encounter.enemies[..]) {
        (Rank::Boss, ..) => format!("{foes} {}", encounter.region.boss.text),
        (Rank::Elite, _, [hunter, prey, ..]) => {
            format!("{hunter} would eat {prey}, but a ridge keeps them apart. You are lent a Breach to open it.")
        }
        (_, Aim::Overrun, _) => format!("Keep {foes} from your hearts, and crack every nest with your creatures."),
        (_, Aim::HoldOut, _) => {
            format!("Keep {foes} from your hearts until the last turn. These nests cannot be cracked.")
        }
        (_, Aim::SaveMeadow, _) => {
            format!("Keep {foes} from your hearts and the pale meadow until the last turn, or bring their nests down.")
        }
    }
}

/// Some enemies, sorted into their kinds.
pub fn by_kind(enemies: &[Known<Enemy>]) -> String {
    let group = |kind: Kind| {
        let members = Enemy::all().filter(|enemy| enemy.kind == kind && enemies.contains(enemy));
        let names: Vec<String> = members.map(|enemy| enemy.to_string()).collect();
        (!names.is_empty()).then(|| format!("{} ({})", kind.plural(), names.join(", ")))
    };
    listed(Kind::ALL.into_iter().filter_map(group).collect())
}

impl Aim {
    pub fn title(self) -> &'static str {
        match self {
            Self::Overrun => "Bring down every nest",
            Self::HoldOut => "Hold out",
            Self::SaveMeadow => "Save the meadow",
        }
    }
}

/// An event as something that is coming, to stand beside where it happens. Lesser ones have no words.
pub fn forecast(board: &Board, event: &Event) -> Option<String> {
    Some(match event.news {
        News::HeartHit { nest, .. } => format!("{} will reach it", board.nests[nest].form(event.generation - 1)),
        News::Ripened { .. } => "Ripe".into(),
        News::MeadowLost { .. } => "A quarter eaten".into(),
        News::Cracked { by, damage, .. } => format!("{}: −{damage} shell", by.map_or("Its rival", |by| &by.get().name)),
        News::NestFell { .. } => "It falls".into(),
        News::Changed { nest } => format!("Turns into {}", board.nests[nest].form(event.generation)),
        News::Mended { .. } => "Mends".into(),
        News::Snuffed => "Goes out".into(),
        News::Glanced(creature) => format!("{creature}: over the limit"),
        News::Grounded => "Hits stone".into(),
        News::Pulsed | News::SporeLanded { .. } | News::Released(_) => return None,
    })
}

/// An event that costs health, as something that has happened.
pub fn blow(board: &Board, event: &Event) -> Option<String> {
    let enemy = |nest: usize| board.nests[nest].form(event.generation.saturating_sub(1));
    let heart = ["top", "middle", "bottom"].into_iter().zip(&board.hearts).find(|(_, heart)| heart.at == event.at);
    let cause = match event.news {
        News::HeartHit { nest, .. } => format!("{} reached the {} heart", enemy(nest), heart?.0),
        News::Ripened { nest, .. } => format!("{} stood ripe", board.nests[nest].title()),
        News::MeadowLost { .. } => "a quarter of the meadow was eaten".into(),
        _ => return None,
    };
    Some(format!("{cause} ({})", price(event.news.cost()?)))
}

/// What the first turn of an outlook came to, and why, in one line.
pub fn report(outlook: &Outlook) -> String {
    let board = outlook.start();
    let feasts = outlook.feasts();
    let tell = |event: &Event| {
        let enemy = |nest: usize| board.nests[nest].form(event.generation.saturating_sub(1));
        let next = outlook.events.iter().skip_while(|other| !std::ptr::eq(*other, event)).nth(1);
        let falls = |nest| next.is_some_and(|next| next.news == News::NestFell { nest });
        Some(match event.news {
            News::HeartHit { .. } | News::Ripened { .. } | News::MeadowLost { .. } => (0, blow(board, event)?),
            News::Cracked { nest, by, .. } => {
                let deed = if falls(nest) { "brought down" } else { "cracked" };
                (
                    1,
                    format!(
                        "{} {deed} {}",
                        by.map_or("its rival".into(), |by| by.to_string()),
                        board.nests[nest].title()
                    ),
                )
            }
            News::Changed { nest } => {
                (2, format!("{} turned into {}", enemy(nest), board.nests[nest].form(event.generation)))
            }
            News::Mended { nest } => (2, format!("{} mended, since nothing cracked it", board.nests[nest].title())),
            News::Glanced(creature) => (2, format!("{creature} came to a nest that could lose no more this turn")),
            News::Grounded => (2, "a ship ran into stone".into()),
            News::Snuffed => (2, "a lantern was overrun and went out".into()),
            News::SporeLanded { nest } => (4, format!("a spore of {} landed", enemy(nest))),
            News::Pulsed | News::NestFell { .. } | News::Released(_) => return None,
        })
    };
    let mut parts: Vec<(u8, String)> = outlook.this_turn().filter_map(tell).collect();
    let meals = feasts.iter().filter(|feast| feast.is_players || feast.cells > 20).take(2);
    parts.extend(meals.map(|feast| (3, format!("{} ate {} {}", feast.hunter, feast.cells, feast.prey))));
    parts.extend(outlook.unfed(&feasts).map(|creature| (2, format!("{creature} found nothing more to eat"))));
    parts.sort_by_key(|(rank, _)| *rank);
    parts.dedup_by(|next, kept| next.0 > 0 && next == kept);
    let line = parts.into_iter().take(MAX_TOLD).map(|(_, text)| text).collect::<Vec<_>>().join("; ");
    let mut letters = line.chars();
    match letters.next() {
        Some(first) => format!("{}{}.", first.to_uppercase(), letters.as_str()),
        None => "The enemy grew on unhindered.".into(),
    }
}

/// A card's figures, a line each.
pub fn facts(card: Card, perks: Perks) -> Vec<String> {
    let design = card.design;
    let own = card.perks(perks);
    let lifetime = card.lifetime(perks);
    let mut facts = Vec::new();
    if let Some(creature) = design.releases {
        let diet = listed(creature.eats.iter().map(|kind| kind.plural().into()).collect());
        facts.push(format!("Eats {}", if creature.eats.len() == Kind::ALL.len() { "anything" } else { &diet }));
        facts.push(format!("Lives {lifetime} generations"));
        facts.extend((card.sting(perks) > 0).then(|| format!("Cracks a nest by {}", card.sting(perks))));
    }
    facts.extend(design.ship.map(|ship| format!("Flies {} cells", ship.range + i32::from(own.range))));
    facts.extend(design.wall.map(|length| format!("{} cells long", length + i32::from(own.size))));
    facts.extend(design.light.map(|radius| format!("Lights {} cells around", radius + i32::from(own.light))));
    facts.extend(design.gene.map(|_| format!("Lasts {lifetime} generations")));
    facts
}

/// What upgrading a card changes.
pub fn upgrade(card: Card) -> String {
    let Perks { discount, life, size, sting, range, light, landing_light, gene_time, .. } = card.design.upgrade;
    let gains = [
        (discount, "costs # less"),
        (sting, "cracks # more"),
        (life, "lives # generations longer"),
        (gene_time, "lasts # generations longer"),
        (size, "is # cells wider"),
        (range, "flies # cells further"),
        (light, "lights # cells further"),
        (landing_light, "lights # cells around where it lands"),
    ];
    let gains = gains.into_iter().filter(|&(amount, _)| amount != 0);
    listed(gains.map(|(amount, words)| words.replace('#', &amount.to_string())).collect())
}
