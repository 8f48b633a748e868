//! Sound, rendered to a buffer.

use std::time::Duration;

use kindred::{
    engine::Engine,
    play::{bestiary, meals},
    sound::{self, Activity, Cue, Frame, Mixer, Player, Voice},
    world::{CellGrid, Edges, Rect, World},
};

use crate::{
    listening::{RATE, is_silence, likeness, loudness, peak, semitones, steepest},
    support::{advanced, gallery_world, pattern, soup},
};

fn mixer() -> Mixer {
    Mixer::new(Player::USUAL_RATE)
}

fn render(mixer: &mut Mixer, seconds: f32) -> Vec<Frame> {
    let mut frames = vec![[1.0; 2]; (seconds * RATE as f32) as usize];
    mixer.fill(&mut frames);
    frames
}

pub fn sound_of(cue: Cue) -> Vec<Frame> {
    let mut mixer = mixer();
    mixer.play(cue);
    render(&mut mixer, 1.5)
}

fn activity(before: &World, after: &World) -> Option<Activity> {
    let area = after.grid().area();
    Activity::between(before, after, area, &Voice::all_of(after), &meals::between(before, after, area))
}

/// Four seconds of a world, which changes by `stride` generations `changes` times a second.
fn listen(mixer: &mut Mixer, mut world: World, changes: usize, stride: u64) -> Vec<Frame> {
    let mut engine = Engine::single_threaded();
    let change = |_| {
        let before = world.clone();
        engine.advance(&mut world, stride).unwrap();
        activity(&before, &world).into_iter().for_each(|activity| mixer.follow(activity));
        render(mixer, 1.0 / changes as f32)
    };
    (0..4 * changes).flat_map(change).collect()
}

fn world_of(rle: &str, left: i32) -> World {
    let mut grid = CellGrid::new(192, 48);
    grid.paste(&pattern(rle), left, 20);
    World::new(grid, 1)
}

#[test]
fn every_cue_is_prompt_audible_bounded_and_ends() {
    for (cue, rate) in Cue::ALL.into_iter().zip([48_000, 44_100, 16_000].into_iter().cycle()) {
        let mut mixer = Mixer::new(rate);
        mixer.play(cue);
        let mut frames = vec![[0.0; 2]; 7 * rate as usize];
        mixer.fill(&mut frames);
        assert!(peak(&frames[..1]) < 1e-3 && peak(&frames[..rate as usize / 20]) > 0.02, "{cue:?} starts badly");
        assert!((0.08..0.8).contains(&peak(&frames)), "{cue:?} peaks at {}", peak(&frames));
        let end = frames.iter().rposition(|frame| !is_silence(&[*frame])).unwrap();
        assert!(peak(&frames[end - 100..]) < 1e-4, "{cue:?} is cut off");
        assert!(mixer.is_silent(), "{cue:?} goes on");
    }
}

#[test]
fn no_two_cues_are_alike_and_the_big_ones_are_big() {
    let sounds = Cue::ALL.map(|cue| (cue, sound_of(cue)));
    let is_big = |cue| matches!(cue, Cue::Collapse | Cue::Win | Cue::Lose);
    for (place, (cue, sound)) in sounds.iter().enumerate() {
        for (other, other_sound) in &sounds[..place] {
            assert!(likeness(sound, other_sound) < 0.8, "{cue:?} is like {other:?}");
        }
        assert_eq!(loudness(&sound[RATE..]) > 0.015, is_big(*cue), "{cue:?}");
    }
}

#[test]
fn a_flood_of_cues_stays_in_range() {
    let mut flooded = mixer();
    for _ in 0..20 {
        Cue::ALL.into_iter().for_each(|cue| flooded.play(cue));
        assert!((0.05..=0.9).contains(&peak(&render(&mut flooded, 0.08))));
    }
}

#[test]
fn repeats_of_a_cue_count_once() {
    let mut repeated = mixer();
    (0..30).for_each(|_| repeated.play(Cue::Damage));
    assert!(render(&mut repeated, 1.5) == sound_of(Cue::Damage));
}

#[test]
fn the_volume_scales_and_mute_fades_to_silence() {
    let full = sound_of(Cue::Lose);
    let mut mixer = mixer();
    mixer.set_volume(0.5);
    mixer.play(Cue::Lose);
    let mut heard = render(&mut mixer, 0.5);
    assert!((peak(&heard) / peak(&full[..RATE / 2]) - 0.25).abs() < 0.01);
    let smoothest = steepest(&heard);
    mixer.set_volume(0.0);
    heard.extend(render(&mut mixer, 0.05));
    assert!(steepest(&heard) <= smoothest && mixer.is_silent());
    mixer.play(Cue::Win);
    assert!(is_silence(&listen(&mut mixer, soup(60, 60, 2, 1), 8, 1)));
    mixer.set_volume(1.0);
    assert!(is_silence(&render(&mut mixer, 1.0)), "what was muted must not come back");
}

#[test]
fn the_texture_follows_how_much_is_born() {
    let [still, blinker, busy] = [world_of("2o$2o!", 90), world_of("3o!", 90), soup(120, 90, 3, 1)]
        .map(|world| listen(&mut mixer(), world, 12, 1));
    assert!(is_silence(&still));
    assert!(peak(&blinker) > 0.02 && loudness(&busy) > 2.0 * loudness(&blinker));
}

#[test]
fn the_texture_keeps_to_the_scale_and_stops_with_the_world() {
    let mut mixer = mixer();
    let heard = listen(&mut mixer, soup(120, 90, 4, 2), 12, 1);
    let mut classes = [0.0; 12];
    for strengths in heard.chunks(RATE / 2).map(semitones) {
        strengths.iter().enumerate().for_each(|(semitone, strength)| classes[semitone % 12] += strength * strength);
    }
    let in_scale: f64 = [0, 2, 4, 7, 9].map(|class| classes[class]).iter().sum();
    assert!(in_scale > 0.95 * classes.iter().sum::<f64>(), "{classes:?}");
    assert!(peak(&render(&mut mixer, 4.0)[2 * RATE..]) < 1e-3 && mixer.is_silent());
}

#[test]
fn top_speed_is_no_louder() {
    let calm = loudness(&listen(&mut mixer(), gallery_world("Spirals"), 8, 1));
    let fast = listen(&mut mixer(), gallery_world("Spirals"), 60, 11);
    assert!((0.5..1.5).contains(&(loudness(&fast) / calm)));
}

#[test]
fn many_species_are_no_louder() {
    let mut crowd = World::new(CellGrid::new(200, 200), 255);
    for id in 0..255 {
        let (left, top) = (i32::from(id % 16) * 12, i32::from(id / 16) * 12);
        crowd.grid_mut().fill(Rect::new(left + 1, top + 1, 3, 1), Some(id));
    }
    assert!((0.01..0.35).contains(&peak(&listen(&mut mixer(), crowd, 30, 1))));
}

#[test]
fn a_step_sounds_but_a_jump_an_edit_and_going_back_do_not() {
    let start = soup(60, 60, 2, 3);
    let heard = |before: &World, after: &World| {
        let mut mixer = mixer();
        activity(before, after).into_iter().for_each(|activity| mixer.follow(activity));
        render(&mut mixer, 0.5)
    };
    assert!(peak(&heard(&start, &advanced(&start, 1))[..RATE / 50]) > 0.02);
    assert!(is_silence(&heard(&start, &advanced(&start, 40))));
    assert!(is_silence(&heard(&advanced(&start, 1), &start)));
    assert!(is_silence(&heard(&start, &soup(60, 60, 2, 4))));
}

#[test]
fn life_is_heard_on_its_side() {
    let left = world_of("3o!", 10);
    let heard = listen(&mut mixer(), left.clone(), 8, 1);
    let ear = |ear: usize| heard.iter().map(|frame| frame[ear].powi(2)).sum::<f32>();
    assert!(ear(0) > 2.0 * ear(1));
}

#[test]
fn life_out_of_view_is_not_heard() {
    let left = world_of("3o!", 10);
    let elsewhere = Rect::new(100, 0, 90, 48);
    assert!(Activity::between(&left, &advanced(&left, 1), elsewhere, &Voice::all_of(&left), &[]).is_none());
}

#[test]
fn a_crowded_view_is_heard_only_around_its_middle() {
    let is_heard = |world: &World| activity(world, &advanced(world, 1)).is_some();
    let mut world = World { edges: Edges::Wrap, ..World::new(CellGrid::new(1440, 1440), 1) };
    world.grid_mut().paste(&pattern("3o!"), 20, 20);
    assert!(is_heard(&world));
    for (x, y) in Rect::new(0, 0, 30, 30).points() {
        world.grid_mut().fill(Rect::new(48 * x + 5, 48 * y + 5, 2, 2), Some(0));
    }
    assert!(!is_heard(&world));
    world.grid_mut().paste(&pattern("3o!"), 740, 740);
    assert!(is_heard(&world));
}

#[test]
fn eating_adds_soft_ticks() {
    let before = gallery_world("Wolves");
    let after = advanced(&before, 1);
    let area = after.grid().area();
    let [fed, unfed] = [meals::between(&before, &after, area), Vec::new()].map(|meals| {
        let mut mixer = mixer();
        let beat = |_| {
            mixer.follow(Activity::between(&before, &after, area, &Voice::all_of(&after), &meals).unwrap());
            render(&mut mixer, 0.1)
        };
        (0..30).flat_map(beat).collect::<Vec<_>>()
    });
    let ticks: Vec<Frame> = fed.iter().zip(&unfed).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]).collect();
    assert!(peak(&ticks) > 0.01 && loudness(&ticks) < 0.5 * loudness(&unfed));
}

#[test]
fn a_plain_species_keeps_its_own_voice_when_another_goes() {
    let mut classic = World::new(CellGrid::new(9, 9), 12);
    let voices = Voice::all_of(&classic);
    assert!(voices.iter().enumerate().all(|(place, voice)| voice.is_some() && !voices[..place].contains(voice)));
    classic.remove_species(0);
    assert_eq!(Voice::all_of(&classic), voices[1..]);
}

#[test]
fn a_creature_has_its_own_voice_in_any_company_and_stone_has_none() {
    let voice_of_last = |names: &[&str]| {
        let mut world = World::new(CellGrid::new(9, 9), 1);
        let ids: Vec<_> = names.iter().map(|name| bestiary::find(name).unwrap().add_to(&mut world).unwrap()).collect();
        Voice::all_of(&world)[usize::from(ids[ids.len() - 1])]
    };
    assert_eq!(voice_of_last(&["Grass", "Rabbit"]), voice_of_last(&["Ivy", "Fox", "Stone", "Rabbit"]));
    assert_ne!(voice_of_last(&["Grass", "Rabbit"]), voice_of_last(&["Grass", "Sheep"]));
    assert_eq!(voice_of_last(&["Stone"]), None);
}

#[test]
fn a_player_rests_after_its_sound_and_a_remote_never_waits() {
    let (remote, mut player) = sound::connect();
    remote.set_volume(1.0);
    (0..10_000).for_each(|_| remote.play(Cue::Win));
    player.ignore_for(Duration::from_millis(200));
    remote.play(Cue::Place);
    assert!(player.wait());
    let mut frames = vec![[0.0; 2]; 3 * RATE / 2];
    player.fill(&mut frames);
    assert!(frames == sound_of(Cue::Place) && !player.is_done());
    (0..3).for_each(|_| player.fill(&mut frames));
    assert!(player.is_done());
    drop(remote);
    assert!(!player.wait());
}
