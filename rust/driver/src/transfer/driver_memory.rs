//! Host memory that the driver has made its own: mappings, and the storage of `CL_MEM_USE_HOST_PTR` objects.
//!
//! It is pinned already where that helps, so a pin of ours would clash with it, and the ring would only slow it down.

use opencl_sys::cl_mem;
use parking_lot::Mutex;
use std::collections::{BTreeMap, VecDeque};
use std::ffi::c_void;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// Only the latest ranges are kept. To forget one costs speed, and nothing else.
const MAX_RANGES: usize = 256;

struct DriverMemory {
    ranges: VecDeque<(usize, Range<usize>)>,
    /// The storage of objects whose destruction the driver does not announce, as in OpenCL 1.0.
    kept: BTreeMap<usize, Box<dyn Send>>,
}

static MEMORY: Mutex<DriverMemory> = Mutex::new(DriverMemory { ranges: VecDeque::new(), kept: BTreeMap::new() });
static ANY: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn add(mem: cl_mem, address: *mut c_void, size: usize) {
    if size > super::SMALL {
        let entry = (mem.addr(), address.addr()..address.addr().saturating_add(size));
        let ranges = &mut MEMORY.lock().ranges;
        if !ranges.contains(&entry) {
            ranges.truncate(MAX_RANGES - 1);
            ranges.push_front(entry);
        }
        ANY.store(true, Ordering::Release);
    }
}

pub fn keep_until_release(mem: cl_mem, storage: Box<dyn Send>) {
    let mut memory = MEMORY.lock();
    memory.kept.insert(mem.addr(), storage);
    ANY.store(true, Ordering::Release);
}

pub fn overlaps(addresses: Range<usize>) -> bool {
    ANY.load(Ordering::Acquire)
        && MEMORY.lock().ranges.iter().any(|(_, range)| range.start < addresses.end && addresses.start < range.end)
}

/// Forgets the object's ranges, and returns the storage to drop once the driver has released it.
#[inline(always)]
pub fn release(mem: cl_mem) -> Option<Box<dyn Send>> {
    if ANY.load(Ordering::Acquire) { forget(mem) } else { None }
}

fn forget(mem: cl_mem) -> Option<Box<dyn Send>> {
    let mut memory = MEMORY.lock();
    memory.ranges.retain(|(owner, _)| *owner != mem.addr());
    let storage = memory.kept.remove(&mem.addr());
    ANY.store(!memory.ranges.is_empty() || !memory.kept.is_empty(), Ordering::Release);
    storage
}
