//! Released kernels on NVIDIA. Its driver may finish a launch on a thread of its own, even just after the launch has
//! ended, and follows freed memory if the kernel was released before that. So a released kernel is kept until the
//! commands so far have ended, and for a [`GRACE`] after that.

use crate::flight::{self, Held};
use crate::platforms::{self, GRACE};
use crate::ticker::Ticker;
use crate::{info, sys};
use opencl_sys::*;
use parking_lot::Mutex;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// For this long a kernel is left to the program's next release, as a call from another thread slows its commands.
const OVERDUE: Duration = Duration::from_millis(50);

/// Not the janitor, which must not be held up behind a blocking call.
static SWEEPER: Ticker = Ticker::new("FerroCL kernels", Duration::from_millis(30), sweep);

/// The program's last reference.
struct Kept {
    kernel: usize,
    /// When its commands were known to have ended.
    ended: Arc<OnceLock<Instant>>,
}

impl Kept {
    fn program(&self) -> Option<cl_program> {
        // SAFETY: we hold a reference.
        unsafe { info!(clGetKernelInfo(self.kernel as cl_kernel, CL_KERNEL_PROGRAM) as cl_program) }.ok()
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        // SAFETY: this is the reference that we hold.
        unsafe { sys::clReleaseKernel(self.kernel as cl_kernel) };
    }
}

/// What the queues hold. It notes the time when the last lets go.
struct InUse(Arc<OnceLock<Instant>>);

impl Drop for InUse {
    fn drop(&mut self) {
        self.0.get_or_init(Instant::now);
        SWEEPER.wake();
    }
}

/// Oldest first. Kernels are freed under this lock, so that a build finds none half gone.
type List = Arc<Mutex<VecDeque<Kept>>>;

/// A list for each context, since the driver may hold a release up behind any blocking call in that context.
static LISTS: Mutex<BTreeMap<usize, List>> = Mutex::new(BTreeMap::new());

#[inline]
pub unsafe fn release(kernel: cl_kernel) -> cl_int {
    // SAFETY: the kernel is live.
    unsafe {
        let is_kept = platforms::is_nvidia_in_use() && keep(kernel).is_some();
        if is_kept { CL_SUCCESS } else { sys::clReleaseKernel(kernel) }
    }
}

/// Takes over the reference if it is the last of a kernel of NVIDIA's.
unsafe fn keep(kernel: cl_kernel) -> Option<()> {
    // SAFETY: the kernel is live, and so is its context.
    let context = unsafe {
        let context = info!(clGetKernelInfo(kernel, CL_KERNEL_CONTEXT) as usize).ok()?;
        platforms::device_kind(context as cl_context).filter(|kind| kind.is_nvidia)?;
        info!(clGetKernelInfo(kernel, CL_KERNEL_REFERENCE_COUNT) as cl_uint).ok().filter(|&count| count == 1)?;
        context
    };
    let (list, in_use) = (Arc::clone(LISTS.lock().entry(context).or_default()), Arc::new(InUse(Arc::default())));
    free_older(&list, GRACE);
    list.lock().push_back(Kept { kernel: kernel.addr(), ended: Arc::clone(&in_use.0) });
    flight::hold_in(context as cl_context, || Held::value(Arc::clone(&in_use)));
    Some(())
}

/// Returns whether the next has only to grow older.
fn free_older(list: &List, age: Duration) -> bool {
    let (mut list, now) = (list.lock(), Instant::now());
    let ended = |list: &VecDeque<Kept>| list.front()?.ended.get().copied();
    while ended(&list).is_some_and(|since| now.duration_since(since) >= age) {
        list.pop_front();
    }
    ended(&list).is_some()
}

/// Returns whether any has only to grow older.
fn sweep() -> bool {
    let lists = Vec::from_iter(LISTS.lock().values().cloned());
    let is_any_due = lists.into_iter().filter(|list| free_older(list, OVERDUE)).count() > 0;
    LISTS.lock().retain(|_, list| Arc::get_mut(list).is_none_or(|list| !list.get_mut().is_empty()));
    is_any_due
}

/// Frees the context's kernels that are `wanted`, once their grace is over. For those that commands may still use, it
/// begins when the driver has submitted these.
fn free_now(context: cl_context, wanted: impl Fn(&Kept) -> bool) {
    let Some(list) = LISTS.lock().get(&context.addr()).cloned() else { return };
    let mut list = list.lock();
    let going: VecDeque<_>;
    (going, *list) = std::mem::take(&mut *list).into_iter().partition(wanted);
    if going.iter().any(|kept| kept.ended.get().is_none()) {
        flight::await_submission(context);
    }
    if let Some(newest) = going.iter().map(|kept| kept.ended.get_or_init(Instant::now)).max() {
        std::thread::sleep(GRACE.saturating_sub(newest.elapsed()));
    }
}

/// Call before the program lets go of a context, so that it ends in that call if its commands have.
pub fn leave_context(context: cl_context) {
    free_now(context, |kept| kept.ended.get().is_some());
}

/// Call before a build, which the driver refuses while the program has a kernel.
pub unsafe fn leave_program(program: cl_program) {
    if platforms::is_nvidia_in_use()
        // SAFETY: the program is live.
        && let Ok(context) = unsafe { info!(clGetProgramInfo(program, CL_PROGRAM_CONTEXT) as cl_context) }
    {
        free_now(context, |kept| kept.program() == Some(program));
    }
}
