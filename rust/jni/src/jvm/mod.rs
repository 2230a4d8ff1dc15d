//! What every set of exports needs of the JVM.
//!
//! It stands on `jni-sys` alone: the `jni` crate's bookkeeping costs more per call than most of our calls do, and it
//! cannot attach a thread as a daemon. Nothing here keeps one of the program's classes from being unloaded.

#[macro_use]
mod env;
#[macro_use]
pub mod export;

pub mod array_bytes;
pub mod arrays;
pub mod buffer;
pub mod classes;
pub mod hook;
pub mod host;
pub mod listener;
mod reference;
pub mod sources;
pub mod strings;
pub mod threads;

pub use env::Env;
pub use reference::{Global, Ids};
