//! A small plot of counts over time.

use egui::{Align, Color32, Label, Layout, RichText, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, VLine};

use crate::experiment::Curves;
use crate::time::Tick;
use crate::workbench::command::Keep;
use crate::workbench::session::Session;
use crate::workbench::theme::{FAINT, colour};

/// Shows a plot with buttons to export it. The legend goes above the plot, where it hides no curve.
pub(super) fn plot(ui: &mut Ui, session: &Session, curves: Curves) {
    plot_with_moments(ui, session, curves, &[]);
}

/// The same, with an upright line at each of some moments. Returns the seconds at which it was clicked, if it was.
pub(super) fn plot_with_moments(
    ui: &mut Ui,
    session: &Session,
    curves: Curves,
    moments: &[(Tick, Color32)],
) -> Option<f64> {
    if curves.curves.is_empty() {
        return None;
    }
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(curves.title.to_uppercase()).small().color(FAINT).extra_letter_spacing(1.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for format in ["csv", "svg"] {
                if ui.small_button(format.to_uppercase()).on_hover_text("Write this plot to a new file").clicked() {
                    session.send(Keep::HandOver(
                        format,
                        Ok(if format == "csv" { curves.csv() } else { curves.svg().into() }),
                    ));
                }
            }
        });
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 0.0;
        for curve in curves.curves.iter().filter(|curve| !curve.is_old) {
            ui.add(Label::new(RichText::new(&curve.name).small().color(colour(curve.colour))).extend());
        }
        if curves.curves.iter().any(|curve| curve.is_old) {
            ui.add(Label::new(RichText::new("(faint: the last run)").small().color(FAINT)).extend());
        }
    });
    ui.add_space(5.0);
    let plot = Plot::new(curves.title).height(125.0).include_y(0.0).include_y(1.0).show_grid(false);
    let plot =
        plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).grid_spacing(8.0..=60.0);
    let seconds = AxisHints::new_x()
        .label_spacing(8.0..=9.0)
        .formatter(|mark, _| format!("{} s", (mark.value * 1e3).round() / 1e3));
    let plot = plot.x_grid_spacer(marks).custom_x_axes(vec![seconds]);
    let plot =
        plot.y_grid_spacer(marks).custom_y_axes(vec![AxisHints::new_y().label_spacing(8.0..=9.0).min_thickness(30.0)]);
    let shown = plot.show(ui, |plot| {
        for &(tick, ink) in moments {
            plot.vline(VLine::new("", tick.seconds()).color(ink).allow_hover(false));
        }
        for curve in curves.curves {
            let ink = colour(curve.colour).gamma_multiply(if curve.is_old { 0.35 } else { 1.0 });
            plot.line(Line::new(curve.label(), curve.points).color(ink));
        }
    });
    let click = shown.response.interact_pointer_pos().filter(|_| shown.response.clicked());
    click.map(|at| shown.transform.value_from_position(at).x)
}

fn marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let values = Curves::marks(low, high);
    let step_size = if let [first, second, ..] = values[..] { second - first } else { high - low };
    values.into_iter().map(|value| GridMark { value, step_size }).collect()
}
