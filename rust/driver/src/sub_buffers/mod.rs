//! Sub-buffers, or parts, on drivers that list them with their parent and do not guard that list: NVIDIA's, and PoCL 7.
//!
//! Such a driver goes through the list for each command, on the calling thread or on one of its own, and crashes if it
//! changes meanwhile. A part that is released while a command uses it leaves the list on a thread of the driver's, at
//! any moment. So a release is put off until no command uses the part, and the list changes only in a [`quiet`] moment.
//! On NVIDIA, parts also go in a certain [`order`].

mod order;
mod quiet;
mod sweep;

pub use sweep::tend;

use crate::flight::{self, Held};
use crate::{info, janitor, platforms, sys};
use opencl_sys::*;
use order::Order;
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Each time that the program has released this many parts or bytes ahead of the janitor, it waits a while for that.
const MAX_PARTS_AHEAD: usize = 4096;
const MAX_BYTES_AHEAD: usize = 256 << 20;
const CATCHING_UP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
struct Part {
    mem: usize,
    parent: usize,
    context: usize,
    start: usize,
    end: usize,
    /// Counts the creations.
    serial: u64,
    is_nvidias: bool,
}

struct Parts {
    live: BTreeMap<usize, Part>,
    serial: u64,
    order: Order,
    /// The parents that the program still has, and whether the driver is sure to keep their data.
    parents: BTreeMap<usize, bool>,
    /// The parents and serials of the released parts that the driver has yet to get back.
    retired: BTreeSet<(usize, u64)>,
    /// Those whose commands have ended, and since when.
    due: Vec<(Instant, Part)>,
    /// The size of the released parents that retired parts keep.
    kept_bytes: usize,
}

static PARTS: Mutex<Parts> = Mutex::new(Parts {
    live: BTreeMap::new(),
    serial: 0,
    order: Order::new(),
    parents: BTreeMap::new(),
    retired: BTreeSet::new(),
    due: Vec::new(),
    kept_bytes: 0,
});
static SWEPT: Condvar = Condvar::new();

/// Whether the program has any such part or parent.
static ANY: AtomicBool = AtomicBool::new(false);

/// Runs the call that creates a sub-buffer of `parent`, with that start and end. Without them the driver will refuse.
pub unsafe fn create(parent: cl_mem, range: Option<(usize, usize)>, call: impl FnOnce() -> cl_mem) -> cl_mem {
    // SAFETY: the parent is live, and so is its context.
    let (context, kind) = unsafe {
        let context = info!(clGetMemObjectInfo(parent, CL_MEM_CONTEXT) as cl_context).ok();
        (context.unwrap_or_default().addr(), context.and_then(|context| platforms::device_kind(context)))
    };
    let (is_nvidias, (start, end)) = match (kind, range) {
        (Some(kind), Some(range)) if kind.is_nvidia || kind.is_new_pocl => (kind.is_nvidia, range),
        _ => return call(),
    };
    // PoCL guards its list against a new entry.
    let _moment = is_nvidias.then(|| {
        if let Some(moment) = Some(quiet::wait(&[context].into())).filter(quiet::Moment::is_quiet) {
            sweep::make_way(parent.addr(), (start, end));
            return moment;
        }
        // NVIDIA's calls exclude each other, so only its own thread is a danger.
        flight::await_submission(context as cl_context);
        quiet::now()
    });
    let mem = call();
    if !mem.is_null() {
        let mut parts = PARTS.lock();
        parts.serial += 1;
        let (parent, serial) = (parent.addr(), parts.serial);
        let part = Part { mem: mem.addr(), parent, context, start, end, serial, is_nvidias };
        if is_nvidias {
            parts.order.add(&part);
        }
        parts.live.insert(part.mem, part);
        parts.parents.entry(part.parent).or_insert(!is_nvidias);
        ANY.store(true, Ordering::Release);
    }
    mem
}

/// `clReleaseMemObject`, for any memory object.
#[inline]
pub unsafe fn release(mem: cl_mem) -> cl_int {
    // SAFETY: the object is live.
    unsafe { if ANY.load(Ordering::Acquire) && take_over(mem) { CL_SUCCESS } else { sys::clReleaseMemObject(mem) } }
}

/// Takes over the program's reference if it is a part's.
unsafe fn take_over(mem: cl_mem) -> bool {
    // SAFETY: the object is live.
    let ask = |name| unsafe { info!(clGetMemObjectInfo(mem, name) as usize) }.unwrap_or(0);
    let mut parts = PARTS.lock();
    // A handle that other code has released may mean another object by now.
    let part = parts.live.remove(&mem.addr()).filter(|part| part.parent == ask(CL_MEM_ASSOCIATED_MEMOBJECT));
    let was_parent = parts.parents.remove(&mem.addr()).is_some();
    ANY.store(!parts.live.is_empty() || !parts.parents.is_empty(), Ordering::Release);

    if let Some(part) = part {
        parts.retired.insert((part.parent, part.serial));
        MutexGuard::unlocked(&mut parts, || retire(part));
    } else if was_parent && parts.retired.range((mem.addr(), 0)..=(mem.addr(), u64::MAX)).next().is_some() {
        parts.kept_bytes += ask(CL_MEM_SIZE);
    }
    let has_many = part.is_some() && parts.retired.len() % MAX_PARTS_AHEAD == MAX_PARTS_AHEAD - 1;
    if has_many || parts.kept_bytes >= MAX_BYTES_AHEAD {
        parts.kept_bytes = 0;
        SWEPT.wait_for(&mut parts, CATCHING_UP);
    }
    part.is_some()
}

/// PoCL tells whether a command uses the part, and its commands slow down with the square of a list's length. NVIDIA's
/// driver does not tell, so there the part waits for all commands so far.
fn retire(part: Part) {
    if part.is_nvidias {
        let retired = Arc::new(Retired(part));
        flight::hold_in(part.context as cl_context, || Held::value(Arc::clone(&retired)));
    } else if !sweep::at_once(part) {
        drop(Retired(part));
    }
}

/// A released part, which is due when this is dropped.
struct Retired(Part);

impl Drop for Retired {
    fn drop(&mut self) {
        PARTS.lock().due.push((Instant::now(), self.0));
        janitor::wake();
    }
}
