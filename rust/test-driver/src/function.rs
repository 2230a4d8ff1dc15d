//! A row of the table as the layer needs it at run time, and a call of one.

use opencl_sys::cl_int;

pub struct Function {
    pub name: &'static str,
    pub since: Since,
    /// Its place in the loader's dispatch table.
    pub slot: Option<usize>,
    pub params: &'static [(&'static str, Pointee)],
    /// Whether the first parameter is a handle.
    pub has_subject: bool,
    /// The position of `errcode_ret`.
    pub errcode: Option<usize>,
    /// The position of the command's event.
    pub done: Option<usize>,
    /// The position of `param_value_size`, which follows `param_name`.
    pub info: Option<usize>,
    pub effect: Effect,
    /// Whether the idle driver skips it.
    pub idles: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Since {
    Version(u8, u8),
    Extension(&'static str),
}

/// What the driver reads through a parameter. Sizes are in bytes.
#[derive(Clone, Copy)]
pub enum Pointee {
    None,
    Text,
    Fixed(usize),
    /// `count` is the position of the parameter that counts the elements.
    Counted {
        count: usize,
        element: usize,
    },
    UpToZero {
        element: usize,
    },
}

#[derive(Clone, Copy)]
pub enum Effect {
    None,
    Creates(Kind),
    /// With the position of `num_entries`, which the list and its length follow.
    CreatesList(Kind, usize),
    Retains(Kind),
    Releases(Kind),
    GivesAddress,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Device,
    Context,
    Queue,
    Mem,
    Program,
    Kernel,
    Event,
    Sampler,
}

/// A function with its arguments, each widened to a word.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub function: &'static Function,
    pub words: &'a [i64],
}

impl Call<'_> {
    /// The handle that the call is about.
    #[inline]
    pub fn subject(self) -> Option<i64> {
        self.function.has_subject.then(|| self.words[0])
    }

    /// The argument at that position as a pointer, unless it is null or made up.
    #[inline]
    pub fn pointer<T>(self, position: usize) -> Option<*mut T> {
        let word = self.words[position];
        (!(0..crate::hollow::MADE_UP_BELOW).contains(&word)).then_some(word as *mut T)
    }

    /// Stores a result, if the caller asked for it.
    ///
    /// # Safety
    /// The parameter at that position points to a `T`.
    #[inline]
    pub unsafe fn store<T>(self, position: Option<usize>, value: T) {
        if let Some(pointer) = position.and_then(|position| self.pointer::<T>(position)) {
            // SAFETY: as the caller promises.
            unsafe { pointer.write_unaligned(value) }
        }
    }

    /// Reports a failure in the function's own way, and gives what it returns then.
    ///
    /// # Safety
    /// The arguments keep to the function's contract.
    pub unsafe fn fail(self, status: cl_int) -> i64 {
        // SAFETY: `errcode_ret` points to a status.
        unsafe { self.store(self.function.errcode, status) };
        if self.returns_pointer() { 0 } else { status.into() }
    }

    #[inline]
    pub fn returns_pointer(self) -> bool {
        matches!(self.function.effect, Effect::Creates(_) | Effect::GivesAddress)
    }
}
