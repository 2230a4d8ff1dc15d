//! Small allocations that queues keep using. Their commands hold nothing.
//!
//! To hold a buffer takes a lock and calls into the JVM, which is a tenth of a tiny transfer on a GPU. But a
//! [region](crate::regions) tells us before it is freed. So for a regular it is enough to know which queues use it, and
//! they hold it only from then on, until their commands so far have ended.

use super::{Flight, Held};
use crate::gate::{SHARDS, shard};
use crate::regions::{Lease, Region};
use crate::transfer::SMALL;
use crate::{Direction, Host};
use opencl_sys::cl_command_queue;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

/// To admit one costs about what this many holds do, so a queue does it that often.
pub const HOLDS_PER_ADMISSION: u32 = 8;

/// Bounds the memory that waits to be freed for commands that may not use it.
const MAX_BYTES: usize = 8 << 20;

/// What a region counts as at least, for our records of it.
const LEAST_BYTES: usize = 256;

const MAX_USES_OF_ONE: usize = 64;

const SLOTS: usize = 1 << 12;

/// The latest [`Use`]s, by their hashes. One that loses its slot is held again until it is admitted again.
static KNOWN: [AtomicU64; SLOTS] = [const { AtomicU64::new(0) }; SLOTS];
static BYTES: AtomicUsize = AtomicUsize::new(0);

/// An address, and the shard of a queue that transfers with it.
#[derive(Clone, Copy, PartialEq)]
struct Use(u64);

impl Use {
    #[inline(always)]
    fn new(queue: cl_command_queue, host: Host) -> Option<Self> {
        let wants_its_owner_held = matches!(host, Host::Direct { identity, .. } if identity % 2 == 1);
        let address = host.address().filter(|address| !address.is_null() && !wants_its_owner_held)?;
        Some(Self((address.addr() as u64) << SHARDS.ilog2() | shard(queue) as u64))
    }

    #[inline(always)]
    fn slot(self) -> &'static AtomicU64 {
        &KNOWN[(self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOTS.ilog2())) as usize]
    }

    fn may_be_of(self, queue: cl_command_queue) -> bool {
        self.0 as usize % SHARDS == shard(queue)
    }
}

/// A region's side. Drop it before the region's addresses can mean other memory.
#[derive(Default)]
pub struct Uses {
    admitted: Vec<Use>,
    /// What the region counts for in [`BYTES`].
    bytes: usize,
}

impl Uses {
    fn strike_off(&self) {
        for gone in &self.admitted {
            _ = gone.slot().compare_exchange(gone.0, 0, Ordering::SeqCst, Ordering::Relaxed);
        }
    }
}

impl Drop for Uses {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.strike_off();
            BYTES.fetch_sub(self.bytes, Ordering::Relaxed);
        }
    }
}

#[inline(always)]
pub fn has(queue: cl_command_queue, host: Host) -> bool {
    Use::new(queue, host).is_some_and(|it| it.slot().load(Ordering::Acquire) == it.0)
}

/// Makes the memory a regular of the queue, if it is a small region or can become one. Such a region is never pinned,
/// so nothing else asks about its commands.
#[cold]
pub fn admit(queue: cl_command_queue, host: Host) -> Option<()> {
    let (admitted, address) = (Use::new(queue, host)?, host.address()?.addr());
    let has_room = BYTES.load(Ordering::Relaxed) < MAX_BYTES;
    let region = match host {
        Host::Direct { owner, length: 1..=SMALL, .. } if has_room => {
            Lease::watching(owner, address, Direction::ToDevice, SMALL)
        }
        _ => Lease::at(address, Direction::ToDevice),
    };
    let region = region.filter(|region| region.addresses.len() <= SMALL)?;
    let mut uses = region.uses.lock();
    if uses.bytes == 0 {
        uses.bytes = has_room.then(|| region.addresses.len().max(LEAST_BYTES))?;
        BYTES.fetch_add(uses.bytes, Ordering::Relaxed);
    }
    if !uses.admitted.contains(&admitted) {
        (uses.admitted.len() < MAX_USES_OF_ONE).then(|| uses.admitted.push(admitted))?;
    }
    admitted.slot().store(admitted.0, Ordering::Release);
    Some(())
}

/// Call when the program has let go of the region. The queues that may still use it take over. Returns whether it was
/// a regular.
pub fn hand_over(region: &Arc<Region>) -> bool {
    let uses = region.uses.lock();
    uses.strike_off();
    let admitted = uses.admitted.clone();
    drop(uses);
    if !admitted.is_empty() {
        let users = Flight::all().filter(|flight| admitted.iter().any(|it| it.may_be_of(flight.queue())));
        super::hold_on(users, || Held::value(Arc::clone(region)));
    }
    !admitted.is_empty()
}
