//! Failures on request.

use opencl_sys::cl_int;

pub struct Fault {
    /// The function's place in the table, or none for any.
    pub function: Option<usize>,
    pub status: cl_int,
    /// How many matching calls go through first.
    pub spared: u64,
    /// How many fail after those.
    pub times: u64,
}

/// Counts a call against every fault, and gives the status of the first that strikes it.
pub fn strike(faults: &mut [Fault], function: usize) -> Option<cl_int> {
    let mut status = None;
    for fault in faults.iter_mut().filter(|fault| fault.function.is_none_or(|only| only == function)) {
        if fault.spared > 0 {
            fault.spared -= 1;
        } else if fault.times > 0 {
            fault.times -= 1;
            status = status.or(Some(fault.status));
        }
    }
    status
}
