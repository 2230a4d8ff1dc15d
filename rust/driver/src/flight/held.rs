//! Host memory, kept from being freed.

use crate::regions::Lease;
use crate::{Direction, Hold, Host};
use std::sync::atomic::{AtomicUsize, Ordering};

static HELD: AtomicUsize = AtomicUsize::new(0);

#[inline]
pub fn held_buffers() -> usize {
    HELD.load(Ordering::Relaxed)
}

/// Host memory that a command uses.
pub struct Held {
    /// The memory's end, which is the same for every window of a buffer, and what is done to it.
    key: (usize, Direction),
    owner: Option<Hold>,
    lease: Option<Lease>,
}

impl Held {
    /// `None` if there is nothing to hold: the program vouches for the memory.
    pub fn new(host: Host, direction: Direction, lease: Option<Lease>) -> Option<Self> {
        let owner = if let Host::Direct { owner, .. } = host { Some(owner.hold()) } else { None };
        (owner.is_some() || lease.is_some()).then(|| Self::counted(key(&host, direction), owner, lease))
    }

    /// Something of our own, such as a copy of the program's data.
    pub fn value(value: impl Send + 'static) -> Self {
        Self::counted((0, Direction::ToDevice), Some(Hold::new(0, value)), None)
    }

    fn counted(key: (usize, Direction), owner: Option<Hold>, lease: Option<Lease>) -> Self {
        HELD.fetch_add(1, Ordering::Relaxed);
        Self { key, owner, lease }
    }

    #[inline]
    pub fn covers(&self, host: &Host, direction: Direction) -> bool {
        // While a region of our own is leased, no other memory can have its addresses.
        self.key == key(host, direction)
            && (self.lease.as_ref().is_some_and(|lease| lease.is_ours())
                || matches!((host, &self.owner), (Host::Direct { owner, .. }, Some(hold)) if owner.is_held_by(hold)))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        HELD.fetch_sub(1, Ordering::Relaxed);
    }
}

#[inline]
fn key(host: &Host, direction: Direction) -> (usize, Direction) {
    (if let Host::Direct { address, length, .. } = host { address.addr() + length } else { 0 }, direction)
}

/// A number for this use of this memory alone, or 0.
#[inline]
pub fn tag(host: Host, direction: Direction) -> u64 {
    match host {
        Host::Direct { identity: identity @ 1.., .. } => 2 * identity + direction as u64,
        _ => 0,
    }
}
