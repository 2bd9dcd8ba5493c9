//! Checking the parts of a plan, whether they come from a file, a save, the window or a program.

use glam::Vec2;

use super::{ActionKind, Contest, Gate, Goal, GroundLook, NestPlan, Placement, Plan, Spawner, Timed, Windfalls};
use crate::catalogue::Catalogue;
use crate::constants::{Applies, ConstantValue, Settings};
use crate::error::{Error, Result};
use crate::limits;
use crate::space::{FairPlay, Region, Wall};
use crate::world::figures::Figure;

pub(crate) trait Validate {
    /// Refuses what can't be run, and puts values in their standard form. `plan` supplies the names in use.
    fn validate(&mut self, plan: &Plan, catalogue: &Catalogue) -> Result<()>;
}

fn number(key: &str, value: f32, low: f32, high: f32) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(Error::input(format!("{value} is out of range"), format!("use a number from {low} to {high}")).about(key))
}

fn point(key: &str, point: impl Into<Option<Vec2>>) -> Result<()> {
    let most = limits::WORLD_SIDE.most as f32;
    point.into().iter().flat_map(Vec2::to_array).try_for_each(|value| number(key, value, -most, most))
}

fn region(key: &str, region: Option<Region>) -> Result<()> {
    let Some(region) = region else { return Ok(()) };
    point(key, region.min)?;
    point(key, region.max)
}

fn name(name: Option<&str>) -> Result<()> {
    if name.is_some_and(|name| name.is_empty() || name.chars().count() > 60 || name.contains(char::is_control)) {
        return Err(Error::input("that can't be a name", "use 1 to 60 characters on one line").about("name"));
    }
    Ok(())
}

impl Settings {
    /// `applies` says which keys have any effect for `owner`. The rest would be ignored, so they are refused.
    pub(crate) fn validate(
        &mut self,
        catalogue: &Catalogue,
        owner: &str,
        applies: impl Fn(&str, &str) -> bool,
    ) -> Result<()> {
        for (key, value) in &mut self.0 {
            *value = catalogue.check(key, value)?;
            let (section, name) = catalogue.constant(key)?.section_and_name();
            if !applies(section, name) {
                return Err(
                    Error::input(format!("{owner} can't have its own"), "set it for the whole scenario").about(key)
                );
            }
        }
        Ok(())
    }
}

impl Validate for NestPlan {
    fn validate(&mut self, _: &Plan, catalogue: &Catalogue) -> Result<()> {
        name(self.name.as_deref())?;
        point("at", self.at)?;
        let is_for_a_field = |name: &str| matches!(name, "per_second" | "most");
        self.set.validate(catalogue, "a nest", |section, name| {
            section != "world" && (section, name) != ("scent", "cell") && !is_for_a_field(name)
        })
    }
}

impl Validate for Wall {
    fn validate(&mut self, _: &Plan, _: &Catalogue) -> Result<()> {
        name(self.name.as_deref())?;
        point("from", self.from)?;
        point("to", self.to)?;
        number("thickness", self.thickness, 0.5, 500.0)
    }
}

impl Validate for Placement {
    fn validate(&mut self, plan: &Plan, catalogue: &Catalogue) -> Result<()> {
        catalogue.find_species(&self.species).map_err(|error| error.about("species"))?;
        if let Some(nest) = &self.nest {
            plan.find_colony(nest)?;
        }
        point("at", self.at)?;
        number("facing", self.facing.unwrap_or(0.0), -360.0, 360.0)?;
        self.set.validate(catalogue, &format!("one {}", self.species), |section, name| {
            let is_its_own = section == self.species && !crate::brain::Numbers::NAMES.contains(&name);
            is_its_own || catalogue.behaviours.iter().any(|behaviour| behaviour.name == section)
        })
    }
}

impl Validate for Spawner {
    fn validate(&mut self, plan: &Plan, catalogue: &Catalogue) -> Result<()> {
        if self.region.is_some() && self.entity.at.is_some() {
            return Err(Error::input("the spawner has both `at` and `region`", "keep one of them").about("region"));
        }
        number("per_second", self.per_second, 0.0, 10_000.0)?;
        region("region", self.region)?;
        self.entity.validate(plan, catalogue)
    }
}

impl Validate for Gate {
    fn validate(&mut self, _: &Plan, _: &Catalogue) -> Result<()> {
        name(Some(&self.name))?;
        if self.from == self.to {
            return Err(Error::input("the gate has no length", "put `from` and `to` apart").about("to"));
        }
        point("from", self.from).and(point("to", self.to))
    }
}

impl Validate for Goal {
    fn validate(&mut self, plan: &Plan, catalogue: &Catalogue) -> Result<()> {
        if let Some(contest) = &mut self.contest {
            contest.validate(plan, catalogue).map_err(|error| error.under("contest"))?;
            self.fair_play.get_or_insert_default();
        }
        if let Some(limits) = &mut self.fair_play {
            limits.validate(plan, catalogue).map_err(|error| error.under("fair_play"))?;
        } else if !self.can_be_won() {
            return Err(
                Error::input("the goal is empty", "give it `reach`, `rid_of`, `at_least` or `rule`").about("goal")
            );
        }
        check_points("points", self.points)?;
        number("within", self.within.unwrap_or(0.0), 0.0, limits::SECONDS.most as f32)?;
        if let Some(name) = &self.rule {
            catalogue.goal(name).map_err(|error| error.about("rule"))?;
        }
        for (list, figures) in [("at_least", &self.at_least), ("score", &self.score)] {
            for (key, value) in &figures.0 {
                Figure::named(key, plan, catalogue).map_err(|error| error.about(list))?;
                if !matches!(value, ConstantValue::Number(number) if number.abs() < 1e15) {
                    return Err(Error::input(format!("`{key}` is given {value}"), "give it a number").about(list));
                }
            }
        }
        if let Some(name) = &self.rid_of {
            catalogue.find_species(name).map_err(|error| error.about("rid_of"))?;
        }
        region("reach", self.reach)
    }
}

/// Refuses a number of points that a lesson's check can't be worth.
pub(crate) fn check_points(key: &str, points: Option<f64>) -> Result<()> {
    number(key, points.unwrap_or(1.0) as f32, 0.0, 1000.0)
}

impl Validate for FairPlay {
    fn validate(&mut self, _: &Plan, catalogue: &Catalogue) -> Result<()> {
        let Self { speed, loaded_speed, reach, sight, blows, .. } = *self;
        for (key, value) in
            [("speed", speed), ("loaded_speed", loaded_speed), ("reach", reach), ("sight", sight), ("blows", blows)]
        {
            number(key, value, 0.0, 1e6)?;
        }
        number("earshot", self.earshot.unwrap_or(0.0), 0.0, 1e6)?;
        number("haven", self.haven.unwrap_or(0.0), 0.0, 1e6)?;
        self.binds.iter().try_for_each(|name| catalogue.find_species(name).map(drop)).map_err(|it| it.about("binds"))
    }
}

impl Validate for Contest {
    fn validate(&mut self, plan: &Plan, catalogue: &Catalogue) -> Result<()> {
        if plan.nests.len() != 2 {
            return Err(Error::input("a contest has two nests", "start from `base = \"arena\"`, and keep its two"));
        }
        // The rival's species is not looked for, as it is added only after the goal has been read.
        catalogue.find_species(Self::SIDES[0]).and(catalogue.find_species(Self::FOOD))?;
        number("ants", self.ants as f32, 0.0, 500.0)?;
        number("comeback", self.comeback, 0.0, 3600.0)?;
        number("walls", self.walls as f32, 0.0, 20.0)?;
        number("safe_piles", self.safe_piles as f32, 0.0, 20.0)?;
        let windfalls = self.windfalls.as_mut();
        windfalls.map_or(Ok(()), |it| it.validate(plan, catalogue)).map_err(|error| error.under("windfalls"))
    }
}

impl Validate for Windfalls {
    fn validate(&mut self, _: &Plan, _: &Catalogue) -> Result<()> {
        number("every", self.every, 1.0, 3600.0)?;
        number("loads", self.loads as f32, 1.0, 1e6)?;
        number("lasts", self.lasts, 1.0, 3600.0)
    }
}

impl Validate for GroundLook {
    fn validate(&mut self, _: &Plan, catalogue: &Catalogue) -> Result<()> {
        let known = || catalogue.grounds.iter().map(|ground| ground.name);
        match self {
            Self::Picture(name) if !known().any(|known| known == name) => Err(Error::unknown("ground", name, known())),
            _ => Ok(()),
        }
    }
}

impl Validate for Timed {
    fn validate(&mut self, plan: &Plan, catalogue: &Catalogue) -> Result<()> {
        number("seconds", self.seconds as f32, 0.0, limits::SECONDS.most as f32)?;
        if let ActionKind::RemoveWall { name } = &self.kind {
            let added = plan
                .actions
                .iter()
                .filter_map(|timed| if let ActionKind::AddWall(wall) = &timed.kind { Some(wall) } else { None });
            let names = plan.walls.iter().chain(added).filter_map(|wall| wall.name.as_deref());
            if !names.clone().any(|known| known == name) {
                return Err(Error::unknown("wall", name, names.take(50)).about("name"));
            }
        }
        if matches!(self.kind, ActionKind::Remodel { .. }) {
            return Err(
                Error::input("a machine can't be changed at a set time", "give it an edge that waits").about("do")
            );
        }
        self.kind.validate(plan, catalogue)
    }
}

impl Validate for ActionKind {
    fn validate(&mut self, plan: &Plan, catalogue: &Catalogue) -> Result<()> {
        match self {
            Self::Set { key, value } => {
                *value = catalogue.check(key, value)?;
                if catalogue.constant(key)?.applies == Applies::AtRestart {
                    return Err(
                        Error::input("it can't change while the world runs", "set it before the start").about(key)
                    );
                }
                Ok(())
            }
            Self::Add(placement) => placement.validate(plan, catalogue),
            Self::AddWall(wall) => wall.validate(plan, catalogue),
            Self::ReplaceWall { new, .. } => new.iter_mut().try_for_each(|wall| wall.validate(plan, catalogue)),
            Self::Move { to, .. } => point("to", *to),
            Self::Remove { .. } | Self::RemoveWall { .. } | Self::Remodel { .. } => Ok(()),
            Self::Erase { at, radius } => point("at", *at).and(number("radius", *radius, 0.0, 2000.0)),
            Self::Paint { scent, nest, at, radius, amount } => {
                let names: Vec<&str> = catalogue.scents().iter().map(|scent| scent.name).collect();
                if !names.contains(&scent.as_str()) {
                    return Err(Error::unknown("scent", scent, names).about("scent"));
                }
                if let Some(nest) = nest {
                    plan.find_colony(nest)?;
                }
                point("at", *at)?;
                number("radius", *radius, 0.0, 2000.0)?;
                number("amount", *amount, 0.0, 100_000.0)
            }
            Self::Hurt { from, .. } => point("from", *from),
            Self::Send { message, point: at, number: carried, delay, .. } => {
                name(Some(message)).map_err(|error| error.with_fix("give `message` 1 to 60 characters on one line"))?;
                number("number", carried.unwrap_or(0.0), f32::MIN, f32::MAX)?;
                point("point", *at).and(number("delay", delay.unwrap_or(0.0), 0.0, limits::SECONDS.most as f32))
            }
            Self::Steer(controls) => point("walk", controls.walk).and(point("aim", controls.aim)),
        }
    }
}

impl Plan {
    /// Refuses lists that are too long for one field. It comes first, so that no later check is slow.
    pub(crate) fn check_lengths(&self) -> Result<()> {
        limits::COLONIES.check(self.nests.len() as u64, "nests")?;
        limits::GATES.check(self.gates.len() as u64, "gates")?;
        limits::ACTIONS.check(self.actions.len() as u64, "actions")
    }

    pub(in crate::world) fn validated(&self, catalogue: &Catalogue) -> Result<Self> {
        fn each<'a, T: Validate + 'a>(
            items: impl IntoIterator<Item = &'a mut T>,
            plan: &Plan,
            catalogue: &Catalogue,
        ) -> Result<()> {
            items.into_iter().try_for_each(|item| item.validate(plan, catalogue))
        }
        self.check_lengths()?;
        let mut plan = self.clone();
        plan.settings.validate(catalogue, "", |_, _| true)?;
        each(&mut plan.nests, self, catalogue)?;
        each(&mut plan.walls, self, catalogue)?;
        each(&mut plan.entities, self, catalogue)?;
        each(&mut plan.spawners, self, catalogue)?;
        each(&mut plan.gates, self, catalogue)?;
        each(&mut plan.actions, self, catalogue)?;
        each(&mut plan.goal, self, catalogue)?;
        each(&mut plan.ground, self, catalogue)?;
        let names = plan.colony_names();
        if let Some((_, twin)) = names.iter().enumerate().find(|(i, name)| names[..*i].contains(name)) {
            return Err(Error::input(format!("two nests are called `{twin}`"), "rename one").about("nests"));
        }
        plan.actions.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
        Ok(plan)
    }
}
