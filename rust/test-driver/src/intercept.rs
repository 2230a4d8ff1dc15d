//! The one path of every call: it is counted and recorded, then failed, swallowed or passed on.

use crate::function::{Call, Effect, Since};
use crate::state::{IDLE, state};
use crate::{faults, hollow, objects, posed, recording};
use opencl_sys::cl_int;
use std::sync::atomic::Ordering;

enum Verdict {
    Pass,
    Swallow,
    Fail(cl_int),
}

/// Gives the function's result as a word.
///
/// # Safety
/// The arguments keep to the function's contract or are made up, and `pass` makes the call.
#[inline(always)]
pub unsafe fn intercept(index: usize, call: Call, pass: impl Fn() -> i64) -> i64 {
    // SAFETY: as the caller promises.
    unsafe {
        let idles = IDLE.load(Ordering::Relaxed) && (call.function.idles || hollow::is_made_up(call));
        if idles { hollow::idle(call) } else { watch(index, call, &pass) }
    }
}

unsafe fn watch(index: usize, call: Call, pass: &dyn Fn() -> i64) -> i64 {
    // SAFETY: as the caller of `intercept` promises.
    unsafe {
        match judge(index, call) {
            Verdict::Pass => objects::track(call, pass),
            Verdict::Swallow => hollow::succeed(call),
            Verdict::Fail(status) => {
                // No program can make up for a release that did not happen, and the object would count as its leak.
                if matches!(call.function.effect, Effect::Releases(_)) && !hollow::is_made_up(call) {
                    objects::track(call, pass);
                }
                call.fail(status)
            }
        }
    }
}

unsafe fn judge(index: usize, call: Call) -> Verdict {
    let mut state = state();
    let (pose, function, trial) = (state.pose, call.function, &mut state.trial);
    *trial.counts.entry(index).or_default() += 1;
    if let Some(lines) = &mut trial.recording {
        // SAFETY: as the caller of `intercept` promises.
        lines.push(unsafe { recording::describe(call) });
    }
    if let (Since::Version(major, minor), Some(version)) = (function.since, pose.version)
        && (major, minor) > version
    {
        eprintln!("test driver: {} was called on a platform that lacks it, which jumps to address 0", function.name);
        std::process::abort();
    }
    if let Some(status) = faults::strike(&mut trial.faults, index) {
        trial.failed.push(function.name);
        return Verdict::Fail(status);
    }
    if let Some(broken) = pose.broken_platform
        && call.subject() == Some(posed::broken_platform() as i64)
        && !(broken.answers_info && function.name == "clGetPlatformInfo")
    {
        return Verdict::Fail(broken.status);
    }
    if trial.swallowed.contains(&index) || hollow::is_made_up(call) || posed::only_pretends(pose, function) {
        return Verdict::Swallow;
    }
    Verdict::Pass
}
