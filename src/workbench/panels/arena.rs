//! The Arena view: choosing a rival, the ladder, a match between many files, and the report on a game.

use std::cmp::Ordering;

use egui::{Button, RichText, TextEdit, Ui};

use super::widgets::{choose_files, note, progress, prose, report, section, seeds, title};
use crate::scenario::{LADDER, lesson_title};
use crate::teaching::{LevelRole, Match, PlayedGame, Rank};
use crate::text::{counted, some_of, visible};
use crate::workbench::command::{Alter, HostRequest, JobCommand, Keep, Purpose};
use crate::workbench::session::{Session, Tournament};
use crate::workbench::theme::{ACCENT, BAD, FAINT, GOOD, TEXT};

pub(super) struct ArenaView {
    pub seeds: u64,
    pub shows_the_report: bool,
    link: String,
    /// In a match between many, the entry whose games are listed.
    entry: Option<usize>,
}

impl Default for ArenaView {
    fn default() -> Self {
        Self { seeds: Match::USUAL_SEEDS, shows_the_report: false, link: String::new(), entry: None }
    }
}

impl ArenaView {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some(contest) = session.scenario().plan.contest() else {
            note(ui, "This level is no contest.");
            return;
        };
        ui.horizontal(|ui| {
            title(ui, "Arena");
            ui.selectable_value(&mut self.shows_the_report, false, "Rivals");
            ui.selectable_value(&mut self.shows_the_report, true, "Report")
                .on_hover_text("Why this game goes as it does");
            let button = (LevelRole::of(session.scenario()) == LevelRole::Entry).then(|| ui.button("Hand in"));
            if button.is_some_and(|it| it.on_hover_text("Get the file to enter in a match").clicked()) {
                session.send(Keep::HandIn);
            }
        });
        if self.shows_the_report {
            return super::game_report::show(ui, session);
        }
        note(
            ui,
            "The larger store at the end wins. Your ants are `entrant`: edit them under Machine, even while they play.",
        );
        section(ui, "Play against");
        ui.horizontal_wrapped(|ui| {
            for (rung, (name, text)) in (1..).zip(LADDER) {
                let button = ui.selectable_label(contest.rival == name, format!("{rung}. {name}"));
                if button.on_hover_text(lesson_title(text)).clicked() {
                    session.send(Alter::Rival { rung: Some(name), plays_second: contest.plays_second });
                }
            }
        });
        ui.horizontal(|ui| {
            if ui.button("A file…").clicked() {
                session.send(HostRequest::ChooseFiles(Purpose::Rival));
            }
            let field = ui.add(
                TextEdit::singleline(&mut self.link).hint_text("or paste a link, and press Enter").desired_width(210.0),
            );
            if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !self.link.is_empty() {
                session.send(Alter::RivalInALink(std::mem::take(&mut self.link)));
            }
            if ui.button("Change ends").clicked() {
                session.send(Alter::Rival { rung: None, plays_second: !contest.plays_second });
            }
        });

        section(ui, "Many games, in the background");
        match session.jobs.judging.tournament.as_ref().and_then(|it| it.games.progress()) {
            Some(done) if progress(ui, done) => session.send(JobCommand::StopJudging),
            Some(_) => {}
            None => {
                ui.horizontal_wrapped(|ui| self.buttons(ui, session));
            }
        }
        let Some(tournament) = session.jobs.judging.tournament.as_ref() else {
            return super::scoreboard::plot_of_the_stores(ui, session);
        };
        if tournament.contest.is_a_climb && !tournament.is_current_for(session.scenario()) {
            note(ui, "These games were played before your last change.");
        }
        what_was_played(ui, session, tournament);
        let contest = &tournament.contest;
        let chosen = self.results(ui, contest, &tournament.games.so_far());
        if let Some(PlayedGame { run, entries, seed, .. }) = chosen {
            let [first, second] = entries.map(|entry| &contest.entrants[entry].learner);
            let caption = format!("{first} against {second}, on seed {seed}");
            session.send(Alter::WatchAGame { caption, world: Box::new(contest.world(run)) });
            self.shows_the_report = true;
        }
    }

    fn buttons(&mut self, ui: &mut Ui, session: &Session) {
        if ui.button(RichText::new("Climb the ladder").color(ACCENT)).clicked() {
            session.send(JobCommand::ClimbTheLadder { seeds: self.seeds });
        }
        choose_files(ui, session, "Match many files…".into(), Purpose::Entries(self.seeds));
        ui.label("on");
        seeds(ui, &mut self.seeds, 100);
    }

    /// Lists the standings and one entry's games. Returns the game that was clicked.
    fn results(&mut self, ui: &mut Ui, contest: &Match, games: &[PlayedGame]) -> Option<PlayedGame> {
        for (entrant, error) in &contest.refused {
            ui.label(RichText::new(format!("{} was refused", visible(&entrant.learner))).color(BAD));
            report(ui, &error.to_string(), FAINT);
        }
        if !contest.is_a_climb {
            self.standings(ui, contest, games);
        }
        let entry = if contest.is_a_climb { 0 } else { self.entry.filter(|&entry| entry < contest.entries.len())? };
        section(ui, &format!("Games of {}: click one for its report", contest.entrants.get(entry)?.learner));
        let mut chosen = None;
        for rival in (0..contest.entries.len()).filter(|&rival| rival != entry) {
            let Some(share) = contest.share(entry, Some(rival), games) else { continue };
            let [own, other] = Match::mean_scores(entry, rival, games);
            let name = visible(&contest.entrants[rival].learner);
            ui.add_space(4.0);
            ui.label(format!("{name}: {}, {}. Mean score {own}–{other}", share.to_string().trim(), share.verdict()));
            ui.horizontal_wrapped(|ui| {
                for game in games.iter().filter(|game| game.entries.contains(&rival)) {
                    let Some([own, other]) = game.scores_of(entry) else { continue };
                    let colour = match own.cmp(&other) {
                        Ordering::Less => BAD,
                        Ordering::Equal => TEXT,
                        Ordering::Greater => GOOD,
                    };
                    let button = Button::new(RichText::new(format!("{own}–{other}")).color(colour)).small();
                    let forfeit = "The side with 0 used up all the work that a game allows, and forfeited it";
                    let button = ui.add_enabled(!game.was_stopped(), button).on_disabled_hover_text(forfeit);
                    if button.on_hover_text(format!("Seed {}", game.seed)).clicked() {
                        chosen = Some(game.clone());
                    }
                }
            });
        }
        chosen
    }

    fn standings(&mut self, ui: &mut Ui, contest: &Match, games: &[PlayedGame]) {
        for (number, Rank { entry, share, is_level }) in (1..).zip(contest.standings(games)) {
            let place = format!("{number}{}", if is_level { " =" } else { "" });
            ui.horizontal_top(|ui| {
                ui.label(RichText::new(format!("{place:<5}{:<17}", share.to_string())).monospace());
                let name = Button::selectable(self.entry == Some(entry), visible(&contest.entrants[entry].learner));
                if ui.add(name.wrap()).clicked() {
                    self.entry = Some(entry);
                }
            });
        }
        note(
            ui,
            "Each has its share of the points, with a 95% interval. One with = can't be told from the one above. Click a name for its games.",
        );
    }
}

/// Says whose rules the games went by, what was left out, and whether all have been played.
fn what_was_played(ui: &mut Ui, session: &Session, Tournament { contest, games, .. }: &Tournament) {
    note(ui, format!("These are played by the rules of `{}`, with only each entry's brain.", contest.arena.plan.name));
    for (entry, entrant) in contest.entries.iter().zip(&contest.entrants) {
        if !entry.left_out.is_empty() {
            note(ui, format!("Left out of {}: {}", visible(&entrant.learner), some_of(&entry.left_out)));
        }
        if let Some(choice) = &entrant.choice {
            note(ui, format!("For {}, {}", visible(&entrant.learner), visible(choice)));
        }
    }
    if !games.are_all_in() && games.progress().is_none() {
        let all = counted(games.total as u64, "game");
        prose(ui, &format!("Stopped, with only {} of {all} played.", games.so_far().len()), 13.5, BAD);
    } else if games.are_all_in() && !contest.is_a_climb && ui.button("Standings").on_hover_text("As CSV").clicked() {
        session.send(Keep::Standings);
    }
}
