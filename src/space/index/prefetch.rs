//! Asking the processor to start fetching what will be read soon. These are hints, and change no result.

/// Starts fetching the cache line that holds the start of a value.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: *const T) {
    branches::prefetch_read_data::<u8, 0>(value.cast());
}

/// Starts fetching an item of a slice. An index past the end does no harm.
#[inline(always)]
pub(in crate::space) fn prefetch_item<T>(items: &[T], index: usize) {
    prefetch(items.as_ptr().wrapping_add(index));
}
