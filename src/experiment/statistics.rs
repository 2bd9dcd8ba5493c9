//! Means with 95% intervals, and differences between settings.

use std::collections::BTreeMap;

use super::{Runs, Sweep};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    /// Half the width of the 95% interval. One sample gives none.
    pub margin: Option<f64>,
    samples: usize,
}

impl Estimate {
    pub fn of(samples: &[f64]) -> Option<Self> {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = (samples.len() > 1).then(|| student_t(samples.len() - 1) * (variance / count).sqrt());
        (!samples.is_empty()).then_some(Self { mean, margin, samples: samples.len() })
    }

    fn standard_error(self) -> Option<f64> {
        self.margin.map(|margin| margin / student_t(self.samples - 1))
    }

    /// Whether the interval leaves out zero.
    pub fn is_clear(self) -> bool {
        self.margin.is_some_and(|margin| self.mean.abs() > margin)
    }

    /// `786.5 ± 4.2`, to about two figures of the margin.
    pub fn text(self) -> String {
        let scale = self.margin.filter(|&margin| margin > 0.0).unwrap_or(self.mean.abs() / 10.0);
        let decimals = if scale > 0.0 { (1.0 - scale.log10().floor()).clamp(0.0, 6.0) as usize } else { 0 };
        // What rounds to zero has no sign.
        let mean = if self.mean.abs() * 10_f64.powi(decimals as i32) <= 0.5 { 0.0 } else { self.mean };
        match self.margin {
            Some(margin) => format!("{mean:.decimals$} ± {margin:.decimals$}"),
            None => format!("{mean:.decimals$}"),
        }
    }
}

/// The 97.5th percentile of Student's t: from a table, then by its series in 1 / `freedom`.
fn student_t(freedom: usize) -> f64 {
    let inverse = 1.0 / freedom as f64;
    let table = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    table.get(freedom - 1).copied().unwrap_or(1.95996 + inverse * (2.37227 + inverse * (2.8225 + inverse * 2.5558)))
}

/// One figure, under each setting that has rows.
pub(crate) struct Comparison {
    pub figure: String,
    pub settings: Vec<Measured>,
}

pub(crate) struct Measured {
    setting: usize,
    pub label: String,
    pub estimate: Estimate,
    /// Its difference from the first setting, or in a ranking from the best, paired by seed.
    pub difference: Option<Estimate>,
}

/// Compares the settings on every figure that is `wanted` and is not always zero.
pub(crate) fn compare(
    sweep: &Sweep,
    rows: &BTreeMap<usize, Vec<String>>,
    wanted: impl Fn(&str) -> bool,
) -> Vec<Comparison> {
    let comparisons =
        sweep.figures.iter().filter(|figure| wanted(figure)).map(|figure| against(0, sweep, rows, figure));
    comparisons.filter(|it| it.settings.iter().any(|measured| measured.estimate.mean != 0.0)).collect()
}

/// Every setting on one figure, from the best to the worst.
pub(crate) struct Ranking {
    pub figure: String,
    pub places: Vec<(Measured, Standing)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    Best,
    /// It can't be told from the best.
    Level,
    Worse,
    /// It shares no seed with the best.
    Unpaired,
}

/// Paired t-tests against the best, with Bonferroni's correction. The best is picked from the same runs, so it could
/// have been any setting, and the correction is for every pair of them.
pub(crate) fn rank(sweep: &Sweep, rows: &BTreeMap<usize, Vec<String>>, figure: &str, lowest_first: bool) -> Ranking {
    let sorted = |reference: usize| {
        let mut settings = against(reference, sweep, rows, figure).settings;
        let sign = if lowest_first { 1.0 } else { -1.0 };
        settings.sort_by(|one, other| (sign * one.estimate.mean).total_cmp(&(sign * other.estimate.mean)));
        settings
    };
    let settings = sorted(sorted(0).first().map_or(0, |best| best.setting));
    let standings = standings(&Vec::from_iter(settings.iter().map(|measured| measured.difference)));
    Ranking { figure: figure.to_owned(), places: settings.into_iter().zip(standings).collect() }
}

/// Each setting's standing, given its difference from the best. The best setting must come first.
fn standings(differences: &[Option<Estimate>]) -> Vec<Standing> {
    let pairs = (differences.len() * differences.len().saturating_sub(1) / 2) as f64;
    // A few whole numbers can agree by luck, so no standard error is taken to be less than the median one.
    let mut errors = Vec::from_iter(differences.iter().flatten().filter_map(|it| it.standard_error()));
    errors.sort_by(f64::total_cmp);
    let least_error = errors.get(errors.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
    let is_worse = |difference: Estimate| {
        let t = difference.standard_error().map(|error| difference.mean.abs() / error.max(least_error));
        t.is_some_and(|t| chance_beyond(t, difference.samples - 1) < 0.05 / pairs)
    };
    let standing = |(place, difference): (usize, &Option<Estimate>)| match *difference {
        None if place == 0 => Standing::Best,
        None => Standing::Unpaired,
        Some(difference) if is_worse(difference) => Standing::Worse,
        Some(_) => Standing::Level,
    };
    differences.iter().enumerate().map(standing).collect()
}

/// The chance that Student's t is further than this from zero, by Abramowitz and Stegun's 26.7.3 and 26.7.4.
fn chance_beyond(t: f64, freedom: usize) -> f64 {
    let angle = (t / (freedom as f64).sqrt()).atan();
    let is_odd = freedom % 2 == 1;
    let mut term = if is_odd { angle.cos() } else { 1.0 };
    let mut sum = 0.0;
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= angle.cos().powi(2) * (power + 1) as f64 / (power + 2) as f64;
    }
    1.0 - if is_odd { (angle + angle.sin() * sum) / std::f64::consts::FRAC_PI_2 } else { angle.sin() * sum }
}

fn against(reference: usize, sweep: &Sweep, rows: &BTreeMap<usize, Vec<String>>, figure: &str) -> Comparison {
    let column = sweep.figure_columns().start + sweep.figures.iter().take_while(|other| *other != figure).count();
    let value = |setting: usize, seed: usize| rows.get(&(setting * sweep.seeds + seed))?[column].parse::<f64>().ok();
    let over_seeds =
        |of: &dyn Fn(usize) -> Option<f64>| Estimate::of(&(0..sweep.seeds).filter_map(of).collect::<Vec<_>>());
    let measured = |setting: usize| {
        let difference =
            over_seeds(&|seed| Some(value(setting, seed)? - value(reference, seed)?)).filter(|_| setting != reference);
        Some(Measured {
            setting,
            label: sweep.label(setting),
            estimate: over_seeds(&|seed| value(setting, seed))?,
            difference,
        })
    };
    Comparison { figure: figure.to_owned(), settings: (0..sweep.settings()).filter_map(measured).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_use_students_t() {
        for (freedom, published) in [(1, 12.706), (8, 2.306), (19, 2.093), (100, 1.984)] {
            assert!((student_t(freedom) - published).abs() < 0.001, "{freedom} degrees of freedom");
            assert!((chance_beyond(published, freedom) - 0.05).abs() < 0.0001, "{freedom} degrees of freedom");
        }
        assert_eq!(Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap().text(), "3.0 ± 2.0");
        assert_eq!(Estimate::of(&[-4.0, 3.0]).unwrap().text(), "0 ± 44");
    }

    #[test]
    fn equal_settings_are_called_worse_in_at_most_one_sweep_of_twenty_and_a_poor_one_is_found() {
        use rand::{RngExt, SeedableRng};

        let dice = &mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut has_a_worse = |settings: usize, seeds: usize, handicap: f64| {
            let mut heads = |_| f64::from((dice.random::<u32>() >> 2).count_ones());
            let mut runs = Vec::from_iter((0..settings).map(|_| Vec::from_iter((0..seeds).map(&mut heads))));
            for run in runs[0].iter_mut() {
                *run -= handicap;
            }
            runs.sort_by(|one, other| other.iter().sum::<f64>().total_cmp(&one.iter().sum()));
            let difference =
                |run: &Vec<f64>| Estimate::of(&Vec::from_iter(run.iter().zip(&runs[0]).map(|(a, b)| a - b)));
            let differences = Vec::from_iter([None].into_iter().chain(runs[1..].iter().map(difference)));
            standings(&differences).contains(&Standing::Worse)
        };
        for (settings, seeds) in [(3, 10), (12, 3), (12, 10), (12, 40), (50, 10)] {
            let wrong = (0..2000).filter(|_| has_a_worse(settings, seeds, 0.0)).count();
            assert!(wrong <= 100, "{wrong} of 2000, with {settings} settings and {seeds} seeds");
        }
        assert!((0..100).filter(|_| has_a_worse(12, 10, 8.0)).count() >= 90);
    }

    #[test]
    fn one_sample_has_no_interval_and_proves_nothing() {
        let one = Estimate::of(&[7.0]).unwrap();
        assert_eq!((one.margin, one.is_clear(), Estimate::of(&[])), (None, false, None));
    }
}
