//! `CL` and the interfaces above and below it.

use std::path::Path;

use super::method::{Form, Method, Overload, methods};
use crate::table::Since;

/// Name, supertypes, subject. Each version extends the one before, so that a cast which works on JogAmp's jars works
/// on whichever implementation a device gets.
const INTERFACES: [(&str, &str, &str); 16] = [
    ("CLPlatformBinding", "", "OpenCL's platforms"),
    ("CLDeviceBinding", "", "OpenCL's devices"),
    ("CLContextBinding", "", "OpenCL's contexts"),
    ("CLCommandQueueBinding", "", "OpenCL's queues and commands"),
    ("CLMemObjBinding", "", "OpenCL's memory objects"),
    ("CLBufferBinding", "CLMemObjBinding", "OpenCL's buffers"),
    ("CLImageBinding", "CLMemObjBinding", "OpenCL's images"),
    ("CLSamplerBinding", "", "OpenCL's samplers"),
    ("CLProgramBinding", "", "OpenCL's programs"),
    ("CLKernelBinding", "", "OpenCL's kernels"),
    ("CLEventBinding", "", "OpenCL's events"),
    (
        "CL",
        "CLPlatformBinding, CLDeviceBinding, CLContextBinding, CLCommandQueueBinding, CLBufferBinding, \
         CLImageBinding, CLSamplerBinding, CLProgramBinding, CLKernelBinding, CLEventBinding",
        "OpenCL 1.1, with OpenGL sharing",
    ),
    ("gl.CLGL", "CL", "OpenGL sharing, all of which {@link CL} has too"),
    ("CL11", "CLGL", "OpenCL 1.1"),
    ("CL12", "CL11", "OpenCL 1.2"),
    ("CL20", "CL12", "OpenCL 2.0"),
];

const CONVENTIONS: &str = "
 * <p>A buffer argument is used from its position. A failed call returns its status, as in C. A call that would pass
 * the end of a buffer or array throws {@link com.jogamp.opencl.CLException}, and one that the platform lacks throws
 * {@link UnsupportedOperationException}; neither reaches the driver.";

pub fn write(folder: &Path) {
    for (path, supertypes, subject) in INTERFACES {
        let name = path.trim_start_matches("gl.");
        let extends = if supertypes.is_empty() { String::new() } else { format!(" extends {supertypes}") };
        let constants: String = super::rows(include_str!("../../table/jocl_constants.txt"))
            .filter(|[interface, ..]| *interface == name)
            .map(|[_, name, value]| format!("    {} {name} = {value};\n", literal_type(value)))
            .collect();
        let methods: String = methods().iter().filter(|method| method.interface == name).map(declarations).collect();
        let doc = format!("/**\n * The C functions and constants of {subject}.\n *{CONVENTIONS}\n */");
        super::write_type(
            folder,
            path,
            &format!("{doc}\npublic interface {name}{extends} {{\n{constants}{methods}}}\n"),
        );
    }
}

fn literal_type(literal: &str) -> &'static str {
    match literal.chars().last() {
        Some('L') => "long",
        Some('f') => "float",
        Some('d') => "double",
        _ => "int",
    }
}

fn declarations(method: &Method) -> String {
    let name = method.function.name;
    let since = match method.function.since {
        Since::Version(major, minor) => format!("OpenCL {major}.{minor}"),
        Since::Extension(extension) => format!("{{@code {extension}}}"),
    };
    let takes_pointers = method.params().iter().any(|(_, passed)| passed.java_type().ends_with("Buffer"));
    let declare = |&overload: &Overload| {
        let note = match (overload, method.form) {
            (Overload::Arrays, _) => " Each array is used from the index that follows it.",
            (_, Form::Direct | Form::ByHand) if takes_pointers => " Buffers must be direct.",
            _ => "",
        };
        let signature = method.java_signature(overload);
        let declaration = if method.optional {
            format!("default {signature} {{\n        throw new UnsupportedOperationException(\"{name}\");\n    }}")
        } else {
            format!("{signature};")
        };
        format!("\n    /** Calls {{@code {name}}} of {since}.{note} */\n    {declaration}\n")
    };
    method.overloads().iter().map(declare).collect()
}
