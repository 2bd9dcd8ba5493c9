//! Ids and indices, and a map that keeps entities of nearby ids nearby in memory.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasherDefault, Hasher};
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

/// Names one entity. Ids rise and are never reused, so a lower id is an older entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub struct Id(NonZeroU64);

impl Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::tagging::serialize(crate::tagging::ENTITY, self.0, serializer)
    }
}

impl Id {
    pub(crate) const FIRST: Self = Self(NonZeroU64::MIN);

    pub(crate) fn new(number: u64) -> Option<Self> {
        NonZeroU64::new(number).map(Self)
    }

    pub(crate) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    pub(crate) fn number(self) -> u64 {
        self.0.get()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! index {
    ($(#[$about:meta])* $name:ident($integer:ty)) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) struct $name(pub $integer);

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index! {
    /// A species' place in the catalogue. It differs between programs, so saves hold the name instead.
    SpeciesIndex(u8)
}
index! {
    /// One of the scenario's nests, with its copies on every tile.
    Colony(u8)
}
index! {
    /// One nest on one tile.
    NestIndex(u32)
}

pub(crate) type IdMap<T> = HashMap<Id, T, BuildHasherDefault<RunHasher>>;

/// Keeps each run of ids in adjacent buckets. Entities born together live near each other, so a walk through the
/// map then stays in the processor's cache.
#[derive(Default)]
pub(crate) struct RunHasher(u64);

const RUN: u64 = 1024;
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

impl Hasher for RunHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes.iter() {
            self.write_u64(self.0 << 8 | u64::from(byte));
        }
    }

    #[inline]
    fn write_u64(&mut self, id: u64) {
        // The map picks a bucket by the low bits, and tells neighbours apart by the top seven. An odd factor
        // spreads runs out, and gives no two the same buckets until the ids have gone round the whole table.
        let bucket = u64::from((id / RUN).wrapping_mul(GOLDEN) as u32) * RUN + id % RUN;
        self.0 = bucket | id.wrapping_mul(GOLDEN) & 0x7f << 57;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
