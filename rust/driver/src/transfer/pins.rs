//! Which regions are pinned, and for how long.
//!
//! A region is pinned whole, once it has been reused enough to pay for that. The pin goes with the first of: the
//! region, the last memory object that transferred with it, and the context that it was made in. It keeps none of them
//! alive.

use super::driver_memory;
use super::page_lock::PageLock;
use crate::regions::{Lease, Region};
use crate::settings::PIN_LIMIT;
use opencl_sys::{cl_context, cl_mem};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

/// Pinning and unpinning cost about what pageable transfers of twice the region lose, and of this much at least.
const LEAST_TRAFFIC: usize = 4 << 20;

/// A region's side of its pin.
#[derive(Default)]
pub struct Pinning {
    /// Held while the driver pins or unpins, so that whoever frees the memory waits for that.
    state: Mutex<State>,
    is_pinned: AtomicBool,
}

#[derive(Default)]
struct State {
    lock: Option<PageLock>,
    /// Bytes moved since the region was last pinned, or failed to be.
    traffic: usize,
    is_retired: bool,
}

impl Pinning {
    pub fn is_pinned(&self) -> bool {
        self.is_pinned.load(Ordering::Relaxed)
    }
}

struct Pin {
    region: Weak<Region>,
    bytes: usize,
    context: usize,
    users: BTreeSet<usize>,
}

/// The pins by their regions' starts, and for each memory object the pins that it uses.
struct Pins {
    by_start: BTreeMap<usize, Pin>,
    uses: BTreeSet<(usize, usize)>,
}

static PINS: Mutex<Pins> = Mutex::new(Pins { by_start: BTreeMap::new(), uses: BTreeSet::new() });
static BYTES: AtomicUsize = AtomicUsize::new(0);

/// Whether to have memory watched, which a buffer that is used once and is not large would only pay for.
pub fn is_worth_watching(address: usize, bytes: usize) -> bool {
    /// Addresses, by their hashes, with the bytes that moved from there.
    static SEEN: Mutex<[(usize, usize); 251]> = Mutex::new([(0, 0); 251]);
    let mut seen = SEEN.lock();
    let place = address % seen.len();
    let moved = bytes.saturating_add(if seen[place].0 == address { seen[place].1 } else { 0 });
    let is_due = moved > 2 * bytes || bytes >= LEAST_TRAFFIC / 2;
    seen[place] = (address, if is_due { 0 } else { moved });
    is_due
}

/// Counts a transfer between the region and `mem`, pins the region if that is due, and returns whether it is pinned.
pub unsafe fn note(lease: &Lease, context: cl_context, mem: cl_mem, bytes: usize) -> bool {
    let Some(mut state) = lease.pinning.state.try_lock() else { return lease.pinning.is_pinned() };
    let (start, size) = (lease.addresses.start, lease.addresses.len());
    if state.lock.is_none() {
        if state.is_retired || state.traffic < size.saturating_mul(2).max(LEAST_TRAFFIC) {
            state.traffic = state.traffic.saturating_add(bytes);
            return false;
        }
        state.traffic = 0;
        let reserve = |pinned: usize| pinned.checked_add(size).filter(|&total| total <= *PIN_LIMIT);
        if driver_memory::overlaps(lease.addresses.clone())
            || BYTES.fetch_update(Ordering::Relaxed, Ordering::Relaxed, reserve).is_err()
        {
            return false;
        }
        // SAFETY: the context is live, and the region is retired before its memory is freed.
        state.lock = unsafe { PageLock::new(context, lease.addresses.clone()) };
        if state.lock.is_none() {
            BYTES.fetch_sub(size, Ordering::Relaxed);
            return false;
        }
        lease.pinning.is_pinned.store(true, Ordering::Relaxed);
    }
    let mut pins = PINS.lock();
    pins.uses.insert((mem.addr(), start));
    let pin = pins.by_start.entry(start).or_insert_with(|| Pin {
        region: Arc::downgrade(&lease.region),
        bytes: size,
        context: context.addr(),
        users: BTreeSet::new(),
    });
    pin.users.insert(mem.addr());
    true
}

pub fn unpin(region: &Region) {
    let mut state = region.pinning.state.lock();
    let Some(lock) = state.lock.take() else { return };
    let (start, mut pins) = (region.addresses.start, PINS.lock());
    for user in pins.by_start.remove(&start).into_iter().flat_map(|pin| pin.users) {
        pins.uses.remove(&(user, start));
    }
    drop(pins);
    drop(lock);
    region.pinning.is_pinned.store(false, Ordering::Relaxed);
    BYTES.fetch_sub(region.addresses.len(), Ordering::Relaxed);
}

/// Unpins for good, as the memory is about to be freed.
pub fn retire(region: &Region) {
    region.pinning.state.lock().is_retired = true;
    unpin(region);
}

/// Unpins the regions that `select` returns.
#[inline(always)]
fn unpin_selected(select: impl FnOnce(&mut Pins) -> Vec<Arc<Region>>) {
    #[inline(never)]
    fn unpin_all(select: impl FnOnce(&mut Pins) -> Vec<Arc<Region>>) {
        let regions = select(&mut PINS.lock());
        regions.iter().for_each(|region| unpin(region));
    }
    if BYTES.load(Ordering::Relaxed) > 0 {
        unpin_all(select);
    }
}

/// Unpins the regions that no other memory object uses.
#[inline(always)]
pub fn release_mem(mem: cl_mem) {
    unpin_selected(move |pins| {
        let uses: Vec<_> = pins.uses.range((mem.addr(), 0)..=(mem.addr(), usize::MAX)).copied().collect();
        let unused = uses.into_iter().filter_map(|(user, start)| {
            pins.uses.remove(&(user, start));
            let pin = pins.by_start.get_mut(&start)?;
            pin.users.remove(&user);
            pin.users.is_empty().then(|| pin.region.upgrade())?
        });
        unused.collect()
    });
}

pub fn release_context(context: cl_context) {
    unpin_selected(|pins| {
        let made_in_it = pins.by_start.values().filter(|pin| pin.context == context.addr());
        made_in_it.filter_map(|pin| pin.region.upgrade()).collect()
    });
}

/// How many pins were made in the context, or in any if it is null, and their bytes.
pub fn totals(context: cl_context) -> (usize, usize) {
    let pins = PINS.lock();
    let chosen = pins.by_start.values().filter(|pin| context.is_null() || pin.context == context.addr());
    chosen.fold((0, 0), |(count, bytes), pin| (count + 1, bytes + pin.bytes))
}
