//! `memcpy` on several cores, as one cannot keep up with a PCIe link.

use crate::settings::COPY_THREADS;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Threads take the copy in pieces of this size, so one that wakes late holds up nobody.
const PIECE: usize = 128 << 10;

static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().thread_name(|number| format!("FerroCL copy {number}"));
    (*COPY_THREADS > 1).then(|| builder.num_threads(*COPY_THREADS - 1).build().ok())?
});

/// Both ranges hold `bytes`, and they do not overlap.
pub unsafe fn copy(from: *const u8, to: *mut u8, bytes: usize) {
    let (from, to, next) = (from as usize, to as usize, AtomicUsize::new(0));
    let work = || {
        while let Some(at) = Some(next.fetch_add(PIECE, Ordering::Relaxed)).filter(|&at| at < bytes) {
            // SAFETY: the piece lies inside both ranges, and no other thread was given it.
            unsafe { ((to + at) as *mut u8).copy_from_nonoverlapping((from + at) as *const u8, PIECE.min(bytes - at)) };
        }
    };
    match &*HELPERS {
        Some(helpers) => helpers.in_place_scope(|scope| {
            (0..helpers.current_num_threads().min(bytes / PIECE)).for_each(|_| scope.spawn(|_| work()));
            work();
        }),
        None => work(),
    }
}
