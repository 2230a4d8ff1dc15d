//! Copies on several cores, as one cannot keep up with a PCIe link.

use crate::settings::COPY_THREADS;
use crate::{Direction, Host, SharedArray};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Threads take the copy in pieces of this size, so one that wakes late holds up nobody.
const PIECE: usize = 128 << 10;

static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().thread_name(|number| format!("FerroCL copy {number}"));
    (*COPY_THREADS > 1).then(|| builder.num_threads(*COPY_THREADS - 1).build().ok())?
});

/// Host memory in a form that other threads can use.
pub enum Copier {
    Address(usize),
    Array { shared: SharedArray, offset: usize, length: usize },
}

impl Copier {
    pub fn new(host: Host) -> Self {
        match host {
            Host::Raw(address) | Host::Direct { address, .. } => Self::Address(address as usize),
            Host::Array { array, offset, length } => Self::Array { shared: array.share(), offset, length },
        }
    }

    fn visit(&self, visitor: impl Fn(Host)) {
        match *self {
            Self::Address(address) => visitor(Host::Raw(address as *mut _)),
            Self::Array { ref shared, offset, length } => {
                shared(&|array| visitor(Host::Array { array, offset, length }))
            }
        }
    }

    /// As [`Host::copy`].
    pub unsafe fn copy(&self, direction: Direction, range: Range<usize>, native: *mut u8) {
        // Pieces end where the array's own offsets are round, so that no two threads share an element.
        let skew = if let Self::Array { offset, .. } = self { (offset + range.start) % PIECE } else { 0 };
        let (native, next) = (native as usize, AtomicUsize::new(0));
        let take_pieces = |host: Host| {
            loop {
                let piece = next.fetch_add(PIECE, Ordering::Relaxed);
                let (start, end) = (piece.saturating_sub(skew), range.len().min(piece + PIECE - skew));
                if start >= end {
                    break;
                }
                // SAFETY: the piece lies inside the range, and no other thread was given it.
                unsafe { host.copy(direction, range.start + start..range.start + end, (native + start) as _) };
            }
        };
        let work = || self.visit(take_pieces);
        match &*HELPERS {
            Some(helpers) => helpers.in_place_scope(|scope| {
                (0..helpers.current_num_threads().min(range.len() / PIECE)).for_each(|_| scope.spawn(|_| work()));
                work();
            }),
            None => work(),
        }
    }
}
