//! The first panel: what this scenario is, who is in which state, and what has happened.

use egui::{Align2, FontId, RichText, Sense, Ui, vec2};

use super::widgets::{breakpoint_dot, note, ranked_species, row, section};
use crate::space::{Colony, Side, SpeciesIndex};
use crate::workbench::command::Trigger;
use crate::workbench::numbers::thousands;
use crate::workbench::session::Session;
use crate::workbench::style::Appearance;
use crate::workbench::theme::{self, ACCENT, CARD, FAINT, TEXT};
use crate::world::{Goal, World};
use antnest_machine::chart::StateIndex;

pub(super) fn show(ui: &mut Ui, session: &Session, style: &mut Appearance) {
    ui.spacing_mut().item_spacing.y = 2.0;
    if !session.scenario().plan.about.is_empty() {
        note(ui, &session.scenario().plan.about);
    }
    breakpoints(ui, session);
    let world = session.world();
    game(ui, world);
    colonies(ui, world);
    for (name, value) in world.own_figures().0 {
        row(ui, RichText::new(name).color(FAINT), ((value * 100.0).round() / 100.0).to_string());
    }

    for (index, species) in ranked_species(world) {
        ui.add_space(7.0);
        row(
            ui,
            RichText::new(species.name).size(15.0).color(ACCENT),
            RichText::new(thousands(world.census().population(index))).size(15.0),
        );
        if !species.is_thing() {
            for state in species.chart.outline() {
                state_bar(ui, world, index, state, style);
            }
        }
        let mut words: Vec<&String> = world.census().of(index).counts.iter().flat_map(|counts| counts.keys()).collect();
        words.sort();
        words.dedup();
        let totals = words.into_iter().map(|word| (word, world.census().total(index, word)));
        let is_news = |&(word, total): &(&String, u64)| {
            total > 0 && (word != "spawned" || total != world.census().population(index))
        };
        for (word, total) in totals.filter(is_news) {
            row(ui, RichText::new(word).color(FAINT), thousands(total));
        }
    }

    if world.view().trails.layers.iter().any(|layer| !layer.cells.is_empty()) {
        section(ui, "Show scent");
        ui.horizontal_wrapped(|ui| {
            for scent in &world.view().trails.kinds {
                let mut shown = !style.hidden_scents.contains(&scent.name);
                ui.checkbox(&mut shown, RichText::new(scent.name).color(theme::colour(scent.colour)));
                style.hidden_scents.retain(|&name| name != scent.name);
                style.hidden_scents.extend((!shown).then_some(scent.name));
            }
        });
    }
}

/// Shows a bar for how many creatures are in a state. A click highlights them in the world.
fn state_bar(ui: &mut Ui, world: &World, species: SpeciesIndex, state: StateIndex, style: &mut Appearance) {
    let chart = &world.catalogue().species(species).chart;
    let node = chart.state(state);
    let count = world.census().of(species).count_in(state);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::CLICK);
    let rect = rect.with_min_x(rect.left() + 12.0 * chart.depth(state) as f32);
    let painter = ui.painter();
    let colour = theme::colour(node.colour);
    let share = count as f32 / world.census().population(species).max(1) as f32;
    painter.rect_filled(rect, 3.0, CARD);
    painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share), 3.0, CARD.lerp_to_gamma(colour, 0.32));
    painter.circle_filled(rect.left_center() + vec2(9.0, 0.0), 3.5, colour);
    let font = FontId::proportional(13.0);
    painter.text(rect.left_center() + vec2(18.0, 0.0), Align2::LEFT_CENTER, node.name, font.clone(), TEXT);
    painter.text(rect.right_center() - vec2(5.0, 0.0), Align2::RIGHT_CENTER, thousands(count), font, TEXT);
    if style.highlight == Some((species, node.name)) {
        painter.rect_stroke(rect, 3.0, egui::Stroke::new(1.0, colour), egui::StrokeKind::Inside);
    }
    if response.on_hover_text("Click to highlight these").clicked() {
        style.toggle_highlight(species, node.name);
    }
}

/// Such as "reach the goal, or be rid of every soldier".
pub(in crate::workbench) fn way_to_win(goal: &Goal) -> String {
    let figures =
        Vec::from_iter(goal.at_least.0.iter().map(|(name, least)| format!("{} to {least}", name.replace('.', " "))));
    let parts = [
        goal.reach.map(|_| "reach the goal".to_owned()),
        goal.rid_of.as_ref().map(|name| format!("be rid of every {name}")),
        (!figures.is_empty()).then(|| format!("get {}", figures.join(" and "))),
        goal.contest.as_ref().map(|_| "have the larger store at the end".to_owned()),
        goal.rule.as_ref().map(|rule| format!("meet the rule “{rule}”")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", or ")
}

fn game(ui: &mut Ui, world: &World) {
    if let Some(goal) = world.plan().goal.as_ref().filter(|goal| goal.can_be_won()) {
        section(ui, "To win");
        ui.label(way_to_win(goal));
        for (name, least) in &goal.at_least.0 {
            row(ui, RichText::new(name).color(FAINT), format!("{:.0} of {least}", world.figure(name).unwrap_or(0.0)));
        }
        if let Some(within) = goal.within.filter(|_| world.outcome().is_none()) {
            let left = f64::from(within) - world.tick().seconds();
            row(ui, RichText::new("seconds left").color(FAINT), format!("{left:.0}"));
        }
    }
    if let Some(player) = world.players().next().and_then(|seen| world.get(seen.id)) {
        section(ui, "Your health");
        let full = world.config_of(player).health.max(player.health()).max(1);
        let bar =
            egui::ProgressBar::new(player.health() as f32 / full as f32).fill(egui::Color32::from_rgb(60, 130, 70));
        ui.add(bar.text(format!("{} of {full}", player.health())));
    }
}

fn colonies(ui: &mut Ui, world: &World) {
    if world.plan().colonies() < 2 && world.view().nests.iter().all(|nest| nest.store == 0) {
        return;
    }
    let summary = world.figures();
    for (colony, name) in (0..).map(Colony).zip(world.plan().colony_names()) {
        let Some(figures) = summary.colonies.get(&name) else { continue };
        ui.add_space(7.0);
        let title = RichText::new(name).size(15.0).color(theme::colour(theme::of_colony(world, colony)));
        row(ui, title, format!("{} in store", thousands(figures.store)));
        if world.plan().colonies() > 1 {
            let is_its_own =
                |name: &str| world.catalogue().species.iter().any(|it| it.name == name && it.side == Side::Nest);
            let members = figures.population.iter().filter(|(name, _)| is_its_own(name));
            let deeds =
                figures.counts.iter().filter(|(key, _)| key.ends_with(".delivered") || key.ends_with(".killed"));
            for (name, &count) in members.chain(deeds).filter(|(_, count)| **count > 0) {
                row(ui, RichText::new(name.replace('.', " ")).color(FAINT), thousands(count));
            }
        }
    }
}

fn breakpoints(ui: &mut Ui, session: &Session) {
    for (number, breakpoint) in session.playback.breakpoints.that_can_be_hit(session.world()).enumerate() {
        if number == 0 {
            section(ui, "Breakpoints");
        }
        let species = breakpoint.species;
        let who = breakpoint.only.map_or(format!("any {species}"), |id| format!("{species} {id}"));
        let what = match breakpoint.on {
            Trigger::State(state) => format!("enters {state}"),
            Trigger::Edge(edge) => edge[..2].join(" → "),
        };
        ui.horizontal_top(|ui| {
            breakpoint_dot(ui, session, breakpoint);
            note(ui, format!("{who}: {what}"));
        });
    }
}
