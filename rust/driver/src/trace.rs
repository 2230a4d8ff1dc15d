//! `FERROCL_TRACE=file.json`: a timeline of commands in Chrome's trace format, in device time, with a track per queue.
//!
//! Commands are written as they end, and the file is whole JSON after each batch.

use crate::extent::{Extent, xyz};
use crate::owned::Event;
use crate::{info, query};
use crate::{janitor, sys};
use opencl_sys::*;
use parking_lot::Mutex;
use std::collections::{HashMap, VecDeque};
use std::fmt::Write as _;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write as _};
use std::sync::LazyLock;
use std::time::Instant;

/// More commands than this in flight on one queue are left out.
const MAX_PENDING: usize = 1 << 17;

/// A program that enqueues faster than the janitor writes helps it, each time this many more are pending.
const HELP_EVERY: usize = 1 << 10;

const ENDING: &str = "\n]}\n";

/// What a command does.
pub enum Work {
    Kernel(cl_kernel),
    Bytes(usize),
    Rectangle(*const usize),
    Pixels(cl_mem, *const usize),
}

struct Command {
    event: Event,
    name: String,
    /// `None` for a kernel.
    bytes: Option<usize>,
    enqueued: Instant,
}

struct Track {
    number: usize,
    device: usize,
    pending: VecDeque<Command>,
}

struct Trace {
    file: File,
    unwritten: String,
    began: Instant,
    tracks: HashMap<usize, Track>,
    /// The tracks of released queues, whose handles may be reused.
    closed: Vec<Track>,
    track_count: usize,
    /// Per device, what to add to its clock to get nanoseconds since `began`.
    clocks: HashMap<usize, i128>,
}

static TRACE: LazyLock<Option<Mutex<Trace>>> = LazyLock::new(|| {
    let path = std::env::var_os("FERROCL_TRACE").filter(|path| !path.is_empty())?;
    let opening = r#"{"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"OpenCL"}}"#;
    let file = File::create(&path).inspect_err(|error| log::error!("cannot write {}: {error}", path.display())).ok()?;
    let mut trace = Trace {
        file,
        unwritten: opening.to_owned(),
        began: Instant::now(),
        tracks: HashMap::new(),
        closed: Vec::new(),
        track_count: 0,
        clocks: HashMap::new(),
    };
    trace.write();
    Some(Mutex::new(trace))
});

/// What a new queue needs for its commands to be traced.
pub fn queue_properties() -> cl_command_queue_properties {
    if TRACE.is_some() { CL_QUEUE_PROFILING_ENABLE } else { 0 }
}

/// Enqueues a command, and notes it if a trace is on.
#[inline(always)]
pub unsafe fn command<T>(
    function: &str,
    queue: cl_command_queue,
    work: Work,
    wanted: *mut cl_event,
    enqueue: impl FnOnce(*mut cl_event) -> T,
) -> T {
    let Some(trace) = &*TRACE else { return enqueue(wanted) };
    let (mut enqueue, mut result) = (Some(enqueue), None);
    // SAFETY: the caller's own arguments.
    unsafe { traced(trace, function, queue, work, wanted, &mut |event| result = enqueue.take().map(|it| it(event))) };
    result.expect("a traced command is enqueued")
}

/// Not generic, so that each command does not get a copy of it.
#[cold]
unsafe fn traced(
    trace: &Mutex<Trace>,
    function: &str,
    queue: cl_command_queue,
    work: Work,
    wanted: *mut cl_event,
    enqueue: &mut dyn FnMut(*mut cl_event),
) {
    let enqueued = Instant::now();
    // SAFETY: the arguments are those of a command that the driver has accepted.
    unsafe {
        if let ((), Some(event)) = Event::shared(wanted, enqueue) {
            let (name, bytes) = describe(function, work);
            trace.lock().add(queue, Command { event, name, bytes, enqueued });
        }
    }
}

unsafe fn describe(function: &str, work: Work) -> (String, Option<usize>) {
    // SAFETY: the handles are live, and a region is three sizes.
    unsafe {
        let bytes = match work {
            Work::Kernel(kernel) => {
                let name = |room, place, size| sys::clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, room, place, size);
                return (query::text(name).unwrap_or_default(), None);
            }
            Work::Bytes(bytes) => Ok(Extent::linear(bytes)),
            Work::Rectangle(region) => Extent::rectangle([0; 3], xyz(region), 0, 0),
            Work::Pixels(image, region) => Extent::pixels(image, xyz(region), 0, 0),
        };
        (function.trim_start_matches("clEnqueue").to_owned(), Some(bytes.map_or(0, |extent| extent.bytes())))
    }
}

/// Writes the commands that have ended, and returns whether others are pending.
pub fn collect() -> bool {
    TRACE.as_ref().is_some_and(|trace| trace.lock().collect())
}

/// Call when the program lets go of a queue.
pub fn close(queue: cl_command_queue) {
    if let Some(mut trace) = TRACE.as_ref().map(Mutex::lock) {
        let track = trace.tracks.remove(&queue.addr());
        trace.closed.extend(track);
        trace.collect();
    }
}

impl Trace {
    unsafe fn add(&mut self, queue: cl_command_queue, command: Command) {
        let track = self.tracks.entry(queue.addr()).or_insert_with(|| {
            // SAFETY: the queue is live, and so is its device.
            let (device, name) = unsafe {
                let device = info!(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE) as cl_device_id).unwrap_or_default();
                (device, query::text(|room, at, size| sys::clGetDeviceInfo(device, CL_DEVICE_NAME, room, at, size)))
            };
            self.track_count += 1;
            let number = self.track_count;
            let name = quoted(&format!("Queue {number}: {}", name.unwrap_or_default()));
            self.unwritten += ",\n";
            self.unwritten +=
                &format!(r#"{{"ph":"M","pid":1,"tid":{number},"name":"thread_name","args":{{"name":{name}}}}}"#);
            Track { number, device: device.addr(), pending: VecDeque::new() }
        });
        if track.pending.len() < MAX_PENDING {
            track.pending.push_back(command);
            if track.pending.len() == MAX_PENDING {
                log::warn!("the trace leaves out commands while {MAX_PENDING} are in flight on one queue");
            }
        }
        if track.pending.len().is_multiple_of(HELP_EVERY) {
            self.collect();
        }
        janitor::wake();
    }

    fn collect(&mut self) -> bool {
        for track in self.tracks.values_mut().chain(&mut self.closed) {
            while track.pending.front().is_some_and(|command| command.event.status() <= CL_COMPLETE) {
                let Some(command) = track.pending.pop_front() else { break };
                let times = [CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END];
                // A command that failed has no times.
                if let [Some(queued), Some(start), Some(end)] = times.map(|moment| command.event.time(moment)) {
                    let since_began = command.enqueued.saturating_duration_since(self.began).as_nanos() as i128;
                    let clock = *self.clocks.entry(track.device).or_insert(since_began - i128::from(queued));
                    let start_in_trace = (i128::from(start) + clock).max(0) as u64;
                    self.unwritten += ",\n";
                    self.unwritten += &span(&command, track.number, start_in_trace, end.saturating_sub(start));
                }
            }
        }
        self.closed.retain(|track| !track.pending.is_empty());
        self.write();
        self.tracks.values().chain(&self.closed).any(|track| !track.pending.is_empty())
    }

    fn write(&mut self) {
        if !self.unwritten.is_empty() {
            let text = std::mem::take(&mut self.unwritten) + ENDING;
            let before_ending = SeekFrom::Current(-(ENDING.len() as i64));
            if let Err(error) = self.file.write_all(text.as_bytes()).and_then(|()| self.file.seek(before_ending)) {
                log::error!("cannot write the trace: {error}");
            }
        }
    }
}

/// A command as a "complete event". The times are in nanoseconds.
fn span(command: &Command, track: usize, start: u64, duration: u64) -> String {
    let (category, details) = match command.bytes {
        Some(bytes) => ("transfer", format!(r#""bytes":{bytes},"GB/s":{:.3}"#, bytes as f64 / duration.max(1) as f64)),
        None => ("kernel", String::new()),
    };
    let (name, start, duration) = (quoted(&command.name), start as f64 / 1e3, duration as f64 / 1e3);
    let place = format!(r#""pid":1,"tid":{track},"ts":{start:.3},"dur":{duration:.3}"#);
    format!(r#"{{"ph":"X","name":{name},"cat":"{category}",{place},"args":{{{details}}}}}"#)
}

/// The text as a JSON string.
fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' | ..' ' => _ = write!(json, "\\u{:04x}", u32::from(letter)),
            _ => json.push(letter),
        }
    }
    json + "\""
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_stay_text() {
        assert_eq!(super::quoted("é\"}\\\n"), r#""é\u0022}\u005c\u000a""#);
    }
}
