//! The Arena view: choosing a rival, the ladder, and a match between many files.

use std::cmp::Ordering;

use egui::{Button, Grid, RichText, TextEdit, Ui};

use super::widgets::{note, progress, report, section, seeds, title};
use crate::experiment::{Game, Match, Place};
use crate::scenario::{LADDER, lesson_title};
use crate::workbench::command::{Change, Errand, Labour, Purpose};
use crate::workbench::session::{Session, Tournament};
use crate::workbench::theme::{ACCENT, BAD, FAINT, GOOD, TEXT};

pub(super) struct ArenaView {
    seeds: u64,
    link: String,
    /// In a match between many, the entry whose games are listed.
    entry: Option<usize>,
}

impl Default for ArenaView {
    fn default() -> Self {
        Self { seeds: 3, link: String::new(), entry: None }
    }
}

impl ArenaView {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some(contest) = session.scenario().plan.contest() else {
            return drop(note(ui, "This level is no contest."));
        };
        title(ui, "Arena");
        note(
            ui,
            "The larger store at the end wins. Your ants are `entrant`: edit them under Machine, even while they play.",
        );
        section(ui, "Play against");
        ui.horizontal_wrapped(|ui| {
            for (rung, (name, text)) in (1..).zip(LADDER) {
                let button = ui.selectable_label(contest.rival == name, format!("{rung}. {name}"));
                if button.on_hover_text(lesson_title(text)).clicked() {
                    session.send(Change::Rival { rung: Some(name), plays_second: contest.plays_second });
                }
            }
        });
        ui.horizontal(|ui| {
            if ui.button("A file…").clicked() {
                session.send(Errand::ChooseFiles(Purpose::Rival));
            }
            let field = ui.add(
                TextEdit::singleline(&mut self.link).hint_text("or paste a link, and press Enter").desired_width(210.0),
            );
            if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !self.link.is_empty() {
                session.send(Change::RivalInALink(std::mem::take(&mut self.link)));
            }
            if ui.button("Change ends").clicked() {
                session.send(Change::Rival { rung: None, plays_second: !contest.plays_second });
            }
        });

        section(ui, "Many games, in the background");
        match session.jobs.judging.tournament.as_ref().and_then(|it| it.games.progress()) {
            Some(done) if progress(ui, done) => session.send(Labour::StopJudging),
            Some(_) => {}
            None => drop(ui.horizontal(|ui| self.buttons(ui, session))),
        }
        let is_current = |it: &Tournament| it.document.text() == session.scenario().document.text();
        let Some(tournament) = session.jobs.judging.tournament.as_ref() else {
            return super::scoreboard::plot_of_the_stores(ui, session);
        };
        if tournament.contest.is_a_climb && !is_current(tournament) {
            note(ui, "These games were played before your last change.");
        }
        let contest = &tournament.contest;
        let chosen = self.results(ui, contest, &tournament.games.so_far());
        if let Some(Game { run, entries, seed, .. }) = chosen {
            let [first, second] = entries.map(|entry| &contest.entries[entry].name);
            let caption = format!("{first} against {second}, on seed {seed}");
            session.send(Change::WatchAGame { caption, world: Box::new(contest.world(run)) });
        }
        super::scoreboard::plot_of_the_stores(ui, session);
    }

    fn buttons(&mut self, ui: &mut Ui, session: &Session) {
        if ui.button(RichText::new("Climb the ladder").color(ACCENT)).clicked() {
            session.send(Labour::ClimbTheLadder { seeds: self.seeds });
        }
        if ui.button("Match many files…").on_hover_text("Every pair plays, from both ends").clicked() {
            self.entry = None;
            session.send(Errand::ChooseFiles(Purpose::Entries(self.seeds)));
        }
        ui.label("on");
        seeds(ui, &mut self.seeds, 100);
    }

    /// Lists the standings and one entry's games. Returns the game that was clicked.
    fn results(&mut self, ui: &mut Ui, contest: &Match, games: &[Game]) -> Option<Game> {
        for (name, error) in &contest.refused {
            ui.label(RichText::new(format!("{name} was refused")).color(BAD));
            report(ui, &error.to_string(), FAINT);
        }
        if !contest.is_a_climb {
            self.standings(ui, contest, games);
        }
        let entry = if contest.is_a_climb { 0 } else { self.entry? };
        section(ui, &format!("Games of {}: click one to watch it", contest.entries.get(entry)?.name));
        let mut chosen = None;
        for rival in (0..contest.entries.len()).filter(|&rival| rival != entry) {
            let Some(share) = contest.share(entry, Some(rival), games) else { continue };
            ui.label(format!("{}: {}, {}", contest.entries[rival].name, share.to_string().trim(), share.verdict()));
            ui.horizontal_wrapped(|ui| {
                for game in games.iter().filter(|game| game.entries.contains(&rival)) {
                    let Some([own, other]) = game.scores_of(entry) else { continue };
                    let colour = match own.cmp(&other) {
                        Ordering::Less => BAD,
                        Ordering::Equal => TEXT,
                        Ordering::Greater => GOOD,
                    };
                    let button = Button::new(RichText::new(format!("{own}–{other}")).color(colour)).small();
                    if ui.add(button).on_hover_text(format!("Seed {}", game.seed)).clicked() {
                        chosen = Some(game.clone());
                    }
                }
            });
        }
        chosen
    }

    fn standings(&mut self, ui: &mut Ui, contest: &Match, games: &[Game]) {
        Grid::new("standings").striped(true).show(ui, |ui| {
            for (number, Place { entry, share, is_level }) in (1..).zip(contest.standings(games)) {
                ui.label(RichText::new(format!("{number}{}", if is_level { " =" } else { "" })).color(FAINT));
                let name = String::from_iter(contest.entries[entry].name.chars().take(24));
                ui.selectable_value(&mut self.entry, Some(entry), name);
                ui.label(RichText::new(share.to_string()).monospace());
                ui.end_row();
            }
        });
        note(
            ui,
            "Each has its share of the points, with a 95% interval. One with = can't be told from the one above. Click a name for its games.",
        );
    }
}
