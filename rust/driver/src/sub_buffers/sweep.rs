//! Gives retired parts back to the driver.

use super::quiet::{self, Moment};
use super::{PARTS, Part, SWEPT};
use crate::platforms::{self, GRACE, Subject};
use crate::{flight, info, notify, sys};
use opencl_sys::*;
use std::collections::{BTreeMap, BTreeSet};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

/// The least of the [`GRACE`], which a creation waits for. It waits as long again to hear that commands have ended.
const SHORT_GRACE: Duration = Duration::from_micros(100);

/// A part that has found no quiet moment for this long does without.
const OVERDUE: Duration = Duration::from_secs(1);

impl Part {
    /// On PoCL, each command on the parent counts too. On NVIDIA, none does.
    fn is_unused(&self) -> bool {
        // SAFETY: the reference is ours.
        unsafe { info!(clGetMemObjectInfo(self.mem as cl_mem, CL_MEM_REFERENCE_COUNT) as cl_uint) }.unwrap_or(1) == 1
    }
}

/// Gives the part back if that needs no waiting.
pub(super) fn at_once(part: Part) -> bool {
    let moment = part.is_unused().then(quiet::now).filter(|moment| moment.is_quiet() && part.is_unused());
    moment.map(|moment| give_back(vec![part], Some(moment))).is_some()
}

/// Gives back the released parts that a new one would overlap, if their commands have ended. A program that makes one
/// window after another then shows the driver no overlap, and leaves no chain of parts that each wait for the next.
///
/// Call in a quiet moment, with a live parent.
pub(super) fn make_way(parent: usize, range: (usize, usize)) {
    let is_in_the_way = || {
        let parts = PARTS.lock();
        parts.order.has_in(parent, range, |serial| parts.retired.contains(&(parent, serial)))
    };
    let began = Instant::now();
    while is_in_the_way() {
        let is_last_try = began.elapsed() >= SHORT_GRACE;
        flight::reap();
        let due: Vec<_> =
            PARTS.lock().due.extract_if(.., |(_, part)| part.parent == parent && part.is_unused()).collect();
        while due.last().is_some_and(|(since, _)| since.elapsed() < SHORT_GRACE) {
            std::thread::yield_now();
        }
        give_back(due.into_iter().map(|(_, part)| part).collect(), None);
        if is_last_try {
            return;
        }
    }
}

/// The janitor's tick. Returns whether it needs another.
pub fn tend() -> bool {
    let mut due = std::mem::take(&mut PARTS.lock().due);
    let is_ready = |(since, part): &(Instant, Part)| since.elapsed() >= GRACE && part.is_unused();
    if due.iter().any(is_ready) {
        let submitting = due.iter().filter(|(_, part)| part.is_nvidias).map(|(_, part)| part.context);
        let moment = quiet::wait(&submitting.collect());
        // Outside a quiet moment, settling could wait for a command behind a user event.
        let cannot_wait = |(since, part): &(Instant, Part)| {
            since.elapsed() >= OVERDUE && PARTS.lock().parents.get(&part.parent) != Some(&false)
        };
        let going = due.extract_if(.., |it| (moment.is_quiet() || cannot_wait(it)) && is_ready(it));
        let going: Vec<_> = going.map(|(_, part)| part).collect();
        if !going.is_empty() {
            give_back(going, Some(moment));
        }
    }
    let mut parts = PARTS.lock();
    parts.due.splice(..0, due);
    !parts.due.is_empty()
}

/// Ends the moment, unless the caller keeps it.
fn give_back(released: Vec<Part>, moment: Option<Moment>) {
    let parts = PARTS.lock().order.release(released);
    let parents: BTreeSet<_> = parts.iter().map(|part| part.parent as cl_mem).collect();
    let mut unsettled = BTreeMap::<_, Vec<_>>::new();
    for part in &parts {
        if PARTS.lock().parents.get_mut(&part.parent).is_some_and(|is_safe| !std::mem::replace(is_safe, true)) {
            unsettled.entry(part.context as cl_context).or_default().push(part.parent as cl_mem);
        }
    }
    // SAFETY: each part's reference is ours, and keeps its parent and its context.
    unsafe {
        unsettled.iter().for_each(|(&context, parents)| settle(context, parents));
        // The end of a parent waits for running kernels, so it comes when the gates are open again.
        parents.iter().for_each(|&parent| _ = sys::clRetainMemObject(parent));
        parts.iter().for_each(|part| _ = sys::clReleaseMemObject(part.mem as cl_mem));
        drop(moment);
        parents.iter().for_each(|&parent| _ = sys::clReleaseMemObject(parent));
    }
    let mut all = PARTS.lock();
    parts.iter().for_each(|part| _ = all.retired.remove(&(part.parent, part.serial)));
    all.kept_bytes = 0;
    SWEPT.notify_all();
}

/// Moves the buffers to the context's device, if it has only one. Until a buffer is there, NVIDIA's driver forgets what
/// was written through a part when it frees that part.
unsafe fn settle(context: cl_context, buffers: &[cl_mem]) {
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
