//! The match on the table, the one being set up, and saving as play goes on.

use bevy::prelude::*;

use crate::{
    game::{
        board::Inspector,
        grid::{GroundRole, OnBoard},
        messages::Cue,
        mode::Mode,
        persistence::{DataFolder, Preferences},
        schedule::Step,
        ui::Notice,
    },
    play::{
        duel::{DuelEvent, Match, Placement, Player, ROUNDS, Table, maps},
        edit::{Point, Turn},
        field::Field,
        playback::Playback,
        store::Slot,
    },
};

pub const MODE: Mode = Mode("Duel");
/// The prompts stop after this many rounds.
const ROUNDS_TAUGHT: usize = 3;

/// Who plays the next match, and where.
#[derive(Clone, PartialEq)]
pub struct Seating {
    /// A place in [`maps`].
    pub map: usize,
    pub players: Vec<Player>,
}

impl Seating {
    pub fn of(game: &Match) -> Self {
        let map = maps().iter().position(|map| map.name == game.map).unwrap_or(0);
        Self { map, players: game.seats.iter().map(|seat| seat.player).collect() }
    }

    /// On the first map that suits the seats, if the chosen one does not.
    fn start(&mut self, seed: u32) -> Match {
        let seats = self.players.len();
        if !maps()[self.map].suits(seats) {
            self.map = maps().iter().position(|map| map.suits(seats)).unwrap_or(0);
        }
        Match::new(&maps()[self.map], &self.players, seed)
    }
}

#[derive(Resource)]
pub struct DuelState {
    pub seating: Seating,
    /// The map of that seating, which is on the board while there is no table or `is_in_lobby`.
    preview: Field,
    is_in_lobby: bool,
    table: Option<Table>,
    /// The card in the player's fingers, as a place in the hand.
    pub held: Option<usize>,
    pub turn: Turn,
    /// Whether a key has tried to end this turn with no card placed.
    pub has_nearly_passed: bool,
    scene: u64,
}

impl DuelState {
    /// The match, unless the lobby stands in front of it.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref().filter(|_| !self.is_in_lobby)
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        self.table.as_mut().filter(|_| !self.is_in_lobby)
    }

    pub fn has_match_in_play(&self) -> bool {
        self.table.as_ref().is_some_and(|table| !table.game().is_over())
    }

    pub fn show_lobby(&mut self, seating: Seating) {
        self.seating = seating;
        self.preview = self.seating.start(0).field;
        self.is_in_lobby = true;
        self.scene += 1;
    }

    pub fn show_table(&mut self) {
        self.is_in_lobby = false;
        self.empty_hand();
        self.scene += 1;
    }

    pub fn finish_planning(&mut self) {
        self.table_mut().into_iter().for_each(Table::finish_planning);
        self.empty_hand();
    }

    fn empty_hand(&mut self) {
        self.held = None;
        self.has_nearly_passed = false;
    }

    pub fn start_match(&mut self) {
        let mut table = Table::new(self.seating.start(rand::random()));
        table.pace = self.table.as_ref().map_or(table.pace, |last| last.pace);
        self.table = Some(table);
        self.show_table();
    }

    /// The card in the player's fingers, if it were put down on a cell.
    pub fn held_at(&self, at: Point) -> Option<Placement> {
        Some(Placement { card: *self.table()?.seat_view()?.hand.get(self.held?)?, turn: self.turn, at })
    }
}

impl OnBoard for DuelState {
    const MODE: Mode = MODE;
    const GROUND: GroundRole = GroundRole::Score;

    fn scene(&self) -> u64 {
        self.scene
    }

    fn playback(&self) -> &dyn Playback {
        self.table().map_or(&self.preview, |table| table)
    }

    fn playback_mut(&mut self) -> &mut dyn Playback {
        match &mut self.table {
            Some(table) if !self.is_in_lobby => table,
            _ => &mut self.preview,
        }
    }
}

#[derive(Message, Deref)]
struct DuelNews(DuelEvent);

/// This window's file for its match, from the first visit on.
#[derive(Resource)]
struct DuelFile(Slot);

pub fn plugin(app: &mut App) {
    let mut seating = Seating { map: 0, players: vec![Player::Person, Player::Easy] };
    let preview = seating.start(0).field;
    app.insert_resource(DuelState {
        seating,
        preview,
        is_in_lobby: false,
        table: None,
        held: None,
        turn: Turn::default(),
        has_nearly_passed: false,
        scene: 0,
    });
    app.add_message::<DuelNews>();
    app.add_systems(OnEnter(MODE), load.run_if(not(resource_exists::<DuelFile>)));
    app.add_systems(OnExit(MODE), |mut inspector: ResMut<Inspector>| *inspector = Inspector::default());
    app.add_systems(Update, announce.in_set(Step::Publish));
    app.add_systems(Update, (save, note_progress, cue_news).in_set(Step::React).run_if(on_message::<DuelNews>));
    app.add_systems(Update, keep_secrets.in_set(Step::React).run_if(in_state(MODE)));
}

fn load(mut commands: Commands, folder: Res<DataFolder>, mut duel: ResMut<DuelState>) {
    let (slot, table) = Table::claim(&folder);
    duel.table = table;
    commands.insert_resource(DuelFile(slot));
}

fn announce(mut duel: ResMut<DuelState>, mut news: MessageWriter<DuelNews>) {
    if let Some(table) = &mut duel.bypass_change_detection().table {
        news.write_batch(table.events.drain(..).map(DuelNews));
    }
}

fn save(mut news: MessageReader<DuelNews>, duel: Res<DuelState>, file: Res<DuelFile>) {
    let changes = news.read().filter(|event| matches!(***event, DuelEvent::MatchChanged)).count();
    if let Some(table) = duel.table.as_ref().filter(|_| changes > 0) {
        file.0.save(table.game().clone());
    }
}

fn note_progress(
    mut news: MessageReader<DuelNews>,
    duel: Res<DuelState>,
    mut preferences: ResMut<Preferences>,
    mut notices: MessageWriter<Notice>,
) {
    let has_people = duel.table.as_ref().is_some_and(|table| table.game().people() > 0);
    for event in news.read() {
        match &**event {
            DuelEvent::RoundScored(round) if round + 1 >= ROUNDS_TAUGHT && has_people => {
                preferences.has_learned_duel = true
            }
            DuelEvent::ComputerPassed(crash) => {
                _ = notices.write(Notice::Error(format!("The computer passes: {crash}.")))
            }
            _ => {}
        }
    }
}

fn cue_news(mut news: MessageReader<DuelNews>, duel: Res<DuelState>, mut cues: MessageWriter<Cue>) {
    let ending = |game: &Match| {
        let winner = &game.seats[game.leader(ROUNDS)?];
        Some(if winner.player == Player::Person || game.people() == 0 { Cue::Win } else { Cue::Lose })
    };
    cues.write_batch(news.read().filter_map(|event| match **event {
        DuelEvent::RoundBegan => Some(Cue::Go),
        DuelEvent::MatchEnded => ending(duel.table.as_ref()?.game()),
        _ => None,
    }));
}

fn keep_secrets(duel: Res<DuelState>, mut inspector: ResMut<Inspector>) {
    inspector.set_if_neq(if duel.held.is_some() { Inspector::Hidden } else { Inspector::NoTosses });
}
