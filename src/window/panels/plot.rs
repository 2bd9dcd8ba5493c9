//! A small plot of counts over time.

use egui::{Color32, Label, RichText, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot};

use super::widgets::section;

pub(super) struct Curve {
    pub name: String,
    pub colour: Color32,
    pub points: Vec<[f64; 2]>,
}

/// The legend goes above the plot, where it hides no curve.
pub(super) fn plot(ui: &mut Ui, title: &str, curves: Vec<Curve>) {
    if curves.is_empty() {
        return;
    }
    section(ui, title);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 0.0;
        for Curve { name, colour, .. } in &curves {
            ui.add(Label::new(RichText::new(name).small().color(*colour)).extend());
        }
    });
    ui.add_space(5.0);
    let plot = Plot::new(title).height(125.0).include_y(0.0).include_y(1.0).show_grid(false);
    let plot =
        plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).grid_spacing(8.0..=60.0);
    let plot = plot.x_grid_spacer(marks).custom_x_axes(vec![AxisHints::new_x().label_spacing(8.0..=9.0)]);
    let plot =
        plot.y_grid_spacer(marks).custom_y_axes(vec![AxisHints::new_y().label_spacing(8.0..=9.0).min_thickness(30.0)]);
    plot.show(ui, |plot| curves.into_iter().for_each(|it| plot.line(Line::new(it.name, it.points).color(it.colour))));
}

/// Up to five whole, round numbers along an axis.
fn marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = ((high - low) / 5.0).max(1.0);
    let steps = [1.0, 2.0, 5.0, 10.0].map(|times| times * 10_f64.powf(least.log10().floor()));
    let step_size = steps.into_iter().find(|&step| step >= least).unwrap_or(least);
    let values = (0..6).map(|number| ((low / step_size).ceil() + f64::from(number)) * step_size);
    values.filter(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}

#[test]
fn an_axis_always_has_round_numbers_to_read() {
    let values = |bounds| Vec::from_iter(marks(GridInput { bounds, base_step_size: 1.0 }).iter().map(|it| it.value));
    assert_eq!(values((-40.0, 870.0)), [0.0, 200.0, 400.0, 600.0, 800.0]);
    assert_eq!(values((-0.05, 1.05)), [0.0, 1.0]);
    assert_eq!(values((19.5, 31.5)), [20.0, 25.0, 30.0]);
}
