//! The rules of the language, each played in a bare game and in the ant world. The cases are in `both_hosts.toml`.

use std::collections::BTreeMap;

use antnest::{Action, Catalogue, FileMe, Scenario};
use antnest_machine::{Game, Machine, Watch, Words};
use serde::Deserialize;

use crate::support::Folder;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    rule: String,
    machine: String,
    /// The machine that `extends = "parent"` names.
    parent: String,
    /// These are sent before the first tick.
    sends: Vec<String>,
    ticks: Option<u32>,
    fair_play: bool,
    // The rest is what must happen. A step is its tick and its reason.
    steps: Option<Vec<String>>,
    /// By reason: the least and the most of all the steps that it may be.
    shares: BTreeMap<String, [f64; 2]>,
    /// Words in the explanation before the first tick.
    explains: Vec<String>,
    /// Words in its notices and findings. With none, there must be none.
    finds: Vec<String>,
    error: Vec<String>,
    /// Whether the `[[tests]]` in the machine pass.
    passes: Option<bool>,
}

#[derive(Default)]
struct Played {
    steps: Vec<(u32, &'static str)>,
    explanation: String,
    found: String,
    passes: bool,
}

impl Case {
    fn ticks(&self) -> std::ops::RangeInclusive<u32> {
        1..=self.ticks.unwrap_or(5)
    }

    fn messages(&self) -> impl Iterator<Item = &'static str> {
        self.sends.iter().map(|name| &*name.clone().leak())
    }

    fn judge(&self, played: Result<Played, antnest::Error>) -> Result<(), String> {
        let has_all = |text: &str, words: &[String]| match words.iter().find(|words| !text.contains(*words)) {
            Some(missing) => Err(format!("`{missing}` is not in: {text}")),
            None => Ok(()),
        };
        let played = match played {
            Err(error) if !self.error.is_empty() => return has_all(&error.to_string(), &self.error),
            Err(error) => return Err(error.to_string()),
            Ok(_) if !self.error.is_empty() => return Err("it was accepted".to_owned()),
            Ok(played) => played,
        };
        let steps = Vec::from_iter(played.steps.iter().map(|(tick, reason)| format!("{tick} {reason}")));
        if self.steps.as_ref().is_some_and(|wanted| *wanted != steps) {
            return Err(format!("its steps were {steps:?}"));
        }
        for (reason, &[least, most]) in &self.shares {
            let share = played.steps.iter().filter(|step| step.1 == reason).count() as f64 / steps.len() as f64;
            if !(least..=most).contains(&share) {
                return Err(format!("`{reason}` had a share of {share}"));
            }
        }
        if self.passes.is_some_and(|passes| passes != played.passes) {
            return Err(format!("its tests gave {}", played.passes));
        }
        if self.finds.is_empty() && !played.found.is_empty() && self.shares.is_empty() {
            return Err(format!("it found: {}", played.found));
        }
        has_all(&played.explanation, &self.explains).and(has_all(&played.found, &self.finds))
    }
}

struct Bare;

impl Game for Bare {
    type Me<'a> = Bare;
}

fn in_a_game(case: &Case) -> Result<Played, antnest::Error> {
    let words = Words::<Bare>::standard()
        .sense("load()", "It carries nothing.", |_: &Bare| None::<&'static str>)
        .sense("time_since_hurt()", "It never was.", |_: &Bare| f32::INFINITY)
        .sense("choose(pick)", "Holds for 'left'.", |_: &Bare, pick: &'static str| pick == "left")
        .sense("breaks()", "Panics.", |_: &Bare| -> bool { panic!("it was asked") });
    let machine = Machine::parse_with("m", &case.machine, &words, |_| Ok::<_, String>(case.parent.clone()))?;
    let mut brain = machine.start(&mut Bare, 1);
    let mut played = Played { found: machine.notices().concat(), ..Played::default() };
    played.found.extend(brain.slip());
    played.passes = machine.trial().run_file_tests().is_ok();
    for message in case.messages() {
        brain.send(message);
    }
    played.explanation = machine.explain(&brain, &Bare).to_string();
    let mut watch = Watch::new(30.0);
    for tick in case.ticks() {
        let step = machine.tick(&mut brain, &mut Bare, 1.0 / 30.0);
        played.steps.extend(step.map(|step| (tick, step.reason)));
        played.found.extend(brain.slip());
        played.found.extend(watch.update(&brain, step, 0.0).map(|finding| finding.to_string()));
        // Whatever a brain holds must outlast a save.
        if tick == 1 {
            brain = serde_json::from_str(&serde_json::to_string(&brain).unwrap()).unwrap();
        }
    }
    Ok(played)
}

fn in_the_ant_world(case: &Case) -> Result<Played, antnest::Error> {
    let catalogue = Catalogue::empty()
        .with_word("choose(pick)", "Holds for 'left'.", |_: &FileMe, pick: &'static str| pick == "left")
        .with_word("breaks()", "Panics.", |_: &FileMe| -> bool { panic!("it was asked") });
    let mut machine: toml::Table = case.machine.replace("remind(", "send(id(), ").parse().unwrap();
    let mut file = toml::toml! { base = "empty" m.count = 1 };
    file.extend(machine.remove("tests").map(|tests| ("tests".to_owned(), tests)));
    if case.fair_play {
        machine.insert("side".to_owned(), "nest".into());
        file.extend(toml::toml! { goal.fair_play = {} });
    }
    let mut species = toml::Table::from_iter([("m".to_owned(), machine.into())]);
    if !case.parent.is_empty() {
        species.insert("parent".to_owned(), case.parent.parse::<toml::Table>().unwrap().into());
    }
    file.insert("species".to_owned(), species.into());

    let folder = Folder::new();
    folder.write("m.toml", file.to_string());
    let mut world = Scenario::open(folder.path("m.toml"), &catalogue)?.build(1)?;
    let id = world.entities().next().unwrap().id();
    let mut played =
        Played { passes: case.passes.is_some() && folder.run("test m.toml").code == Some(0), ..Played::default() };
    for message in case.messages() {
        world.apply(&Action::send(id, message))?;
    }
    for way in world.explain(id).unwrap().ways_out {
        played.explanation += &way.odds.map_or(way.check.to_string(), |odds| format!("{}; {odds}", way.check));
    }
    for tick in case.ticks() {
        let foretold = world.explain(id).unwrap().next().map(|way| way.reason);
        world.process();
        let taken = world.transitions().next().map(|transition| transition.reason);
        assert_eq!(foretold, taken, "{}", case.rule);
        played.steps.extend(taken.map(|reason| (tick, reason)));
        if tick == 1 {
            world.save(folder.path("m.save"))?;
            world = antnest::World::load(folder.path("m.save"), &catalogue)?;
        }
    }
    // The file's own words do not send what the case does.
    let found = world.findings().iter().map(|finding| &*finding.text).filter(|text| !text.starts_with("nothing sends"));
    Ok(Played { found: found.collect(), ..played })
}

#[test]
fn every_rule_gives_the_same_steps_or_the_same_error_in_both_hosts() {
    let cases: BTreeMap<String, Vec<Case>> = toml::from_str(include_str!("both_hosts.toml")).unwrap();
    let mut failures = Vec::new();
    for case in &cases["case"] {
        let says_nothing = case.steps.is_none() && case.shares.is_empty() && case.passes.is_none();
        assert!(!(says_nothing && case.error.is_empty() && case.finds.is_empty()), "{} expects nothing", case.rule);
        for (host, played) in [("a game", in_a_game(case)), ("the ant world", in_the_ant_world(case))] {
            failures.extend(case.judge(played).err().map(|why| format!("{}, in {host}: {why}", case.rule)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
