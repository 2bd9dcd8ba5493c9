//! Writing a moment of a run as a test: describe the scene, shrink it to what matters, and print it.

mod adding;
mod rust;
mod scene;
mod shrink;
#[cfg(test)]
mod tests;

use std::path::Path;

use toml::{Table, Value};

pub(crate) use self::adding::NewTest;
use super::FileTest;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::Files;
use crate::job::pause;
use crate::time::Tick;
use crate::{Id, Scenario, Transition, World};

/// How long to wait for an entity's next transition.
const SECONDS: u32 = 10;
const ABOUT_A_STAY: &str =
    "# This is what happens now. If it is a bug, put `to = \"STATE\"` in the place of `stays = true`.\n";

/// What one entity is about to do.
pub(crate) struct Prospect {
    /// The world just before the transition.
    pub world: World,
    id: Id,
    /// This is `None` if the entity stays in its state for all of `SECONDS`.
    transition: Option<Transition>,
    /// The ticks from where the search began to this moment.
    wait: Tick,
}

pub(crate) struct Extract<'a> {
    moment: &'a Prospect,
    /// What the test will run with.
    file: Scenario,
    /// The test's keys, if some scene repeats the moment.
    scene: Option<Table>,
}

impl Prospect {
    pub async fn next(start: &World, id: Id) -> Result<Self> {
        start.find(id)?;
        let mut world = start.clone();
        for wait in (0..SECONDS * Tick::SECOND).map(Tick) {
            world.try_process()?;
            pause().await;
            if let Some(transition) = world.transitions().find(|it| it.id == id) {
                let mut world = start.clone();
                for _ in 0..wait.0 {
                    world.try_process()?;
                    pause().await;
                }
                return Ok(Self { world, id, transition: Some(transition), wait });
            }
            if world.get(id).is_none() {
                let cause =
                    format!("{} leaves the world at tick {}, with no transition", start.name_of(id), world.tick().0);
                return Err(Error::input(cause, "choose another entity, or an earlier moment"));
            }
        }
        Ok(Self { world: start.clone(), id, transition: None, wait: Tick(0) })
    }

    fn name(&self) -> String {
        let entity = self.world.get(self.id).expect("the entity was found");
        let species = self.world.species_of(entity);
        let from = entity.brain.state();
        let a = if species.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        match self.transition {
            Some(Transition { to, reason, .. }) => format!("{a} {species} goes from {from} to {to}: {reason}"),
            None => format!("{a} {species} stays in {from}"),
        }
    }

    /// `wait` is how long before the moment the test starts.
    fn expectation(&self, id: Id, wait: Tick) -> Value {
        let mut keys: Vec<(&str, Value)> = vec![("id", (id.number() as i64).into())];
        match self.transition {
            Some(Transition { to, reason, .. }) => keys.extend([("to", to.into()), ("reason", reason.into())]),
            None => keys.extend([("stays", true.into()), ("within", SECONDS.into())]),
        }
        keys.extend((wait.0 > 0).then(|| ("within", (wait.0 / Tick::SECOND + 1).into())));
        scene::table(keys).into()
    }
}

impl<'a> Extract<'a> {
    /// With a `base`, the test runs on the machines and constants of that file. With none, it brings its own machines.
    pub async fn new(moment: &'a Prospect, base: Option<&Scenario>) -> Self {
        let mut file = base.cloned().unwrap_or_else(|| Scenario::of(&moment.world));
        if base.is_none() {
            file.plan = crate::world::Plan { machines: file.plan.machines, ..Default::default() };
        }
        for whole in scene::describe(moment) {
            if let Some(scene) = shrink::shrink(whole, moment, &file).await {
                return Self { moment, file, scene: Some(scene) };
            }
        }
        Self { moment, file, scene: None }
    }

    /// Whether no readable scene repeats the moment.
    pub fn needs_a_save(&self) -> bool {
        self.scene.is_none()
    }

    /// The test's keys. If no scene repeats the moment, the test opens `save`. With `is_of_the_moment`, that save was
    /// made at the moment itself, and otherwise where the search began.
    fn keys(&self, save: &Path, is_of_the_moment: bool) -> Table {
        self.scene.clone().unwrap_or_else(|| {
            let expect =
                self.moment.expectation(self.moment.id, if is_of_the_moment { Tick(0) } else { self.moment.wait });
            scene::table([
                ("name", self.moment.name().into()),
                ("save", save.to_string_lossy().as_ref().into()),
                ("expect", expect),
            ])
        })
    }

    /// A scenario file for the working folder.
    pub fn toml(&self, save: &Path, is_of_the_moment: bool) -> Result<String> {
        let mut text =
            "# Run this with `antnest test THIS_FILE`, or copy the test into a file of your own.\nbase = \"empty\"\n\n"
                .to_owned();
        if self.needs_a_save() {
            text += "# No small scene repeats this moment, so the test opens a save. Keep the two together.\n";
        }
        if self.moment.transition.is_none() {
            text += ABOUT_A_STAY;
        }
        let document = Document::new(Origin::Text("the test".to_owned()), &(text + "[[tests]]\n"));
        let mut values = document.values()?;
        values.insert("tests".to_owned(), vec![self.keys(save, is_of_the_moment)].into());
        if !self.file.plan.machines.is_empty() {
            values.insert("species".to_owned(), self.file.plan.machines.to_table().into());
        }
        Ok(document.saying(values)?.text().to_owned())
    }

    pub fn rust(&self, save: &Path, is_of_the_moment: bool) -> Result<String> {
        rust::function(&FileTest::read(&self.keys(save, is_of_the_moment).into())?, &self.file)
    }

    /// Runs the test as it is written, as if from this file.
    pub async fn verify(&self, text: &str, path: &Path, files: &dyn Files) -> Result<()> {
        let file = Scenario::read(files, Document::new(Origin::File(path.to_owned()), text), &self.file.catalogue)?;
        let failed = |why: super::trial::Failure| {
            Error::failure(
                format!("the test does not repeat the moment: {why}"),
                "look for a creature that keeps state outside its memory",
            )
        };
        for test in file.tests.iter() {
            test.run(&file, files, None).await.map_err(failed)?;
        }
        Ok(())
    }
}
