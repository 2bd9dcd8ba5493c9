//! What a user chooses to run: the values of `--vary`, the seeds, and the part of `--shard`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::constants::ConstantValue;
use crate::error::{Error, Result};
use crate::limits;

/// At least one seed, counted from the first.
pub(crate) fn seeds_from(first: u64, count: u64) -> Result<RangeInclusive<u64>> {
    let too_large = || Error::input("the seeds would run past the largest", "start from a smaller one").at("--seed");
    Ok(first..=first.checked_add(count.saturating_sub(1)).ok_or_else(too_large)?)
}

/// One constant and the values to try.
#[derive(Clone, Debug)]
pub(crate) struct Varied {
    pub key: String,
    pub values: Vec<ConstantValue>,
}

impl Varied {
    /// Reads `V1,V2,…`. A comma inside brackets belongs to its value, and `FROM..TO:STEP` stands for several.
    pub fn parse(key: &str, list: &str) -> Result<Self> {
        let mut depth = 0_i32;
        let values = list.split(|letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            letter == ',' && depth == 0
        });
        let values: Vec<_> = values.map(expand).collect::<Result<_>>().map_err(|error| error.about(key))?;
        Ok(Self { key: key.to_owned(), values: values.concat() })
    }
}

/// The values that one item of the list stands for. A range includes both its ends, and its default step is 1.
fn expand(text: &str) -> Result<Vec<ConstantValue>> {
    let Some((from, rest)) = text.split_once("..").filter(|_| !text.contains('[')) else {
        return Ok(vec![ConstantValue::parse(text)]);
    };
    let (to, step) = rest.trim_start_matches('=').split_once(':').unwrap_or((rest.trim_start_matches('='), "1"));
    match [from, to, step].map(|number| number.trim().parse::<f64>().ok().filter(|number| number.is_finite())) {
        [Some(from), Some(to), Some(step)] if step > 0.0 && from <= to => {
            let steps = ((to - from) / step + 1e-9).floor();
            limits::SWEEP_RUNS.check(steps as u64, "--vary")?;
            // Rounding keeps 0.1 + 0.2 from showing as 0.30000000000000004.
            Ok((0..=steps as u32)
                .map(|number| ConstantValue::Number(((from + f64::from(number) * step) * 1e9).round() / 1e9))
                .collect())
        }
        _ => Err(Error::input(format!("`{text}` is not a range"), "write FROM..TO:STEP, upwards, such as 20..200:20")),
    }
}

/// Part `number` of `parts`, counted from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    number: usize,
    parts: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, parts: 1 };

    pub fn holds(self, run: usize) -> bool {
        run % self.parts == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(number, parts)| Some(Self { number: number.parse().ok()?, parts: parts.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.parts).contains(&shard.number))
            .ok_or("write I/N with I from 1 to N, such as 1/4")
    }
}
