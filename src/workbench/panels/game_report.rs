//! The report on the game that is on show: why it went as it did, and where to look.

use egui::{Align, Button, Color32, Layout, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2};

use super::plot::plot_with_moments;
use super::scoreboard::{colour_of, names};
use super::widgets::{note, prose, section};
use crate::experiment::{Curve, Curves};
use crate::teaching::{Report, SideReport, table_of_loads};
use crate::text::visible;
use crate::time::Tick;
use crate::workbench::command::Play;
use crate::workbench::session::Session;
use crate::workbench::theme::{self, BACKDROP, BAD, FAINT, LINE, TEXT};
use crate::world::World;

/// The width of a column of figures, in points.
const COLUMN: f32 = 84.0;

pub(super) fn show(ui: &mut Ui, session: &Session) {
    let world = session.world();
    // After a rewind, it still tells of all that has been played.
    let samples = session.run.history.all_samples().map(|(tick, census)| (*tick, &**census));
    let latest = Some((world.tick(), world.census()));
    let latest = latest.filter(|_| !session.run.is_in_the_past() && !world.tick().0.is_multiple_of(Tick::SECOND));
    let Some(report) = Report::of(world, names(world), samples.chain(latest)) else {
        note(ui, "What is on show is no contest.");
        return;
    };
    let colours = [0, 1].map(|side| theme::colour(colour_of(world, side)));
    headline(ui, session, &report, colours);
    for (tick, sentence) in report.moments() {
        let button = ui.add(Button::new(visible(&sentence)).wrap());
        if button.on_hover_text("Go to that moment").clicked() {
            session.send(Play::Seek(tick));
        }
    }
    stores(ui, session, &report);

    // Each side is shown on the hand that it plays from.
    let order = world.plan().contest().map_or([0, 1], |contest| contest.ends());
    let sides = order.map(|side| (&report.sides[side], colours[side]));
    section(ui, "Where the loads came from, and where ants died");
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, (side, colour)) in columns.iter_mut().zip(sides) {
            map(ui, world, side, colour);
        }
    });
    loads(ui, sides);
    if let Some(sentence) = report.waste() {
        note(ui, sentence);
    }
    for (side, colour) in sides {
        ui.add_space(8.0);
        ui.label(RichText::new(format!("{}: time by state", visible(&side.name))).color(colour));
        time_by_state(ui, side);
        for deaths in side.deaths_by_state() {
            note(ui, format!("{} died in `{}`: {}.", deaths.count, visible(deaths.state), deaths.places_in_words()));
        }
        for finding in &side.findings {
            prose(ui, &visible(finding), 11.5, BAD);
        }
    }
}

fn headline(ui: &mut Ui, session: &Session, report: &Report, colours: [Color32; 2]) {
    let last = report.last();
    let (words, colour) = match &report.defeat {
        Some(defeat) => {
            let winner = 1 - defeat.loser;
            let verb = if report.is_over { "won" } else { "leads" };
            let [more, fewer] = [winner, defeat.loser].map(|side| last.stores[side]);
            (format!("{} {verb}, by {more} to {fewer}", visible(&report.sides[winner].name)), colours[winner])
        }
        None => (format!("{}, at {} each", if report.is_over { "A draw" } else { "Level" }, last.stores[0]), TEXT),
    };
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(words).size(18.0).color(colour));
        let can_end = !report.is_over && session.world().plan().deadline().is_some();
        if can_end && ui.button("Skip to the end").clicked() {
            session.send(Play::ToTheDeadline);
        }
    });
}

/// The two stores, with a line at the present and one where the lead was lost. A click goes to that moment.
fn stores(ui: &mut Ui, session: &Session, report: &Report) {
    let curve = |side: usize| Curve {
        name: report.sides[side].name.clone(),
        colour: colour_of(session.world(), side),
        is_old: false,
        points: report.stores.iter().map(|score| [score.tick.seconds(), score.stores[side].into()]).collect(),
    };
    let mut moments = vec![(session.world().tick().min(report.last().tick), LINE)];
    moments.extend(report.defeat.as_ref().map(|defeat| (defeat.turning_point.tick, BAD)));
    let curves = Curves { title: "The two stores", curves: vec![curve(0), curve(1)] };
    if let Some(seconds) = plot_with_moments(ui, session, curves, &moments) {
        session.send(Play::Seek(Tick::nearest(seconds.max(0.0))));
    }
}

/// The field, with a disc for each place that a side's loads came from, and a cross for each where its ants died.
fn map(ui: &mut Ui, world: &World, side: &SideReport, colour: Color32) {
    let field = world.nests()[0].field;
    let scale = ui.available_width() / field.size().max_element();
    let (area, response) = ui.allocate_exact_size(vec2(field.size().x, field.size().y) * scale, Sense::hover());
    let painter = ui.painter_at(area);
    let place = |point: glam::Vec2| area.min + vec2(point.x - field.min.x, point.y - field.min.y) * scale;
    painter.rect_filled(area, 4.0, BACKDROP);
    for wall in world.walls() {
        painter.line_segment([place(wall.from), place(wall.to)], Stroke::new(1.5, LINE));
    }
    for (colony, nest) in world.nests().iter().enumerate() {
        let ink = theme::colour(colour_of(world, colony));
        painter.circle_stroke(place(nest.centre), nest.radius * scale, Stroke::new(1.0, ink));
    }
    // The area of each mark grows with its count.
    let size = |count: u32| (1.0 + 1.3 * (count as f32).sqrt()).min(area.height() / 6.0);
    for spot in &side.loads {
        painter.circle_filled(place(spot.at), size(spot.count), colour.gamma_multiply(0.7));
    }
    for spot in &side.deaths {
        for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|way| way * size(spot.count)) {
            painter.line_segment([place(spot.at) - arm, place(spot.at) + arm], Stroke::new(1.3, BAD));
        }
    }
    response.on_hover_text("A disc is where loads were taken, and a cross where ants died. Larger means more");
}

fn loads(ui: &mut Ui, sides: [(&SideReport, Color32); 2]) {
    let row = |ui: &mut Ui, heading: &str, cells: [String; 2]| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(heading).small());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (cell, (_, colour)) in cells.into_iter().zip(sides).rev() {
                    ui.add_sized(
                        [COLUMN, 14.0],
                        egui::Label::new(RichText::new(cell).small().color(colour)).truncate(),
                    );
                }
            });
        });
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 14.0;
        row(ui, "Loads brought home", sides.map(|(side, _)| visible(&side.name)));
        for (heading, figures) in table_of_loads(sides.map(|(side, _)| side)) {
            row(ui, heading, figures.map(|figure| figure.to_string()));
        }
    });
}

/// One bar in the states' own colours, which are those of the dots on the ants' backs.
fn time_by_state(ui: &mut Ui, side: &SideReport) {
    let alive = side.states.iter().map(|it| (visible(it.state), theme::colour(it.colour), it.share));
    let dead = Some(("dead".to_owned(), FAINT, side.share_dead())).filter(|&(.., share)| share > 0.0);
    let parts = Vec::from_iter(alive.chain(dead));
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 9.0), Sense::hover());
    let mut corner = bar.min;
    for &(_, colour, share) in &parts {
        let width = bar.width() * share as f32;
        ui.painter().rect_filled(Rect::from_min_size(corner, vec2((width - 1.0).max(0.0), bar.height())), 1.0, colour);
        corner += Vec2::X * width;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 0.0;
        for (state, colour, share) in parts {
            let words = RichText::new(format!("{state} {:.0}%", 100.0 * share)).small().color(colour);
            ui.add(egui::Label::new(words).extend());
        }
    });
}
