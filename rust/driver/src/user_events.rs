//! The user events that are still open. While there is one, waiting for a queue unasked could wait for ever.

use crate::platforms;
use opencl_sys::cl_event;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Each with the number of references that the program has. Without one, nobody can complete it.
static OPEN: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());
static ANY: AtomicBool = AtomicBool::new(false);
static LAST_END: Mutex<Option<Instant>> = Mutex::new(None);

#[inline]
pub fn any_open() -> bool {
    ANY.load(Ordering::Acquire)
}

pub fn opened(event: cl_event) {
    let mut open = OPEN.lock();
    open.insert(event.addr(), 1);
    ANY.store(true, Ordering::Release);
}

pub fn ended(event: cl_event) {
    if platforms::is_nvidia_in_use() {
        *LAST_END.lock() = Some(Instant::now());
    }
    count(event, |_| 0);
}

/// Whether some are open, and none has ended for that long. It is only known once NVIDIA's driver is in use.
pub fn have_stood_for(time: Duration) -> bool {
    any_open() && LAST_END.lock().is_none_or(|end| end.elapsed() >= time)
}

/// Takes any event. If it is an open user event, `change` gives its new number of references.
#[inline]
pub fn count(event: cl_event, change: impl FnOnce(usize) -> usize) {
    if any_open() {
        let mut open = OPEN.lock();
        if let Some(references @ 1..) = open.remove(&event.addr()).map(change) {
            open.insert(event.addr(), references);
        }
        ANY.store(!open.is_empty(), Ordering::Release);
    }
}
