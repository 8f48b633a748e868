//! Who eats whom, as a diagram that is edited by dragging arrows.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, Shape, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use super::requests::SpeciesRequest;
use crate::{
    game::{
        board::{Appetites, Looks},
        ui::{
            theme::{ERROR, STAGE, TEXT, WEAK},
            widgets,
        },
    },
    world::{SpeciesId, Trails, World},
};

const HEIGHT: f32 = 148.0;
const RADIUS: f32 = 10.0;
/// More than this cannot be told apart, so a larger web shows those nearest to the chosen species.
const MAX_NODES: usize = 12;

#[derive(Clone, Copy)]
struct Node {
    id: SpeciesId,
    at: Pos2,
}

pub fn show(
    ui: &mut Ui,
    world: &World,
    trails: &Trails,
    chosen: SpeciesId,
    looks: &Looks,
    appetites: &Appetites,
) -> Option<SpeciesRequest> {
    let plate = ui.allocate_response(vec2(ui.available_width().max(1.0), HEIGHT), Sense::click());
    ui.painter().rect_filled(plate.rect, 8, STAGE);
    let nodes = ring(&members(world, trails, chosen), plate.rect);
    let pointer = ui.input(|input| input.pointer.latest_pos()).unwrap_or(Pos2::ZERO);
    let mut caption = "Drag from an eater to its food".to_owned();
    let mut request = None;

    let mut pointed = None;
    for (hunter, prey) in nodes.iter().flat_map(|&hunter| nodes.iter().map(move |&prey| (hunter, prey))) {
        if eats(world, hunter.id, prey.id) {
            let arrow = Arrow::between(hunter.at, prey.at, eats(world, prey.id, hunter.id));
            let is_pointed = plate.hovered() && pointed.is_none() && arrow.distance_to(pointer) < 6.0;
            let color = if is_pointed { ERROR } else { looks.line_color(hunter.id) };
            arrow.paint(ui.painter(), 1.2 + 6.0 * appetites.of(hunter.id, prey.id), color);
            pointed = pointed.or(is_pointed.then_some((hunter.id, prey.id)));
        }
    }
    let diet = |hunter, prey, verb: &str| format!("{} {verb} {}", looks.name(hunter), looks.name(prey));
    if let Some((hunter, prey)) = pointed {
        caption = format!("{}. Click to stop it.", diet(hunter, prey, "eats"));
        request = plate.clicked().then(|| toggle(world, hunter, prey));
    }

    for &node in &nodes {
        let handle = handle(ui, node, plate.rect, node.id == chosen, looks);
        let food = nodes.iter().find(|other| other.id != node.id && other.at.distance(pointer) < 2.2 * RADIUS);
        if handle.dragged() {
            Arrow::between(node.at, food.map_or(pointer, |food| food.at), false).paint(ui.painter(), 2.0, TEXT);
            if let Some(food) = food {
                caption = diet(node.id, food.id, if eats(world, node.id, food.id) { "stops eating" } else { "eats" });
            }
        } else if let Some(food) = food.filter(|_| handle.drag_stopped()) {
            request = Some(toggle(world, node.id, food.id));
        } else if handle.clicked() {
            request = Some(SpeciesRequest::PaintWith(node.id));
        }
    }
    let bottom = plate.rect.center_bottom() - vec2(0.0, 4.0);
    widgets::text(ui, bottom, Align2::CENTER_BOTTOM, &caption, (11.5, WEAK), plate.rect.width() - 8.0);
    request
}

fn eats(world: &World, hunter: SpeciesId, prey: SpeciesId) -> bool {
    world.species()[usize::from(hunter)].eats.contains(&world.species()[usize::from(prey)].label)
}

fn toggle(world: &World, hunter: SpeciesId, prey: SpeciesId) -> SpeciesRequest {
    let mut hunter = world.species()[usize::from(hunter)].clone();
    let prey = &world.species()[usize::from(prey)].label;
    if !hunter.eats.remove(prey) {
        hunter.eats.insert(prey.clone());
    }
    SpeciesRequest::Change("Change a diet", hunter)
}

fn members(world: &World, trails: &Trails, chosen: SpeciesId) -> Vec<SpeciesId> {
    let mut members = trails.heads();
    members.sort_by_cached_key(|&id| {
        (id != chosen && !eats(world, id, chosen) && !eats(world, chosen, id), id.abs_diff(chosen))
    });
    members.truncate(MAX_NODES);
    members.sort_unstable();
    members
}

/// Places stay the same whatever is eaten, so that nothing moves under a drag.
fn ring(members: &[SpeciesId], plate: Rect) -> Vec<Node> {
    let centre = plate.center() - vec2(0.0, 8.0);
    let reach = vec2(plate.width() / 2.0 - 68.0, HEIGHT / 2.0 - 26.0);
    // With two at the bottom, side by side, every name has room beside its node.
    let first = TAU / 4.0 + TAU / 2.0 / members.len() as f32;
    let node = |(place, &id): (usize, &SpeciesId)| Node {
        id,
        at: centre + reach * Vec2::angled(first + TAU * place as f32 / members.len() as f32),
    };
    members.iter().enumerate().map(node).collect()
}

fn handle(ui: &Ui, Node { id, at }: Node, plate: Rect, is_chosen: bool, looks: &Looks) -> Response {
    let area = Rect::from_center_size(at, Vec2::splat(2.0 * RADIUS + 8.0));
    let handle = ui.interact(area, ui.id().with(("node", id)), Sense::click_and_drag());
    handle.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("{} in the food web", looks.name(id))));
    ui.painter().circle_filled(at, RADIUS, looks.ui_color(id));
    if is_chosen || handle.hovered() {
        ui.painter().circle_stroke(at, RADIUS + 2.5, (1.5, if is_chosen { TEXT } else { WEAK }));
    }
    let beside = vec2(RADIUS + 6.0, 0.0);
    let (start, anchor, room) = if at.x < plate.center().x - 1.0 {
        (at - beside, Align2::RIGHT_CENTER, at.x - plate.left())
    } else {
        (at + beside, Align2::LEFT_CENTER, plate.right() - at.x)
    };
    widgets::text(ui, start, anchor, looks.name(id), (12.0, TEXT), room - beside.x - 2.0);
    handle.on_hover_cursor(CursorIcon::Grab)
}

struct Arrow {
    tail: Pos2,
    tip: Pos2,
}

impl Arrow {
    /// From the rim of one node to that of another. Two that run both ways keep to their own sides.
    fn between(from: Pos2, to: Pos2, has_opposite: bool) -> Self {
        let along = (to - from).normalized();
        let aside = if has_opposite { 5.0 * along.rot90() } else { Vec2::ZERO };
        Self { tail: from + along * (RADIUS + 2.0) + aside, tip: to - along * (RADIUS + 3.0) + aside }
    }

    fn distance_to(&self, point: Pos2) -> f32 {
        let shaft = self.tip - self.tail;
        let share = ((point - self.tail).dot(shaft) / shaft.length_sq().max(1.0)).clamp(0.0, 1.0);
        point.distance(self.tail + share * shaft)
    }

    fn paint(&self, painter: &Painter, width: f32, color: Color32) {
        let along = (self.tip - self.tail).normalized();
        let neck = self.tip - along * (7.0 + width);
        let barb = along.rot90() * (3.5 + 0.7 * width);
        painter.line_segment([self.tail, neck], (width, color));
        painter.add(Shape::convex_polygon(vec![self.tip, neck - barb, neck + barb], color, egui::Stroke::NONE));
    }
}
