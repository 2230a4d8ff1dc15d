//! Sub-buffers, on drivers that list them with their parent and do not guard that list: NVIDIA's, and PoCL 7.
//!
//! Such a driver goes through the list for each command, on the calling thread or on one of its own, and crashes if it
//! changes meanwhile. A sub-buffer that is released while a command uses it leaves the list on a thread of the driver's,
//! at any moment. So a release is put off until the commands have ended, and the list changes only in a quiet moment:
//! when no call on a queue is under way, and the driver has no command left to submit.

use crate::flight::{self, Held};
use crate::gate::Closed;
use crate::platforms::{self, DeviceKind, Subject};
use crate::query::info;
use crate::{janitor, notify, sys};
use opencl_sys::*;
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::{BTreeMap, BTreeSet};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The longest wait for a quiet moment. It halves each time that none comes, so that a busy program is not held up.
const PATIENCE: Duration = Duration::from_millis(5);

/// The driver lets go of a command's objects a little after the command has ended.
const GRACE: Duration = Duration::from_millis(5);

/// A release that has found no quiet moment for this long does without.
const OVERDUE: Duration = Duration::from_secs(1);

/// Each time that the program has released this many parts or bytes ahead of the janitor, it waits a while for that.
const MAX_PARTS_AHEAD: usize = 4096;
const MAX_BYTES_AHEAD: usize = 256 << 20;
const CATCHING_UP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
struct Part {
    mem: usize,
    parent: usize,
    context: usize,
    /// Counts the creations.
    serial: u64,
    is_nvidias: bool,
}

struct Parts {
    live: BTreeMap<usize, Part>,
    serial: u64,
    /// The parents that the program still has, and whether each has been through [`take_home`].
    parents: BTreeMap<usize, bool>,
    /// Released parts whose commands have ended, and since when.
    due: Vec<(Instant, Part)>,
    /// The parents and serials of all released parts that the driver has yet to get back.
    retired: BTreeSet<(usize, u64)>,
    /// The size of the released parents that these keep.
    kept_bytes: usize,
}

impl Parts {
    /// Whether a released part keeps the parent.
    fn keep(&self, parent: usize) -> bool {
        self.retired.range((parent, 0)..=(parent, u64::MAX)).next().is_some()
    }

    fn note_if_empty(&self) {
        ANY.store(!self.live.is_empty() || !self.parents.is_empty(), Ordering::Release);
    }
}

static PARTS: Mutex<Parts> =
    Mutex::new(Parts { live: BTreeMap::new(), serial: 0, parents: BTreeMap::new(), due: Vec::new(), retired: BTreeSet::new(), kept_bytes: 0 });
static ANY: AtomicBool = AtomicBool::new(false);
static SWEPT: Condvar = Condvar::new();

/// Held while a list changes. It holds the patience that is left.
static CHANGING: Mutex<Duration> = Mutex::new(PATIENCE);

/// Waits for a moment in which the driver does nothing with the lists of those contexts, and keeps it so.
fn quiet(patience: Duration, submitting: &BTreeSet<usize>) -> Option<Closed> {
    let (began, mut closed) = (Instant::now(), None);
    let is_quiet = |closed: &Closed| {
        closed.is_empty() && submitting.iter().all(|&context| flight::are_all_submitted(context as cl_context))
    };
    loop {
        closed = closed.or_else(Closed::all);
        if closed.as_ref().is_some_and(is_quiet) {
            return closed;
        } else if began.elapsed() >= patience {
            return None;
        }
        std::thread::yield_now();
    }
}

/// Runs the call that creates a sub-buffer of `parent`.
pub unsafe fn create(parent: cl_mem, call: impl FnOnce() -> cl_mem) -> cl_mem {
    // SAFETY: the parent is live, and so is its context.
    let (context, DeviceKind { is_nvidia, .. }) = match unsafe { context_and_kind(parent) } {
        Some((context, kind)) if kind.is_nvidia || kind.is_new_pocl => (context.addr(), kind),
        _ => return call(),
    };
    let mut patience = CHANGING.lock();
    // PoCL guards its list against a new entry.
    let moment = is_nvidia.then(|| quiet(*patience, &[context].into()));
    *patience = if matches!(moment, Some(None)) { *patience / 2 } else { PATIENCE };
    let mem = call();
    drop((moment, patience));
    if !mem.is_null() {
        let mut parts = PARTS.lock();
        parts.serial += 1;
        let part = Part { mem: mem.addr(), parent: parent.addr(), context, serial: parts.serial, is_nvidias: is_nvidia };
        parts.live.insert(part.mem, part);
        parts.parents.entry(part.parent).or_insert(!is_nvidia);
        ANY.store(true, Ordering::Release);
    }
    mem
}

unsafe fn context_and_kind(mem: cl_mem) -> Option<(cl_context, DeviceKind)> {
    // SAFETY: the object is live, and so is its context.
    unsafe {
        let context = info!(clGetMemObjectInfo(mem, CL_MEM_CONTEXT) as cl_context).ok()?;
        Some((context, platforms::device_kind(context)?))
    }
}

/// `clReleaseMemObject`, for any memory object.
#[inline]
pub unsafe fn release(mem: cl_mem) -> cl_int {
    // SAFETY: the object is live.
    unsafe { if ANY.load(Ordering::Acquire) && retire(mem) { CL_SUCCESS } else { sys::clReleaseMemObject(mem) } }
}

/// Takes over the program's reference if it is a part's.
unsafe fn retire(mem: cl_mem) -> bool {
    // SAFETY: the object is live.
    let ask = |name| unsafe { info!(clGetMemObjectInfo(mem, name) as usize) }.unwrap_or(0);
    let (parent, size) = (ask(CL_MEM_ASSOCIATED_MEMOBJECT), ask(CL_MEM_SIZE));
    let mut parts = PARTS.lock();
    // A handle that other code has released may mean another object by now.
    let part = parts.live.remove(&mem.addr()).filter(|part| part.parent == parent);
    if let Some(part) = part {
        parts.retired.insert((part.parent, part.serial));
        MutexGuard::unlocked(&mut parts, || {
            let retired = Arc::new(Retired(part));
            flight::hold_in(part.context as cl_context, || Held::value(Arc::clone(&retired)));
        });
    } else if parts.parents.remove(&mem.addr()).is_some() && parts.keep(mem.addr()) {
        parts.kept_bytes += size;
    }
    let has_many = part.is_some() && parts.retired.len() % MAX_PARTS_AHEAD == MAX_PARTS_AHEAD - 1;
    if has_many || parts.kept_bytes >= MAX_BYTES_AHEAD {
        parts.kept_bytes = 0;
        SWEPT.wait_for(&mut parts, CATCHING_UP);
    }
    parts.note_if_empty();
    part.is_some()
}

/// A released part, for as long as a command may use it.
struct Retired(Part);

impl Drop for Retired {
    fn drop(&mut self) {
        PARTS.lock().due.push((Instant::now(), self.0));
        janitor::wake();
    }
}

/// The janitor's tick. Returns whether it needs another.
pub fn tend() -> bool {
    let mut ready: Vec<_> = PARTS.lock().due.extract_if(.., |(since, _)| since.elapsed() >= GRACE).collect();
    if let Some(&(oldest, _)) = ready.first() {
        // NVIDIA's driver searches its list from the newest on.
        let mut parts: Vec<_> = ready.iter().map(|(_, part)| *part).collect();
        parts.sort_unstable_by_key(|part| std::cmp::Reverse(part.serial));
        if sweep(&parts, oldest.elapsed() >= OVERDUE) {
            let mut all = PARTS.lock();
            parts.iter().for_each(|part| _ = all.retired.remove(&(part.parent, part.serial)));
            all.kept_bytes = 0;
            SWEPT.notify_all();
        } else {
            PARTS.lock().due.splice(..0, ready.drain(..));
        }
    }
    !PARTS.lock().due.is_empty()
}

/// Gives the parts back to the driver, unless it is busy and they can wait.
fn sweep(parts: &[Part], is_overdue: bool) -> bool {
    let changing = CHANGING.lock();
    let moment = quiet(*changing, &parts.iter().filter(|part| part.is_nvidias).map(|part| part.context).collect());
    if moment.is_none() && !is_overdue {
        return false;
    }
    let parents: BTreeSet<_> = parts.iter().map(|part| part.parent).collect();
    let mut homeless = BTreeMap::<_, Vec<_>>::new();
    for part in parts {
        if PARTS.lock().parents.get_mut(&part.parent).is_some_and(|is_home| !std::mem::replace(is_home, true)) {
            homeless.entry(part.context as cl_context).or_default().push(part.parent as cl_mem);
        }
    }
    // SAFETY: each part's reference is ours, and keeps its parent.
    unsafe {
        homeless.iter().for_each(|(&context, parents)| take_home(context, parents));
        // The end of a parent waits for running kernels, so it comes when the gates are open again.
        parents.iter().for_each(|&parent| _ = sys::clRetainMemObject(parent as cl_mem));
        parts.iter().for_each(|part| _ = sys::clReleaseMemObject(part.mem as cl_mem));
        drop((moment, changing));
        parents.iter().for_each(|&parent| _ = sys::clReleaseMemObject(parent as cl_mem));
    }
    true
}

/// Moves the buffers to the context's device, if it has only one. Until a buffer is there, NVIDIA's driver forgets what
/// was written through a part when it frees that part.
unsafe fn take_home(context: cl_context, buffers: &[cl_mem]) {
    // SAFETY: the buffers are live, and so is their context. The query fails if it has several devices.
    notify::muted(|| unsafe {
        let Ok(device) = info!(clGetContextInfo(context, CL_CONTEXT_DEVICES) as cl_device_id) else { return };
        let can_migrate = platforms::version_of(Subject::Device(device)) >= Some((1, 2));
        let queue = if can_migrate { sys::clCreateCommandQueue(context, device, 0, null_mut()) } else { null_mut() };
        if !queue.is_null() {
            sys::clEnqueueMigrateMemObjects(queue, buffers.len() as _, buffers.as_ptr(), 0, 0, null(), null_mut());
            sys::clFinish(queue);
            sys::clReleaseCommandQueue(queue);
        }
    });
}
