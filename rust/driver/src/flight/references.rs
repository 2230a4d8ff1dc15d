//! The references that the program has to a queue besides the first. Only after its last can no command come, so only
//! then may the queue's flight end without closing the gate.

use opencl_sys::cl_command_queue;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::OnceLock;

/// Few programs ever retain a queue.
static EXTRA: OnceLock<Mutex<BTreeMap<usize, usize>>> = OnceLock::new();

pub fn add(queue: cl_command_queue) {
    *EXTRA.get_or_init(Mutex::default).lock().entry(queue.addr()).or_default() += 1;
}

/// Returns whether it was the last.
pub(super) fn remove(queue: cl_command_queue) -> bool {
    let Some(mut extra) = EXTRA.get().map(Mutex::lock) else { return true };
    let Entry::Occupied(mut count) = extra.entry(queue.addr()) else { return true };
    *count.get_mut() -= 1;
    if *count.get() == 0 {
        count.remove();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_release_after_those_of_all_retains_is_the_last() {
        let [queue, other] = [0x10, 0x20].map(std::ptr::without_provenance_mut);
        add(queue);
        add(queue);
        assert_eq!([other, queue, queue, queue].map(remove), [true, false, false, true]);
    }
}
