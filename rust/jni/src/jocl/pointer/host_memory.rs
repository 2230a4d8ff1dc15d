//! A pointer as the host memory of a transfer or of a new memory object.

use super::Pointer;
use crate::jocl::nio;
use crate::jvm::host::JavaHost;
use ferrocl_driver::{Direction, Hold, Host, Owner, Result};
use std::ops::Range;
use std::ptr::null_mut;

/// A [`JavaHost`] that has not been checked in Java.
pub struct HostMemory {
    pointer: Pointer,
    java: JavaHost,
}

impl Pointer {
    /// `None` for null. If the call tells how many bytes are `needed`, what lies past them may be left out.
    #[inline(always)]
    pub fn host_memory(&self, needed: Option<usize>) -> Result<Option<HostMemory>> {
        if self.object.is_null() {
            return Ok(None);
        }
        let length = match needed.and_then(|bytes| self.room_for(bytes)) {
            Some(room) => room,
            None => self.copy().room()?,
        };
        let (identity, start) =
            if self.is_direct { (JavaHost::UNKNOWN, self.address()?.addr()) } else { (JavaHost::ARRAY, self.offset) };
        // SAFETY: the range lies in the buffer or array.
        let java = unsafe { JavaHost::new(self.env, self.object, identity, start as _, length as _) };
        Ok(Some(HostMemory { pointer: self.copy(), java }))
    }
}

#[inline(always)]
pub fn host(memory: &Option<HostMemory>) -> Host<'_> {
    let Some(owner) = memory else { return Host::Raw(null_mut()) };
    match owner.java.host() {
        Host::Direct { address, length, identity, .. } => Host::Direct { address, length, identity, owner },
        other => other,
    }
}

impl Owner for HostMemory {
    #[inline]
    fn check(&self, direction: Direction) -> Result<()> {
        // SAFETY: only a direct buffer has an owner.
        if unsafe { nio::is_closed(self.pointer.env, self.pointer.object) } {
            return Err(self.pointer.refusal("belongs to an arena that is closed"));
        }
        if direction == Direction::ToHost { self.pointer.require_writable() } else { Ok(()) }
    }

    fn hold(&self) -> Hold {
        self.java.hold()
    }

    fn is_held_by(&self, hold: &Hold) -> bool {
        self.java.is_held_by(hold)
    }

    fn watch(&self, max_bytes: usize) -> Option<Range<usize>> {
        self.java.watch(max_bytes)
    }
}
