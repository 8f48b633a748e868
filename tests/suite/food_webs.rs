//! Building and changing a food web through the real panels.

use bevy_egui::egui::{Key, Modifiers, PointerButton, vec2};
use kindred::{
    formats::parse,
    game::board::Appetites,
    play::edit::sprinkle,
    world::{Species, SpeciesId},
};

use crate::{
    app::{Game, empty},
    support::{advanced, gallery_world, soup},
};

impl Game {
    fn add(&mut self, creature: &str) {
        self.click("Add species");
        self.click(creature);
    }

    fn id_of(&self, name: &str) -> SpeciesId {
        self.world().species().iter().position(|species| species.name.as_deref() == Some(name)).unwrap() as SpeciesId
    }

    fn species(&self, name: &str) -> &Species {
        &self.world().species()[usize::from(self.id_of(name))]
    }

    fn eats(&self, hunter: &str, prey: &str) -> bool {
        self.species(hunter).eats.contains(&self.species(prey).label)
    }

    fn drag_arrow(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|name| self.place_of(&format!("{name} in the food web")));
        self.button(PointerButton::Primary, from, true);
        self.hover(from.lerp(to, 0.5));
        self.button(PointerButton::Primary, to, false);
        self.settle();
    }
}

#[test]
fn a_food_chain_is_built_from_nothing_with_the_mouse() {
    let mut game = Game::new(soup(20, 20, 3, 1));
    game.click("Worlds");
    game.click("Empty world");
    game.click("Grass");
    game.drag_cells((30, 45), (110, 45));
    ["Rabbit", "Fox", "Fire"].into_iter().for_each(|creature| game.add(creature));
    game.click("Stone wall");
    game.drag_cells((20, 70), (60, 70));
    assert!(game.eats("Rabbit", "Grass") && game.eats("Fox", "Rabbit") && game.eats("Fire", "Grass"));
    assert_eq!(game.world().grid().get(40, 70), Some(game.id_of("Stone")));
    assert_eq!(game.world().trails().heads().len(), 5);
}

#[test]
fn arrows_are_dragged_in_and_out_and_thicken_with_eating() {
    let mut game = Game::new(empty(60, 60, 1));
    game.add("Grass");
    game.drag_cells((10, 30), (50, 30));
    game.add("Life");
    game.drag_arrow("Life", "Grass");
    assert!(game.eats("Life", "Grass") && !game.eats("Grass", "Life"));
    let appetite = |game: &Game| game.get::<Appetites>().of(game.id_of("Life"), game.id_of("Grass"));
    game.click("Brush");
    game.drag_cells((10, 30), (50, 30));
    let before = appetite(&game);
    game.click("Step");
    assert!(appetite(&game) > before);
    game.drag_arrow("Life", "Grass");
    assert!(!game.eats("Life", "Grass"));
    game.click("Undo");
    assert!(game.eats("Life", "Grass"));
}

#[test]
fn tweaks_and_mutations_work_while_playing_and_can_be_undone() {
    let mut game = Game::new(soup(60, 60, 1, 1));
    let rule = |game: &Game| game.world().species()[0].rule;
    let mut rules = vec![rule(&game)];
    game.click("Play");
    let hardiest = game.place_of("Hardy") + vec2(50.0, 0.0);
    game.drag(PointerButton::Primary, hardiest, hardiest);
    rules.push(rule(&game));
    game.click("Mutate");
    assert!(game.shows("mutated: it"));
    assert!(game.sandbox().is_playing() && rule(&game) != rules[1] && rules[1] != rules[0]);
    while let Some(earlier) = rules.pop() {
        game.click("Undo");
        assert_eq!(rule(&game), earlier);
    }
}

#[test]
fn a_trail_is_one_row_and_goes_with_its_species() {
    let mut game = Game::new(soup(30, 30, 2, 1));
    game.click("Trail");
    assert!(game.world().trails().behind(0).len() == 4 && !game.shows("Tide's trail"));
    game.click("Remove");
    assert_eq!(game.world().species().len(), 1);
}

#[test]
fn a_kept_species_is_there_after_a_restart_until_it_is_forgotten() {
    let mut game = Game::new(empty(9, 9, 1));
    game.type_into("Rule", "B36/S125");
    game.type_into("Name", "Fern");
    game.click("Keep");
    game.click("Mutate");
    game.click("Keep");
    let mut game = game.restart(soup(9, 9, 1, 1));
    game.add("Fern");
    assert_eq!(game.species("Fern").rule.to_string(), "B36/S125");
    game.click("Add species");
    game.click("Forget Fern");
    assert!(game.widgets().iter().all(|widget| widget.label != "Forget Fern") && game.shows("Forget Fern 2"));
}

#[test]
fn patterns_of_other_rule_families_bring_their_species_once() {
    for text in ["x = 7, y = 1, rule = WireWorld\nBA5C!", "x = 3, y = 3, rule = 345/2/4\n2A$2B$.AC!"] {
        let mut game = Game::new(empty(60, 60, 2));
        game.paste(text);
        game.drag_cells((15, 30), (15, 30));
        game.drag_cells((45, 30), (45, 30));
        game.key(Key::Period);
        let alone = advanced(&parse(text).unwrap(), 1).populations();
        let expected: Vec<u64> = [0, 0].into_iter().chain(alone.iter().map(|count| 2 * count)).collect();
        assert_eq!(game.world().populations(), expected, "{text}");
    }
}

#[test]
fn seeding_lays_out_stone_and_reseeding_keeps_it() {
    let mut game = Game::new(soup(90, 60, 2, 1));
    let stone = |game: &Game| {
        let mut cells = game.world().grid().organisms(game.world().frame());
        cells.retain(|cell| cell.2 == game.id_of("Stone"));
        cells
    };
    game.click("Seed");
    for (before, after) in [("As it is", "Caves"), ("Caves", "As it is")] {
        game.click(before);
        game.click(after);
        game.click("Seed a new world");
    }
    let caves = stone(&game);
    let before = game.world().grid().clone();
    game.key(Key::N);
    assert!(caves.len() > 500 && stone(&game) == caves && *game.world().grid() != before);
}

#[test]
fn a_copy_finds_its_species_after_their_trail_has_changed() {
    let mut game = Game::new(gallery_world("Heath"));
    game.press(Modifiers::COMMAND, Key::A);
    game.press(Modifiers::COMMAND, Key::C);
    let no_trail = game.place_of("Trail") - vec2(50.0, 0.0);
    game.drag(PointerButton::Primary, no_trail, no_trail);
    let species = game.world().species().to_vec();
    assert_eq!(game.world().trails().heads().len(), species.len());
    game.press(Modifiers::COMMAND, Key::V);
    game.drag_cells((70, 45), (70, 45));
    assert!(game.world().species() == species && game.sandbox().history().next_undo() == Some("Stamp"));
}

#[test]
fn the_brush_never_falls_to_a_trail() {
    let mut game = Game::new(gallery_world("Heath"));
    game.add("Fox");
    game.click("Undo");
    game.click("Brush");
    game.drag_cells((70, 45), (70, 45));
    assert_eq!(game.world().grid().get(70, 45), Some(game.id_of("Grass")));
}

#[test]
fn sprinkling_leaves_a_circuit_alone() {
    let circuit = gallery_world("Prime sieve");
    let mut sprinkled = circuit.clone();
    sprinkle(&mut sprinkled, &mut rand::rng());
    assert_eq!(sprinkled, circuit);
}
