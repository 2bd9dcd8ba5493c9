//! Cells for what a condition notes while it only looks. A brain must be `Sync`, which rules out `std`'s `Cell`.
//!
//! Only one turn uses a brain at a time, so nothing here needs an order among threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// 64 bits, which cost no more to read and write than a plain field.
#[derive(Default)]
pub(super) struct Bits(AtomicU64);

impl Bits {
    pub fn new(bits: u64) -> Self {
        Self(bits.into())
    }

    #[inline]
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    #[inline]
    pub fn set(&self, bits: u64) {
        self.0.store(bits, Relaxed);
    }
}

impl Clone for Bits {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

/// A flag that code raises, and that the turn takes down.
#[derive(Default)]
pub(super) struct Signal(AtomicBool);

impl Signal {
    #[inline]
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline]
    pub fn lower(&mut self) {
        *self.0.get_mut() = false;
    }

    /// As `lower`, for code that only looks.
    #[inline]
    pub fn lower_while_looking(&self) {
        self.0.store(false, Relaxed);
    }

    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Sets it, and returns whether it was up.
    pub fn swap(&self, is_raised: bool) -> bool {
        self.0.swap(is_raised, Relaxed)
    }
}

impl Clone for Signal {
    fn clone(&self) -> Self {
        Self(self.is_raised().into())
    }
}

/// Anything that is seldom written.
#[derive(Debug, Default)]
pub(super) struct Locked<T>(Mutex<T>);

impl<T> Locked<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone> Clone for Locked<T> {
    fn clone(&self) -> Self {
        Self::new(self.lock().clone())
    }
}
