//! The functions that need more than a plain call. Each takes the arguments of the OpenCL function of its name.

mod creation;
mod discovery;
mod lifetime;
mod transfers;

pub use creation::*;
pub use discovery::*;
pub use lifetime::*;
pub use transfers::*;
