//! What a test in a file expects, and checking that.

use antnest_machine::file::{self, MessageFile, Outcome, Setup};
use serde::Deserialize;

use super::trial::{Trial, Tried, fail};
use crate::constants::{Settings, Value};
use crate::document::decode;
use crate::error::{Error, Result};
use crate::time::Tick;
use crate::{Action, Id, Message, names};

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Expectation {
    // These three are the language's, and the rest are the ant world's.
    #[serde(skip)]
    pub setup: Setup,
    #[serde(skip)]
    pub outcome: Option<Outcome>,
    #[serde(skip)]
    pub within: Option<f64>,
    /// The entity that it is about. The default is the first.
    pub id: Option<Id>,
    sends: Option<String>,
    /// Figures that must be reached.
    at_least: Settings,
    no_findings: bool,
}

impl Expectation {
    pub(super) fn of(file::Expectation { setup, outcome, within, extras }: file::Expectation) -> Result<Self> {
        let own: Self = decode(&extras.to_value())?;
        if own.at_least.0.values().any(|least| !matches!(least, Value::Number(_))) {
            let cause = "`at_least` is given something that is not a number";
            return Err(Error::input(cause, "write the number with no quotes").about("at_least"));
        }
        Ok(Self { setup, outcome, within, ..own })
    }

    pub(super) async fn check(&self, trial: &mut Trial) -> Tried {
        let id = self.id.unwrap_or(Id::FIRST);
        let seconds = self.within.unwrap_or(0.0);
        let ticks = Tick::nearest(seconds).count();
        trial.set_up(id, &self.setup)?;
        match (&self.outcome, &self.sends) {
            (Some(Outcome::To(state, reason)), _) => {
                trial.state_named(id, state)?;
                trial.expect_transition(seconds, id, state, reason.as_deref()).await
            }
            (Some(Outcome::Stays), _) => trial.expect_stay(seconds, id).await,
            (Some(Outcome::IsIn(state)), _) => {
                trial.state_named(id, state)?;
                trial.wait(ticks).await?;
                let path = trial.world.find(id)?.brain.path();
                if path.contains(&state.as_str()) {
                    return Ok(());
                }
                fail(format!("expected it to be in `{state}`, but it is in `{}`", path.join("`, `")))
            }
            (None, Some(name)) => trial.expect_message(id, name, ticks.max(1)).await.map(drop),
            (None, None) if self.no_findings => {
                trial.wait(ticks.max(1)).await?;
                let first = trial.world.findings().first();
                first.map_or(Ok(()), |finding| {
                    fail(format!("expected no findings in {seconds} s, but {}", finding.text))
                })
            }
            (None, None) => {
                for _ in 0..ticks.max(1) {
                    if self.shortfall(trial)?.is_some() {
                        trial.step().await?;
                    }
                }
                self.shortfall(trial)?.map_or(Ok(()), |(name, least, reached)| {
                    fail(format!("expected `{name}` to reach {least} within {seconds} s, but it reached {reached}"))
                })
            }
        }
    }

    /// The first figure that has not been reached: its name, its target and its value.
    fn shortfall(&self, trial: &Trial) -> Tried<Option<(&str, f64, f64)>> {
        for (name, least) in &self.at_least.0 {
            let reached = trial.world.figure(name)?;
            if reached < least.number() {
                return Ok(Some((name, least.number(), reached)));
            }
        }
        Ok(None)
    }
}

impl Trial {
    pub(super) fn set_up(&mut self, id: Id, setup: &Setup) -> Tried {
        for (field, value) in &setup.memory {
            self.remember_value(id, field, value.clone())?;
        }
        for MessageFile { name, point, number } in &setup.hears {
            self.world.apply(&Action::send(id, Message::new(names::keep(name)?).at(*point).with_number(*number)))?;
        }
        if let Some(succeeds) = setup.chance {
            self.world.force_chance(succeeds);
        }
        setup.lucky.as_ref().map_or(Ok(()), |reason| self.force_chance_of(id, reason))
    }
}
