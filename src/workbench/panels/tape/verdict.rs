//! What the user's edits would have changed on the tape, and how far the tape can tell.

use egui::{ProgressBar, Ui};

use super::super::widgets::{boxed, note, prose};
use crate::tapes::Difference;
use crate::text::counted;
use crate::workbench::command::OnTape;
use crate::workbench::numbers::precise_clock_face;
use crate::workbench::session::{OpenTape, Session};
use crate::workbench::theme::{ACCENT, GOOD, LINE, TEXT};

pub(super) fn show(ui: &mut Ui, session: &Session, open: &OpenTape) {
    let (tryout, edited) = (&open.tryout, &open.edits.files.edited);
    if !edited.changes_a_machine() {
        return;
    }
    let first = tryout.first().filter(|_| tryout.progress().is_none());
    let is_tried_whole = !edited.changes_the_birth && !edited.leaves_out_versions;
    let edge = if tryout.progress().is_some() {
        LINE
    } else if first.is_some() || !is_tried_whole {
        ACCENT
    } else {
        GOOD
    };
    boxed(ui, edge, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        match (tryout.progress(), first) {
            (Some(done), _) => {
                ui.add(ProgressBar::new(done).text("Trying your edit on the tape…"));
            }
            (None, Some((brain, first))) => differences(ui, session, open, brain, &first),
            (None, None) if tryout.reached == 0 => {
                prose(ui, "No brain on the tape goes by what you have edited.", 13.5, TEXT);
            }
            (None, None) if !is_tried_whole => {
                prose(ui, "This tape can't try all of your edit. The rest of it changes nothing here.", 13.5, TEXT);
            }
            (None, None) => {
                let brains = counted(tryout.reached as u64, "brain");
                prose(
                    ui,
                    &format!("Your edit changes nothing that is on this tape. It was tried on {brains}, to the end."),
                    13.5,
                    GOOD,
                );
            }
        }
        if edited.changes_the_birth {
            note(ui, "A tape begins after each brain's birth, so it can't try an edit to `start` or `born`.");
        }
        if edited.leaves_out_versions {
            note(ui, "The game reloaded this file, and only the ticks of its last version are tried.");
        }
    });
    ui.add_space(4.0);
}

fn differences(ui: &mut Ui, session: &Session, open: &OpenTape, brain: usize, first: &Difference) {
    let name = |brain: usize| open.tape.stories[brain].name();
    let (when, who) = (precise_clock_face(first.at.seconds), name(brain));
    let headline = match first.is_certain {
        true => format!("Your edit first makes a difference at {when}, to {who}."),
        false => format!("Your edit can be followed only up to {when}, in {who}."),
    };
    difference(ui, session, &headline, brain, first);
    note(ui, "The tape can tell no more after that, as the game would have gone its own way.");

    let chosen = open.viewing.brain;
    if let Some(own) = open.tryout.of(chosen).filter(|_| chosen != brain) {
        ui.separator();
        let when = precise_clock_face(own.at.seconds);
        difference(
            ui,
            session,
            &format!("Had the rest kept to the tape, {} would leave it at {when}.", name(chosen)),
            chosen,
            &own,
        );
    } else if open.tryout.count() > 1 {
        let others = counted(open.tryout.count() as u64 - u64::from(chosen == brain), "other brain");
        note(ui, format!("Taken alone, {others} would leave the tape too. Choose one to see where."));
    }
}

fn difference(
    ui: &mut Ui,
    session: &Session,
    headline: &str,
    brain: usize,
    Difference { at, text, is_certain }: &Difference,
) {
    prose(ui, headline, 13.5, ACCENT);
    prose(ui, text, 13.0, TEXT);
    ui.horizontal(|ui| {
        if ui.button("Go there").clicked() {
            session.send(OnTape::GoTo { brain, tick: at.tick, shows_the_edit: true });
        }
        let hint = "Add a test to the file, which passes with your edit";
        if *is_certain && ui.button("Keep it as a test").on_hover_text(hint).clicked() {
            session.send(OnTape::WriteATest { brain, tick: at.tick });
        }
    });
}
