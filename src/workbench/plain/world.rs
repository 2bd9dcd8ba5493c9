//! The running world in words, the buttons that play it, and the creatures to choose from.

use serde::Serialize;

use super::request::{Button, Request};
use crate::space::Id;
use crate::text::as_a_sentence;
use crate::workbench::numbers::{clock_face, thousands};
use crate::workbench::panels::{ranked_species, result_in_words, way_to_win};
use crate::workbench::session::Session;
use crate::world::World;

/// A longer list of creatures would be no help in choosing one.
const MOST_CHOICES: usize = 60;
const MOST_WARNINGS: usize = 3;
/// A species with up to so many states has the empty ones listed too, so that its line does not keep changing length.
const FEW_STATES: usize = 5;

#[derive(Serialize)]
pub(super) struct WorldPart {
    /// Its width and height.
    size: [f32; 2],
    is_playing: bool,
    /// It changes only when the user does something or the world stops, so it can be read aloud each time.
    moment: String,
    clock: String,
    buttons: Vec<Button>,
    /// Who is there and in which states, and how any game stands.
    facts: Vec<String>,
    /// What is being watched, and what has been found to be wrong.
    warnings: Vec<(String, Option<Button>)>,
    choices: Vec<CreatureChoice>,
}

#[derive(Serialize)]
struct CreatureChoice {
    label: String,
    request: Request,
    is_chosen: bool,
}

impl WorldPart {
    pub fn of(session: &Session) -> Self {
        let (world, clock) = (session.world(), &session.playback.clock);
        Self {
            size: world.view().ground.bounds().size().into(),
            is_playing: !clock.paused,
            moment: moment(session),
            clock: clock_face(world.tick()),
            buttons: vec![
                Button::new(if clock.paused { "Play" } else { "Pause" }, Request::TogglePause),
                Button::new("Step", Request::Step),
                Button::new("Step back", Request::StepBack),
                Button::new("Step 1 second", Request::StepASecond),
                Button::new("Restart", Request::Restart),
                Button::new("Slower", Request::Speed(-1)),
                Button::new("Faster", Request::Speed(1)),
            ],
            facts: [tallies(world), game(session)].concat(),
            warnings: warnings(session),
            choices: choices(session),
        }
    }
}

fn moment(session: &Session) -> String {
    let (world, clock) = (session.world(), &session.playback.clock);
    if !clock.paused {
        return if clock.speed() == 1.0 {
            "Playing.".to_owned()
        } else {
            format!("Playing at {}× speed.", clock.speed())
        };
    }
    let selected = session.selected().map(|it| format!(", with {} in `{}`", world.name_of(it.id()), it.brain.state()));
    format!("Paused at tick {}{}.", world.tick().count(), selected.unwrap_or_default())
}

/// Such as "walker: 3 in `walking`, 1 in `hiding`".
fn tallies(world: &World) -> Vec<String> {
    let lines = ranked_species(world).into_iter().map(|(index, species)| {
        let counts = species.chart.innermost_states().map(|state| (state, world.census().of(index).count_in(state)));
        let part = |(state, count)| format!("{} in `{}`", thousands(count), species.chart.state(state).name);
        let has_few_states = species.chart.states.len() <= FEW_STATES;
        let words = match world.census().population(index) {
            0 => "none".to_owned(),
            all if species.is_thing() => thousands(all),
            _ => Vec::from_iter(counts.filter(|&(_, count)| count > 0 || has_few_states).map(part)).join(", "),
        };
        format!("{}: {words}", species.name)
    });
    lines.collect()
}

fn game(session: &Session) -> Vec<String> {
    let world = session.world();
    let Some(goal) = world.plan().goal.as_ref().filter(|goal| goal.can_be_won()) else { return Vec::new() };
    // A lesson says what its goal is in its own words.
    let mut lines =
        Vec::from_iter((!session.scenario().is_an_answer).then(|| format!("To win, {}.", way_to_win(goal))));
    for (name, least) in &goal.at_least.0 {
        lines.push(format!("{}: {:.0} of {least}", name.replace('.', " "), world.figure(name).unwrap_or(0.0)));
    }
    if let Some(contest) = world.plan().contest() {
        let [own, rival] = world.scores();
        lines.push(format!("In store: yours {own}, {} {rival}", contest.name_of_the_rival()));
    }
    lines.extend(result_in_words(world).filter(|_| !session.is_untried()).map(|result| as_a_sentence(&result)));
    lines
}

fn warnings(session: &Session) -> Vec<(String, Option<Button>)> {
    let world = session.world();
    let back = || Some(Button::new("Back to your own level", Request::BackToTheLevel));
    let visit = session.run.visit.iter().map(|visit| (format!("You are watching {}.", visit.caption), back()));
    let findings = session.playback.findings_now(world).into_iter().take(MOST_WARNINGS).map(|(finding, id)| {
        let button = Button::new(format!("Inspect {}", world.name_of(id)), Request::Inspect(Some(id)));
        (as_a_sentence(finding.text.lines().next().unwrap_or_default().trim_end_matches(':')), Some(button))
    });
    let notices = world.notices().iter().take(MOST_WARNINGS).filter(|_| !session.is_untried());
    visit.chain(findings).chain(notices.map(|notice| (as_a_sentence(notice), None))).collect()
}

fn choices(session: &Session) -> Vec<CreatureChoice> {
    let world = session.world();
    let ranked = ranked_species(world);
    let rank = |species| ranked.iter().position(|&(index, it)| index == species && !it.is_thing());
    let mut all = Vec::from_iter(world.entities_in_any_order().filter_map(|it| Some((rank(it.species)?, it.id()))));
    all.sort_unstable();
    let mut ids = Vec::from_iter(all.into_iter().take(MOST_CHOICES).map(|(_, id)| id));
    let selected = session.playback.selection.map(|selection| selection.id);
    ids.extend(selected.filter(|id| !ids.contains(id)));
    let label = |id: Id| format!("{}: {}", world.name_of(id), world.get(id).map_or("gone", |it| it.brain.state()));
    let choice = |id: Option<Id>| CreatureChoice {
        label: id.map_or("Nobody".to_owned(), label),
        request: Request::Inspect(id),
        is_chosen: id == selected,
    };
    [None].into_iter().chain(ids.into_iter().map(Some)).map(choice).collect()
}
