//! The user events that are still open. While there is one, waiting for a queue unasked could wait for ever.

use opencl_sys::cl_event;
use parking_lot::Mutex;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

static OPEN: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());
static ANY: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn any_open() -> bool {
    ANY.load(Ordering::Acquire)
}

pub fn opened(event: cl_event) {
    let mut open = OPEN.lock();
    open.insert(event.addr());
    ANY.store(true, Ordering::Release);
}

/// Takes any event.
#[inline]
pub fn closed(event: cl_event) {
    if any_open() {
        let mut open = OPEN.lock();
        open.remove(&event.addr());
        ANY.store(!open.is_empty(), Ordering::Release);
    }
}
