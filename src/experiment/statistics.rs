//! Means with 95% intervals, and differences between settings.

use std::collections::BTreeMap;

use super::Sweep;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    /// Half the width of the 95% interval. One sample gives none.
    pub margin: Option<f64>,
}

impl Estimate {
    fn of(samples: &[f64]) -> Option<Self> {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = (samples.len() > 1).then(|| student_t(samples.len() - 1) * (variance / count).sqrt());
        (!samples.is_empty()).then_some(Self { mean, margin })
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
    pub settings: Vec<Outcome>,
}

pub(crate) struct Outcome {
    setting: usize,
    pub label: String,
    pub estimate: Estimate,
    /// From the first setting or the best, paired by seed.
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
    comparisons.filter(|it| it.settings.iter().any(|outcome| outcome.estimate.mean != 0.0)).collect()
}

/// The settings from the best to the worst, each with its difference from the best.
pub(crate) fn rank(sweep: &Sweep, rows: &BTreeMap<usize, Vec<String>>, figure: &str, lowest_first: bool) -> Comparison {
    let sorted = |reference: usize| {
        let mut comparison = against(reference, sweep, rows, figure);
        let sign = if lowest_first { 1.0 } else { -1.0 };
        comparison.settings.sort_by(|one, other| (sign * one.estimate.mean).total_cmp(&(sign * other.estimate.mean)));
        comparison
    };
    sorted(sorted(0).settings.first().map_or(0, |best| best.setting))
}

fn against(reference: usize, sweep: &Sweep, rows: &BTreeMap<usize, Vec<String>>, figure: &str) -> Comparison {
    let column = sweep.figure_columns().start + sweep.figures.iter().take_while(|other| *other != figure).count();
    let value = |setting: usize, seed: usize| rows.get(&(setting * sweep.seeds + seed))?[column].parse::<f64>().ok();
    let over_seeds =
        |of: &dyn Fn(usize) -> Option<f64>| Estimate::of(&(0..sweep.seeds).filter_map(of).collect::<Vec<_>>());
    let outcome = |setting: usize| {
        let difference =
            over_seeds(&|seed| Some(value(setting, seed)? - value(reference, seed)?)).filter(|_| setting != reference);
        Some(Outcome {
            setting,
            label: sweep.label(setting),
            estimate: over_seeds(&|seed| value(setting, seed))?,
            difference,
        })
    };
    Comparison { figure: figure.to_owned(), settings: (0..sweep.settings()).filter_map(outcome).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_use_students_t() {
        for (freedom, published) in [(1, 12.706), (8, 2.306), (19, 2.093), (100, 1.984)] {
            assert!((student_t(freedom) - published).abs() < 0.001, "{freedom} degrees of freedom");
        }
        assert_eq!(Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap().text(), "3.0 ± 2.0");
        assert_eq!(Estimate::of(&[-4.0, 3.0]).unwrap().text(), "0 ± 44");
    }

    #[test]
    fn one_sample_has_no_interval_and_proves_nothing() {
        let one = Estimate::of(&[7.0]).unwrap();
        assert_eq!((one.margin, one.is_clear(), Estimate::of(&[])), (None, false, None));
    }
}
