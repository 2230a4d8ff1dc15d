//! The commands that steer the layer. `FERROCL_TEST_DRIVER` may hold several, with `;` between them.
//!
//! | Command | Effect |
//! |---|---|
//! | `gpu` | Every device is a discrete NVIDIA GPU. |
//! | `version MAJOR MINOR` | Every platform is of that version. Calling a newer function aborts. |
//! | `gl`, `gl-object NAME WIDTH HEIGHT DEPTH` | Emulates GL sharing; sizes a GL object. |
//! | `extensions` | Advertises every extension of the table, and swallows their functions. Adds [`crate::unlisted`]. |
//! | `broken-platform STATUS ANSWERS_INFO` | Lists first a platform whose calls fail. |
//! | `idle`, `busy` | Commands, kernel arguments and events cost nothing; they reach the driver again. |
//! | `memory BYTES` | Limits device memory. |
//! | `fail FUNCTION STATUS SPARED TIMES` | Lets `SPARED` calls through, then fails `TIMES`. `*` is any function. |
//! | `swallow FUNCTION` | The function succeeds without reaching the driver. |
//! | `record`, `recorded` | Starts recording; answers with the calls since last asked. |
//! | `reset` | Undoes `memory`, `fail`, `swallow` and `record`, and zeroes the counts. |
//! | `context-error CONTEXT OWN_THREAD MESSAGE INFO` | Calls error callbacks. The last two are `x` and hexadecimal. |
//! | `count FUNCTION`, `failed`, `live`, `stray-releases`, `device-bytes`, `host-ranges` | Answer with what they name. |

use crate::entries::FUNCTIONS;
use crate::faults::Fault;
use crate::objects;
use crate::state::{BrokenPlatform, IDLE, Trial, state};
use std::ffi::CString;
use std::str::FromStr;
use std::sync::atomic::Ordering;

type Result<T> = std::result::Result<T, String>;

/// Runs the commands of the environment. A test must not go on with half of its set-up, so a bad one aborts.
pub fn run_environment() {
    let commands = std::env::var("FERROCL_TEST_DRIVER").unwrap_or_default();
    for command in commands.split(';').filter(|command| !command.trim().is_empty()) {
        if let Err(problem) = run(command) {
            eprintln!("FERROCL_TEST_DRIVER: {problem}");
            std::process::abort();
        }
    }
}

/// Runs one command, and gives the lines of its answer.
pub fn run(command: &str) -> Result<Vec<String>> {
    let mut guard = state();
    let state = &mut *guard;
    match command.split_whitespace().collect::<Vec<_>>()[..] {
        ["gpu"] => state.pose.gpu = true,
        ["version", major, minor] => state.pose.version = Some((parse(major)?, parse(minor)?)),
        ["gl"] => state.pose.gl_sharing = true,
        ["gl-object", name, width, height, depth] => {
            state.sharing.sizes.insert(parse(name)?, [parse(width)?, parse(height)?, parse(depth)?]);
        }
        ["extensions"] => state.pose.every_extension = true,
        ["broken-platform", status, answers] => {
            state.pose.broken_platform = Some(BrokenPlatform { status: parse(status)?, answers_info: parse(answers)? });
        }
        [pace @ ("idle" | "busy")] => IDLE.store(pace == "idle", Ordering::Relaxed),
        ["memory", bytes] => state.trial.memory_limit = Some(parse(bytes)?),
        ["fail", name, status, spared, times] => state.trial.faults.push(Fault {
            function: function(name)?,
            status: parse(status)?,
            spared: parse(spared)?,
            times: parse(times)?,
        }),
        ["swallow", name] => {
            state.trial.swallowed.extend(function(name)?.map_or(0..FUNCTIONS.len(), |index| index..index + 1));
        }
        ["record"] => state.trial.recording = Some(Vec::new()),
        ["recorded"] => return state.trial.recording.as_mut().map(std::mem::take).ok_or("not recording".to_owned()),
        ["reset"] => state.trial = Trial::default(),
        ["context-error", context, own_thread, message, info] => {
            drop(guard);
            return context_error(parse(context)?, parse(own_thread)?, bytes(message)?, &bytes(info)?);
        }
        ["count", name] => {
            let only = function(name)?;
            let counts = state.trial.counts.iter().filter(|(index, _)| only.is_none_or(|only| only == **index));
            return Ok(vec![counts.map(|(_, count)| count).sum::<u64>().to_string()]);
        }
        ["failed"] => return Ok(state.trial.failed.iter().map(ToString::to_string).collect()),
        ["live"] => return Ok(state.objects.kinds().map(|kind| format!("{kind:?}")).collect()),
        ["stray-releases"] => return Ok(vec![state.objects.stray_releases.to_string()]),
        ["device-bytes"] => return Ok(vec![state.objects.device_bytes().to_string()]),
        ["host-ranges"] => return Ok(state.objects.host_ranges().map(|(at, size)| format!("{at} {size}")).collect()),
        _ => return Err(format!("unknown command `{command}`")),
    }
    Ok(Vec::new())
}

fn context_error(context: i64, own_thread: bool, message: Vec<u8>, info: &[u8]) -> Result<Vec<String>> {
    let message = CString::new(message).map_err(|error| error.to_string())?;
    let report = || objects::report_error(context, &message, info);
    let called = if own_thread {
        std::thread::scope(|scope| scope.spawn(report).join()).map_err(|_| "the callback panicked")?
    } else {
        report()
    };
    Ok(vec![called.to_string()])
}

fn parse<T: FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| format!("`{word}` is no {}", std::any::type_name::<T>()))
}

/// The function's place in the table, or none for `*`.
fn function(name: &str) -> Result<Option<usize>> {
    match FUNCTIONS.iter().position(|function| function.name == name) {
        None if name != "*" => Err(format!("the table lacks {name}")),
        index => Ok(index),
    }
}

fn bytes(word: &str) -> Result<Vec<u8>> {
    let byte = |at| u8::from_str_radix(word.get(at..at + 2)?, 16).ok();
    (1..word.len()).step_by(2).map(byte).collect::<Option<_>>().ok_or(format!("`{word}` is not hexadecimal"))
}
