//! Host memory, as a binding describes it.

use crate::{Error, Result};
use std::ffi::c_void;
use std::ops::Range;

/// Keeps host memory from being freed until it is dropped, on any thread.
pub struct Hold {
    /// What the owner knows it by, or 0 if it has none.
    pub token: usize,
    _keeper: Box<dyn Send>,
}

impl Hold {
    pub fn new(token: usize, keeper: impl Send + 'static) -> Self {
        Self { token, _keeper: Box::new(keeper) }
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Direction {
    ToDevice,
    ToHost,
}

#[derive(Clone, Copy)]
pub enum Host<'a> {
    /// An address, or null, that the program vouches for.
    Raw(*mut c_void),
    /// `length` bytes that stay in place for as long as their owner lives.
    ///
    /// An `identity` other than 0 is one that no other owner ever has. If it is odd, the owner must outlive the
    /// commands, and not only its memory.
    Direct { address: *mut c_void, length: usize, identity: u64, owner: &'a dyn Owner },
    /// `length` bytes, from `offset` on, of an array that the collector may move. The driver never keeps its address.
    Array { array: &'a dyn Array, offset: usize, length: usize },
}

/// The object whose collection would free a [`Host::Direct`].
pub trait Owner {
    /// Refuses memory that is gone, or that the transfer may not write to.
    fn check(&self, direction: Direction) -> Result<()>;

    fn hold(&self) -> Hold;

    fn is_held_by(&self, hold: &Hold) -> bool;

    /// Arranges for [`crate::regions::forget`] to be called just before the whole allocation is freed, and returns its
    /// addresses. `None` if it has more than `max_bytes`, or its end cannot be foreseen.
    fn watch(&self, max_bytes: usize) -> Option<Range<usize>>;
}

/// Gives any thread the array for the length of a visit, or nothing if that thread cannot have it.
pub type SharedArray = Box<dyn Fn(&dyn Fn(&dyn Array)) + Sync>;

pub trait Array {
    /// Copies the array's bytes in `range` to `native` for the device, or from there for the host.
    ///
    /// # Safety
    /// The range lies in the array, and `native` has as many bytes.
    unsafe fn copy(&self, direction: Direction, range: Range<usize>, native: *mut u8);

    /// The same array, for other threads.
    fn share(&self) -> SharedArray;

    /// Calls `read` with the array's address. The collector waits meanwhile, so it must not wait for the device.
    fn lend(&self, read: &mut dyn FnMut(*const u8)) -> Result<()>;
}

impl Host<'_> {
    /// Refuses to let the driver use `needed` bytes unless they are there.
    #[inline(always)]
    pub(crate) fn check(self, needed: usize, direction: Direction) -> Result<()> {
        match self {
            Self::Direct { length, .. } | Self::Array { length, .. } if needed > length => Err(Error::invalid_value(
                format!("the call needs {needed} bytes of host memory, and the host buffer has {length}"),
            )),
            Self::Direct { owner, .. } => owner.check(direction),
            _ => Ok(()),
        }
    }

    /// The address, unless the memory can move.
    #[inline]
    pub(crate) fn address(self) -> Option<*mut c_void> {
        match self {
            Self::Raw(address) | Self::Direct { address, .. } => Some(address),
            Self::Array { .. } => None,
        }
    }

    /// Copies the bytes in `range` to `native` for the device, or from there for the host. Both sides have that many.
    pub(crate) unsafe fn copy(self, direction: Direction, range: Range<usize>, native: *mut u8) {
        // SAFETY: as the caller promises.
        unsafe {
            match self {
                Self::Array { array, offset, .. } => {
                    array.copy(direction, offset + range.start..offset + range.end, native);
                }
                Self::Raw(address) | Self::Direct { address, .. } => {
                    let host = address.cast::<u8>().add(range.start);
                    let (from, to) = if direction == Direction::ToDevice { (host, native) } else { (native, host) };
                    to.copy_from_nonoverlapping(from, range.len());
                }
            }
        }
    }

    /// Calls `read` with the address, which is good until it returns. It must not wait for the device.
    pub(crate) fn lend<T>(self, read: impl FnOnce(*const u8) -> T) -> Result<T> {
        match self {
            Self::Raw(address) | Self::Direct { address, .. } => Ok(read(address.cast())),
            Self::Array { array, offset, .. } => {
                let (mut read, mut result) = (Some(read), None);
                array.lend(&mut |start| result = read.take().map(|read| read(start.wrapping_add(offset))))?;
                Ok(result.expect("a loan that succeeds calls its reader"))
            }
        }
    }
}
