//! Keeps other threads' commands out of a transfer that is enqueued in pieces, so that it stays one command to them.

use opencl_sys::cl_command_queue;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

/// State per queue is spread over this many shards, so that threads with their own queues rarely meet.
pub const SHARDS: usize = 64;

#[inline]
pub fn shard(queue: cl_command_queue) -> usize {
    ((queue.addr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SHARDS.ilog2())) as usize
}

#[repr(align(128))]
struct Gate(RwLock<()>);

static GATES: [Gate; SHARDS] = [const { Gate(RwLock::new(())) }; SHARDS];

/// Held around each enqueue. It may nest, as no one ever waits for [`try_alone`].
#[inline]
pub fn enter(queue: cl_command_queue) -> RwLockReadGuard<'static, ()> {
    GATES[shard(queue)].0.read()
}

/// Makes other threads' enqueues wait, unless one is under way.
pub fn try_alone(queue: cl_command_queue) -> Option<RwLockWriteGuard<'static, ()>> {
    GATES[shard(queue)].0.try_write()
}
