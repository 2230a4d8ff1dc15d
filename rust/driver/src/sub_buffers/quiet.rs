//! Moments in which a driver does nothing with its lists: no call on a queue is under way, and it has no command left
//! to submit from a thread of its own.

use crate::flight;
use crate::gate::Closed;
use opencl_sys::cl_context;
use parking_lot::{Mutex, MutexGuard};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// The longest wait for one. It halves each time that none comes, so that a busy program is not held up.
const MAX_PATIENCE: Duration = Duration::from_millis(5);

static PATIENCE: Mutex<Duration> = Mutex::new(MAX_PATIENCE);

/// The right to change a list. If it is quiet, it stays so until this is dropped.
pub struct Moment {
    closed: Option<Closed>,
    _alone: MutexGuard<'static, Duration>,
}

impl Moment {
    pub fn is_quiet(&self) -> bool {
        self.closed.is_some()
    }
}

pub fn now() -> Moment {
    let alone = PATIENCE.lock();
    Moment { closed: Closed::all().filter(Closed::is_empty), _alone: alone }
}

/// Takes the contexts whose driver has threads that submit commands.
pub fn wait(submitting: &BTreeSet<usize>) -> Moment {
    let mut patience = PATIENCE.lock();
    let (deadline, mut closed) = (Instant::now() + *patience, Closed::all());
    let is_quiet = |closed: &Closed| {
        closed.is_empty() && submitting.iter().all(|&context| flight::are_all_submitted(context as cl_context))
    };
    while !closed.as_ref().is_some_and(is_quiet) {
        if Instant::now() >= deadline {
            *patience /= 2;
            return Moment { closed: None, _alone: patience };
        }
        std::thread::yield_now();
        closed = closed.or_else(Closed::all);
    }
    *patience = MAX_PATIENCE;
    Moment { closed, _alone: patience }
}
