//! Keeping typing and clicks in order on a slow frame.
//!
//! egui hands a frame's events to its widgets all at once. If `walk` and then Tab come in one frame, Tab arrives before
//! there is a suggestion to take. Text after Enter likewise arrives before the next field has the focus, and a click
//! lands wherever the pointer has gone since. So later events wait here until the earlier ones have had their effect.

use std::collections::VecDeque;

use egui::{Event, Key};

/// How many frames it takes for an edit to be made, and for its new field to appear and get the focus.
const SETTLING: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    Typing,
    /// Tab, Enter or Escape, which finishes a word or a field.
    Finishing,
    Clicking,
}

#[derive(Default)]
pub(super) struct Typeahead {
    waiting: VecDeque<Event>,
    /// The kind of the last event that was let through, and how many frames ago that was.
    latest: Option<(Stroke, u32)>,
}

impl Typeahead {
    /// Leaves in `events` those that this frame should have.
    pub fn pace(&mut self, events: &mut Vec<Event>, is_editing: bool) {
        self.waiting.extend(events.drain(..));
        self.latest =
            self.latest.map(|(stroke, age)| (stroke, age + 1)).filter(|&(_, age)| is_editing && age <= SETTLING);
        while let Some(event) = self.waiting.front() {
            if matches!(event, Event::PointerMoved(_))
                && events.iter().any(|it| stroke_of(it) == Some(Stroke::Clicking))
            {
                return;
            }
            if let Some(stroke) = stroke_of(event).filter(|_| is_editing) {
                if self.latest.is_some_and(|(latest, _)| latest != stroke || stroke == Stroke::Finishing) {
                    return;
                }
                self.latest = Some((stroke, 0));
            }
            events.extend(self.waiting.pop_front());
        }
    }
}

fn stroke_of(event: &Event) -> Option<Stroke> {
    match event {
        Event::Key { key: Key::Tab | Key::Enter | Key::Escape, pressed: true, .. } => Some(Stroke::Finishing),
        Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) => Some(Stroke::Typing),
        Event::PointerButton { .. } => Some(Stroke::Clicking),
        _ => None,
    }
}

#[test]
fn what_comes_in_one_frame_is_given_out_in_order_with_time_between() {
    let tab =
        Event::Key { key: Key::Tab, physical_key: None, pressed: true, repeat: false, modifiers: Default::default() };
    let typed = [Event::Text("wa".into()), Event::Text("lk".into()), tab, Event::Text("50)".into())];
    let mut typeahead = Typeahead::default();
    let frames = Vec::from_iter((0..9).map(|frame| {
        let mut events = if frame == 0 { typed.to_vec() } else { Vec::new() };
        typeahead.pace(&mut events, true);
        events
    }));
    assert_eq!(Vec::from_iter(frames.iter().map(Vec::len)), [2, 0, 0, 0, 1, 0, 0, 0, 1]);
    assert_eq!(frames.concat(), typed);
}

#[test]
fn the_pointer_stays_on_a_click_until_the_next_frame() {
    let (pos, button, modifiers) = (egui::pos2(5.0, 5.0), egui::PointerButton::Primary, Default::default());
    let click = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    let away = [Event::PointerMoved(egui::pos2(300.0, 5.0))];
    let mut typeahead = Typeahead::default();
    let mut events = [&click[..], &away].concat();
    typeahead.pace(&mut events, false);
    assert_eq!(std::mem::take(&mut events), click);
    typeahead.pace(&mut events, false);
    assert_eq!(events, away);
}
