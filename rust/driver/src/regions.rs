//! Host allocations whose end we hear of in time: our own, and those that a binding watches.
//!
//! Only these may stay pinned between calls. Memory that is freed while pinned, and allocated again at the same
//! address, would silently transfer the old pages.

use crate::flight::regulars::{self, Uses};
use crate::transfer::pins::{self, Pinning};
use crate::{Direction, Owner, janitor};
use parking_lot::{Mutex, RwLock};
use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

/// As `calloc` aligns, which leaves large allocations untouched until they are used.
const ALIGNMENT: usize = 16;

pub(crate) struct Region {
    pub addresses: Range<usize>,
    pub pinning: Pinning,
    pub uses: Mutex<Uses>,
    /// Set if the memory is ours to free.
    layout: Option<Layout>,
    /// What frees watched memory, if that had to wait.
    free: Mutex<Option<janitor::Chore>>,
    /// The commands in flight that write to it.
    writers: AtomicUsize,
    is_forgotten: AtomicBool,
}

impl Region {
    #[inline]
    pub fn is_ours(&self) -> bool {
        self.layout.is_some()
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        pins::retire(self);
        let uses = std::mem::take(self.uses.get_mut());
        if let Some(layout) = self.layout {
            drop(uses);
            // SAFETY: `allocate` got this address for this layout, and no lease is left.
            unsafe { dealloc(self.addresses.start as *mut u8, layout) };
        } else if let Some(free) = self.free.get_mut().take() {
            janitor::later(move || {
                drop(uses);
                free();
            });
        }
    }
}

static REGIONS: RwLock<BTreeMap<usize, Arc<Region>>> = RwLock::new(BTreeMap::new());
static ANY: AtomicBool = AtomicBool::new(false);

/// Whether there has ever been a region.
#[inline]
pub(crate) fn any() -> bool {
    ANY.load(Ordering::Acquire)
}

fn add(addresses: Range<usize>, layout: Option<Layout>) {
    let (pinning, uses, free, writers, is_forgotten) = Default::default();
    let region = Region { addresses, pinning, uses, layout, free, writers, is_forgotten };
    ANY.store(true, Ordering::Release);
    REGIONS.write().insert(region.addresses.start, Arc::new(region));
}

/// Allocates zeroed memory, to be freed by [`forget`]. `None` if the system refuses.
pub fn allocate(bytes: usize) -> Option<usize> {
    let layout = Layout::from_size_align(bytes.max(1), ALIGNMENT).ok()?;
    // SAFETY: the size is not zero.
    let start = Some(unsafe { alloc_zeroed(layout) } as usize).filter(|&start| start != 0)?;
    add(start..start + layout.size(), Some(layout));
    Some(start)
}

/// Ends the region that starts there. Our own memory is freed once no command uses it. Watched memory is unpinned on
/// return, and may then be freed, unless it is a [regular](regulars) that is [`StillInUse`].
pub fn forget(start: usize) -> Option<StillInUse> {
    let region = REGIONS.write().remove(&start)?;
    region.is_forgotten.store(true, Ordering::Release);
    if regulars::hand_over(&region) {
        return Arc::try_unwrap(region).err().map(StillInUse);
    }
    // A lease may outlast its command by far, and a program that frees a large buffer by hand counts on the room.
    if !region.is_ours() {
        pins::retire(&region);
    }
    None
}

/// A region that has ended before its commands.
pub struct StillInUse(Arc<Region>);

impl StillInUse {
    /// Has a thread of ours free the watched memory when they have ended too.
    pub fn afterwards(self, free: impl FnOnce() + Send + 'static) {
        *self.0.free.lock() = Some(Box::new(free));
    }
}

/// The region that holds the address. Each thread tries its last one first, so that threads do not meet at the lock.
fn find(address: usize) -> Option<Arc<Region>> {
    thread_local!(static LAST: RefCell<(Range<usize>, Weak<Region>)> = const { RefCell::new((0..0, Weak::new())) });
    let last = LAST.with_borrow(|(addresses, region)| addresses.contains(&address).then(|| region.upgrade())?);
    last.filter(|region| !region.is_forgotten.load(Ordering::Acquire)).or_else(|| {
        let regions = REGIONS.read();
        let (_, region) = regions.range(..=address).next_back().filter(|(_, it)| address < it.addresses.end)?;
        LAST.set((region.addresses.clone(), Arc::downgrade(region)));
        Some(Arc::clone(region))
    })
}

/// A command's use of a region. Our own memory lasts as long as its leases.
pub(crate) struct Lease {
    pub region: Arc<Region>,
    writes: bool,
}

impl Lease {
    /// Of the region that holds the address, if there is one.
    #[inline]
    pub fn at(address: usize, direction: Direction) -> Option<Self> {
        let region = any().then(|| find(address))??;
        let writes = direction == Direction::ToHost;
        if writes {
            region.writers.fetch_add(1, Ordering::Relaxed);
        }
        Some(Self { region, writes })
    }

    /// As [`Lease::at`], after asking the owner to watch its memory unless that is larger than `max_bytes`.
    pub fn watching(owner: &dyn Owner, address: usize, direction: Direction, max_bytes: usize) -> Option<Self> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _alone = ONE_AT_A_TIME.lock();
        Self::at(address, direction).or_else(|| {
            add(owner.watch(max_bytes)?, None);
            Self::at(address, direction)
        })
    }

    /// Whether a command in flight may still write to the region.
    pub fn awaits_data(&self) -> bool {
        self.writers.load(Ordering::Relaxed) > 0
    }
}

impl Deref for Lease {
    type Target = Region;

    fn deref(&self) -> &Region {
        &self.region
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.writes {
            self.writers.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allocation_outlives_its_release_while_it_is_leased() {
        let start = allocate(100).unwrap();
        assert!(Lease::at(start + 100, Direction::ToDevice).is_none_or(|other| other.addresses.start != start));
        let lease = Lease::at(start + 99, Direction::ToHost).unwrap();
        let region = Arc::downgrade(&lease.region);
        forget(start);
        assert!(Lease::at(start, Direction::ToDevice).is_none());
        assert!(lease.awaits_data() && region.upgrade().is_some());
        drop(lease);
        assert!(region.upgrade().is_none());
    }

    #[test]
    fn an_absurd_size_is_refused() {
        assert_eq!(allocate(usize::MAX), None);
        assert_eq!(allocate(1 << 62), None);
    }
}
