//! Whether a driver has passed a context's commands on to the device. NVIDIA's does so in the call that enqueues one,
//! unless it is behind a user event or a mapping. Then a thread of the driver's does it later, without any lock.

use super::in_context;
use crate::user_events;
use opencl_sys::{CL_SUBMITTED, cl_context};
use parking_lot::Mutex;
use std::time::{Duration, Instant};

/// The time that the driver's thread gets to reach the open user events, where it stops.
const REACHING: Duration = Duration::from_millis(10);

/// The longest wait. It halves each time that it runs out, as commands may be behind what never ends by itself.
const MAX_PATIENCE: Duration = Duration::from_secs(1);

static PATIENCE: Mutex<Duration> = Mutex::new(MAX_PATIENCE);

const PAUSE: Duration = Duration::from_micros(20);

/// Asking starts them towards that. No call on a queue may be under way.
pub fn are_all_submitted(context: cl_context) -> bool {
    in_context(context).all(|flight| {
        if flight.is_unmarked() || flight.has_list() {
            flight.mark();
        }
        flight.lock().cargo.batches.back().is_none_or(|last| last.event.status() <= CL_SUBMITTED)
    })
}

/// Waits until the commands so far are submitted, or seem to be behind open user events. Other threads may go on.
pub fn await_submission(context: cl_context) {
    let (began, patience) = (Instant::now(), *PATIENCE.lock());
    let is_held_up = || user_events::have_stood_for(context, REACHING);
    if is_held_up() {
        return;
    }
    let queues = in_context(context).filter_map(|flight| flight.lock().queue.clone());
    for marker in queues.filter_map(|queue| queue.marker()) {
        while marker.status() > CL_SUBMITTED {
            if is_held_up() {
                return;
            } else if began.elapsed() >= patience {
                *PATIENCE.lock() = patience / 2;
                return;
            }
            std::thread::sleep(PAUSE);
        }
    }
    *PATIENCE.lock() = MAX_PATIENCE;
}
