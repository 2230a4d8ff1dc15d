//! Work on host memory from several cores, as one cannot copy as fast as a PCIe link moves.

use crate::settings::COPY_THREADS;
use crate::{Host, simulator};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().thread_name(|number| format!("FerroCL copy {number}"));
    builder.num_threads(*COPY_THREADS - 1).build().ok()
});

/// Runs `work` on this thread as lane 0, and on up to `lanes - 1` others. Those may come late, or not at all.
pub fn run(host: Host, lanes: usize, work: impl Fn(usize, Host) + Sync) {
    let Some(helpers) = (lanes > 1 && !simulator::is_in_use()).then(|| HELPERS.as_ref()).flatten() else {
        return work(0, host);
    };
    let work = &work;
    let help: Box<dyn Fn(usize) + Sync> = match host {
        Host::Raw(address) | Host::Direct { address, .. } => {
            let address = address as usize;
            Box::new(move |lane| work(lane, Host::Raw(address as *mut _)))
        }
        Host::Array { array, offset, length } => {
            let shared = array.share();
            Box::new(move |lane| shared(&|array| work(lane, Host::Array { array, offset, length })))
        }
    };
    let help = &help;
    helpers.in_place_scope(|scope| {
        (1..lanes).for_each(|lane| scope.spawn(move |_| help(lane)));
        work(0, host);
    });
}
