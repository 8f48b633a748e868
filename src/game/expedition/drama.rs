//! Sounds and animations for what happens as a turn plays out.

use bevy::prelude::*;

use super::state::{ExpeditionState, MODE};
use crate::{
    game::{
        board::Flourish,
        messages::Cue,
        schedule::Step,
        ui::theme::{self, ACCENT, GOOD, HEALTH, WEAK},
    },
    play::expedition::board::{Board, Event, NEST_RADIUS, News, Outcome, PULSE_RADIUS, shapes::AREA},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_showing.in_set(Step::React).run_if(in_state(MODE)));
}

fn follow_showing(
    mut state: ResMut<ExpeditionState>,
    mut cues: MessageWriter<Cue>,
    mut flourishes: MessageWriter<Flourish>,
) {
    let Some((showing, _)) = &mut state.showing else { return };
    for (event, before) in showing.events.drain(..) {
        cues.write(cue(event.news));
        flourishes.write_batch(flourishes_of(event, &before));
    }
    if let Some((showing, _)) = state.showing.take_if(|(showing, _)| showing.is_over()) {
        cues.write_batch(
            showing.board.outcome().map(|outcome| if outcome == Outcome::Won { Cue::Win } else { Cue::Lose }),
        );
    }
}

fn cue(news: News) -> Cue {
    match news {
        _ if news.cost() > Some(0) => Cue::Damage,
        News::Cracked { .. } => Cue::Crack,
        News::NestFell { .. } => Cue::Collapse,
        _ => Cue::Burst,
    }
}

fn flourishes_of(Event { generation, at, news }: Event, before: &Board) -> Vec<Flourish> {
    let brood = |nest: usize| theme::color(before.nests[nest].form(generation).color);
    let ring = |radius: i32, color| Flourish::Ring { at, radius: radius as f32, color };
    let pulse = ring(PULSE_RADIUS + i32::from(before.perks.pulse), HEALTH);
    let price = |cost: i32| match cost {
        0 => Flourish::Words { at, text: "Shielded".into(), color: ACCENT },
        _ => Flourish::Words { at, text: format!("−{cost} health"), color: HEALTH },
    };
    match news {
        News::HeartHit { cost, .. } => vec![pulse, price(cost)],
        News::Pulsed => vec![pulse],
        News::Ripened { cost, .. } => vec![ring(AREA.right, HEALTH), price(cost)],
        News::MeadowLost { cost } => vec![price(cost)],
        News::Cracked { damage, .. } => {
            vec![ring(2 * NEST_RADIUS, GOOD), Flourish::Words { at, text: format!("−{damage} shell"), color: GOOD }]
        }
        News::NestFell { nest } => {
            let organisms = before.world.grid().organisms(AREA).into_iter();
            let own = organisms.filter(|&(.., species)| species == before.nests[nest].species);
            let cells = own.map(|(x, y, _)| (x, y)).collect();
            vec![Flourish::Collapse { from: at, cells, color: brood(nest) }, ring(AREA.right / 2, brood(nest))]
        }
        News::SporeLanded { nest } => {
            vec![Flourish::Throw { from: before.nests[nest].at, to: at, color: brood(nest) }, ring(6, brood(nest))]
        }
        News::Released(creature) => vec![ring(8, theme::color(creature.color))],
        News::Snuffed | News::Grounded | News::Glanced(_) => vec![ring(5, WEAK)],
        News::Mended { nest } => vec![Flourish::Words { at, text: "Mended".into(), color: brood(nest) }],
        News::Changed { nest } => vec![ring(AREA.right, brood(nest))],
    }
}
