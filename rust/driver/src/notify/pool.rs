//! The threads that run listeners. One is enough until a listener blocks, perhaps on another listener.

use super::Delivery;
use crate::{janitor, ticker};
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

const MAX_THREADS: usize = 256;
const IDLE_LIFE: Duration = Duration::from_secs(10);

/// Callbacks come in bursts, and waking a thread takes longer than most listeners do.
const LINGER: Duration = Duration::from_micros(50);

/// A listener that runs for longer is taken to be blocked, and nothing waits for it.
const BLOCKED_AFTER: Duration = Duration::from_millis(50);

struct Pool {
    ready: VecDeque<(u64, Delivery)>,
    /// The subjects with a delivery that is ready or running, and the deliveries that wait for it.
    behind: BTreeMap<usize, VecDeque<Delivery>>,
    /// The tickets of the running deliveries, and when each began.
    running: Vec<(u64, Instant)>,
    next_ticket: u64,
    threads: usize,
    lingering: usize,
    /// The first of `ready` at the janitor's last tick.
    last_seen: Option<u64>,
}

static POOL: Mutex<Pool> = Mutex::new(Pool {
    ready: VecDeque::new(),
    behind: BTreeMap::new(),
    running: Vec::new(),
    next_ticket: 0,
    threads: 0,
    lingering: 0,
    last_seen: None,
});
static WORK: Condvar = Condvar::new();
static PROGRESS: Condvar = Condvar::new();

/// Deliveries that are submitted and have not ended.
static OUTSTANDING: AtomicUsize = AtomicUsize::new(0);

thread_local!(static IN_POOL: Cell<bool> = const { Cell::new(false) });

impl Pool {
    fn make_ready(&mut self, delivery: Delivery) {
        self.ready.push_back((self.next_ticket, delivery));
        self.next_ticket += 1;
    }

    fn grow(&mut self) {
        if self.threads < MAX_THREADS && ticker::spawn("FerroCL listener", work).is_some() {
            self.threads += 1;
        }
    }
}

pub(super) fn submit(delivery: Delivery) {
    let mut pool = POOL.lock();
    OUTSTANDING.fetch_add(1, Ordering::Release);
    if let Some(waiting) = pool.behind.get_mut(&delivery.subject) {
        return waiting.push_back(delivery);
    }
    pool.behind.insert(delivery.subject, VecDeque::new());
    pool.make_ready(delivery);
    if pool.threads == 0 {
        pool.grow();
    }
    let is_seen = pool.lingering >= pool.ready.len();
    drop(pool);
    if !is_seen && !WORK.notify_one() {
        janitor::wake();
    }
}

fn work() {
    IN_POOL.set(true);
    let mut pool = POOL.lock();
    while let Some((ticket, delivery)) = next(&mut pool) {
        let subject = delivery.subject;
        pool.running.push((ticket, Instant::now()));
        MutexGuard::unlocked(&mut pool, || delivery.run());
        pool.running.retain(|running| running.0 != ticket);
        match pool.behind.get_mut(&subject).and_then(VecDeque::pop_front) {
            // It takes over the ticket, so that whoever waits for that waits for it too.
            Some(successor) => pool.ready.push_front((ticket, successor)),
            None => _ = pool.behind.remove(&subject),
        }
        OUTSTANDING.fetch_sub(1, Ordering::Release);
        PROGRESS.notify_all();
    }
    pool.threads -= 1;
}

fn next(pool: &mut MutexGuard<Pool>) -> Option<(u64, Delivery)> {
    if pool.ready.is_empty() {
        let outstanding = OUTSTANDING.load(Ordering::Acquire);
        pool.lingering += 1;
        MutexGuard::unlocked(pool, || linger_while(|| OUTSTANDING.load(Ordering::Acquire) == outstanding));
        pool.lingering -= 1;
    }
    while pool.ready.is_empty() && !WORK.wait_for(pool, IDLE_LIFE).timed_out() {}
    pool.ready.pop_front()
}

fn linger_while(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while condition() && began.elapsed() < LINGER {
        std::thread::yield_now();
    }
}

/// The janitor's tick: adds a thread if no delivery has begun since the last. Returns whether it needs another.
pub fn tend() -> bool {
    let mut pool = POOL.lock();
    let first = pool.ready.front().map(|ready| ready.0);
    if first.is_some() && first == pool.last_seen && pool.running.len() == pool.threads {
        pool.grow();
    }
    pool.last_seen = first;
    first.is_some()
}

/// Waits for the listeners that are due, unless they block.
#[inline]
pub fn catch_up() {
    if OUTSTANDING.load(Ordering::Acquire) > 0 {
        wait_for_due();
    }
}

#[cold]
#[inline(never)]
fn wait_for_due() {
    if IN_POOL.get() {
        return;
    }
    linger_while(|| OUTSTANDING.load(Ordering::Acquire) > 0);
    let mut pool = POOL.lock();
    let due = pool.next_ticket;
    loop {
        let running = pool.running.iter().filter(|running| running.0 < due).map(|running| running.1).max();
        let is_queued = pool.ready.front().is_some_and(|ready| ready.0 < due);
        let Some(since) = is_queued.then(Instant::now).or(running) else { return };
        if PROGRESS.wait_until(&mut pool, since + BLOCKED_AFTER).timed_out() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Entry, Notice};
    use super::*;
    use std::sync::{Arc, Barrier, mpsc};

    fn submit_for(subject: usize, listener: impl Fn() + Send + Sync + 'static) {
        let entry = Entry::Listener(Arc::new(move |_| listener()), None);
        submit(Delivery { entry, notice: Notice::Destroyed(std::ptr::null_mut()), subject });
    }

    #[test]
    fn listeners_may_wait_for_each_other_and_keep_their_order_per_subject() {
        let (all_running, (heard, hear)) = (Arc::new(Barrier::new(4)), mpsc::channel());
        for step in 0..100 {
            for subject in 0..4 {
                let (all_running, heard) = (Arc::clone(&all_running), heard.clone());
                submit_for(subject, move || {
                    if step == 0 {
                        all_running.wait();
                    }
                    heard.send((subject, step)).unwrap();
                });
            }
        }
        let mut expected = [0; 4];
        for _ in 0..400 {
            let (subject, step) = hear.recv_timeout(Duration::from_secs(60)).unwrap();
            assert_eq!(step, expected[subject]);
            expected[subject] += 1;
        }
    }
}
