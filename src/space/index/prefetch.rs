//! Asking the processor to start fetching what will be read soon. These are hints, and change no result.

/// The cache line that holds the start of a value.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: *const T) {
    branches::prefetch_read_data::<u8, 0>(value.cast());
}

/// An item of a slice. An index past the end does no harm.
#[inline(always)]
pub(in crate::space) fn prefetch_item<T>(items: &[T], index: usize) {
    prefetch(items.as_ptr().wrapping_add(index));
}

/// Where a value is, so that one thread can find it and another fetch it. The value may be gone by then.
#[derive(Clone, Copy)]
pub(crate) struct CacheLine(usize);

impl CacheLine {
    #[inline]
    pub fn of<T>(value: &T) -> Self {
        Self(std::ptr::from_ref(value).addr())
    }

    #[inline]
    pub fn prefetch(self) {
        prefetch(std::ptr::without_provenance::<u8>(self.0));
    }
}
