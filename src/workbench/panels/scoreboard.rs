//! A contest's score, its clock, and the two stores over time, large enough for a projector.

use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::experiment::{Curve, Curves};
use crate::space::{Colony, Colour};
use crate::text::counted;
use crate::time::Tick;
use crate::workbench::session::Session;
use crate::workbench::theme::{self, BACKDROP, FAINT, TEXT};
use crate::world::{Contest, World};

/// The room that the clock has, to the left of the two curves, in points.
const CLOCK_WIDTH: f32 = 56.0;
/// With less width than this, in points, the two sides' losses would overlap.
const ROOM_FOR_LOSSES: f32 = 380.0;

/// Each colony's name, as its player knows it.
pub(super) fn names(world: &World) -> [String; 2] {
    let rival = world.plan().contest().map_or(Contest::SIDES[1], Contest::name_of_the_rival);
    let own = if world.plan().name == "arena" { Contest::SIDES[0] } else { &world.plan().name };
    [own, rival].map(|name| name.chars().take(18).collect())
}

pub(super) fn colour_of(world: &World, colony: usize) -> Colour {
    theme::of_colony(world, Colony(colony as u8))
}

/// A colony's store at each sample, as `[seconds, store]`.
fn store_over_time(session: &Session, colony: usize) -> Vec<[f64; 2]> {
    let samples = session.run.history.samples();
    samples.map(|(tick, census)| [tick.seconds(), census.scores.map_or(0, |scores| scores[colony]).into()]).collect()
}

pub(super) fn show(ui: &mut Ui, session: &Session, contest: &Contest) {
    let world = session.world();
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 68.0), Sense::hover());
    let painter = ui.painter_at(area);
    let length = world.plan().goal.as_ref().and_then(|goal| goal.within).unwrap_or_default();
    let plot = Rect::from_center_size(
        area.center(),
        vec2((area.width() - 340.0).clamp(CLOCK_WIDTH + 8.0, 460.0), area.height()),
    );
    painter.rect_filled(plot, 6.0, BACKDROP);

    let stores = [0, 1].map(|colony| store_over_time(session, colony));
    let highest = stores.iter().flatten().map(|point| point[1] as f32).fold(50.0, f32::max);
    // Each side is named over the end that it plays from.
    let ends = [(Align2::LEFT_TOP, area.left_top()), (Align2::RIGHT_TOP, area.right_top())];
    for (colony, (align, corner)) in contest.ends().into_iter().zip(ends) {
        let colour = theme::colour(colour_of(world, colony));
        painter.text(corner, align, &names(world)[colony], FontId::proportional(15.0), colour);
        painter.text(corner + vec2(0.0, 15.0), align, world.scores()[colony], FontId::proportional(34.0), colour);
        if area.width() >= ROOM_FOR_LOSSES {
            painter.text(corner + vec2(0.0, 53.0), align, losses(world, colony), FontId::proportional(12.0), FAINT);
        }

        let inner = plot.with_min_x(plot.left() + CLOCK_WIDTH).shrink(4.0);
        let point = |&[seconds, store]: &[f64; 2]| {
            pos2(
                inner.left() + inner.width() * (seconds as f32 / length).min(1.0),
                inner.bottom() - inner.height() * store as f32 / highest,
            )
        };
        painter.line(stores[colony].iter().map(point).collect(), Stroke::new(2.5, colour));
    }
    let left = Tick::nearest(length.into()).0.saturating_sub(world.tick().0).div_ceil(Tick::SECOND);
    let clock = format!("{}:{:02}", left / 60, left % 60);
    painter.text(plot.left_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER, clock, FontId::proportional(22.0), TEXT);
}

/// A line that says how many ants a colony has lost, and how many loads were stolen from it.
fn losses(world: &World, colony: usize) -> String {
    let count = |word: &str| world.census().species.iter().filter_map(|it| it.counts[colony].get(word)).sum::<u64>();
    format!("lost {}, robbed of {}", counted(count("killed"), "ant"), counted(count("stolen"), "load"))
}

pub(super) fn plot_of_the_stores(ui: &mut Ui, session: &Session) {
    let curve = |(colony, name)| Curve {
        name,
        colour: colour_of(session.world(), colony),
        is_old: false,
        points: store_over_time(session, colony),
    };
    let curves = names(session.world()).into_iter().enumerate().map(curve).collect();
    super::plot::plot(ui, session, Curves { title: "The two stores", curves });
}
