//! What a test in a file expects, and checking that.

use antnest_machine::file::{self, Expected, MessageFile, Setup};
use antnest_machine::language::syntax;
use serde::Deserialize;

use super::trial::{Tried, WorldTrial, fail};
use crate::constants::{ConstantValue, Settings};
use crate::document::decode;
use crate::error::{Error, KeyPath, Result};
use crate::time::Tick;
use crate::{Action, Id, Message, names};

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct WorldExpectation {
    // These three are the language's, and the rest are the ant world's.
    #[serde(skip)]
    pub setup: Setup,
    #[serde(skip)]
    pub outcome: Option<Expected>,
    #[serde(skip)]
    pub within: Option<f64>,
    /// The entity that it is about. The default is the first.
    pub id: Option<Id>,
    sends: Option<String>,
    /// Figures that must be reached.
    at_least: Settings,
    /// Figures that must not be passed.
    at_most: Settings,
    /// A condition that must hold when the time is up.
    pub holds: Option<String>,
    /// A state that it must be in at some tick.
    pub enters: Option<String>,
    no_findings: bool,
}

impl WorldExpectation {
    pub(super) fn of(file::Expectation { setup, outcome, within, extras }: file::Expectation) -> Result<Self> {
        let own: Self = decode(&extras.to_value())?;
        for (key, figures) in [("at_least", &own.at_least), ("at_most", &own.at_most)] {
            if figures.0.values().any(|value| !matches!(value, ConstantValue::Number(number) if !number.is_nan())) {
                let cause = format!("`{key}` is given something that is not a number");
                return Err(Error::input(cause, "write the number with no quotes").about(key));
            }
        }
        // The names in it are not checked until it runs, as the machine may have yet to be written.
        if let Some(Err((at, error))) = own.holds.as_deref().map(syntax::parse) {
            return Err(KeyPath::default().key("holds").blame_at(at, error));
        }
        Ok(Self { setup, outcome, within, ..own })
    }

    pub(super) async fn check(&self, trial: &mut WorldTrial) -> Tried {
        let id = self.id.unwrap_or(Id::FIRST);
        let seconds = self.within.unwrap_or(0.0);
        let ticks = Tick::nearest(seconds).count();
        trial.set_up(id, &self.setup)?;
        match (&self.outcome, &self.sends) {
            (Some(Expected::To(state, reason)), _) => {
                trial.state_named(id, state)?;
                trial.expect_transition(seconds, id, state, reason.as_deref()).await
            }
            (Some(Expected::Stays), _) => trial.expect_stay(seconds, id).await,
            (Some(Expected::IsIn(state)), _) => {
                trial.state_named(id, state)?;
                trial.wait(ticks).await?;
                let path = trial.world.find(id)?.brain.path();
                if path.contains(&state.as_str()) {
                    return Ok(());
                }
                fail(format!("expected it to be in `{state}`, but it is in `{}`", path.join("`, `")))
            }
            (None, Some(name)) => trial.expect_message(id, name, ticks.max(1)).await.map(drop),
            (None, None) if let Some(condition) = &self.holds => trial.expect_to_hold(seconds, id, condition).await,
            (None, None) if let Some(state) = &self.enters => trial.expect_to_enter(seconds, id, state).await,
            (None, None) if !self.at_most.is_empty() => {
                let limits = Vec::from_iter(self.at_most.0.iter().map(|(name, most)| (&**name, most.number())));
                trial.expect_at_most(seconds, &limits).await
            }
            (None, None) if self.no_findings => {
                trial.wait(ticks.max(1)).await?;
                let first = trial.world.findings().first();
                first.map_or(Ok(()), |finding| {
                    fail(format!("expected no findings in {seconds} s, but {}", finding.text))
                })
            }
            (None, None) => {
                for _ in 0..ticks.max(1) {
                    if self.shortfall(trial)?.is_none() {
                        break;
                    }
                    trial.step().await?;
                }
                self.shortfall(trial)?.map_or(Ok(()), |(name, least, reached)| {
                    fail(format!("expected `{name}` to reach {least} within {seconds} s, but it reached {reached}"))
                })
            }
        }
    }

    /// The first figure that has not been reached: its name, its target and its value.
    fn shortfall(&self, trial: &WorldTrial) -> Tried<Option<(&str, f64, f64)>> {
        for (name, least) in &self.at_least.0 {
            let reached = trial.figure(name)?;
            if reached < least.number() {
                return Ok(Some((name, least.number(), reached)));
            }
        }
        Ok(None)
    }
}

impl WorldTrial {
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
