//! Asking the processor to start fetching what will be read soon. These are hints, and change no result.

/// For what is read once in a tick, and should not push the rest out of the cache.
#[inline(always)]
pub(crate) fn prefetch_once<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_nta(_item);
}

#[inline(always)]
pub(super) fn prefetch<T>(_item: Option<&T>) {
    #[cfg(target_arch = "x86_64")]
    _item.into_iter().for_each(safe_arch::prefetch_t0);
}
