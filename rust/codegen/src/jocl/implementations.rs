//! The classes that implement `CL`, and their address tables. `CLImpl` alone is written by hand.
//!
//! Their public shape is that of JogAmp's classes, where a static `getAddressTable` keeps each version from extending
//! the one before. So all extend `CLAbstractImpl`, and each native is declared once, by the first class that needs it.

use std::path::Path;

use super::method::{Carrier, Form, Level, Method, Overload, Passed, methods};
use super::write_type;
use crate::join;
use crate::table::Returns;

pub fn write(folder: &Path) {
    write_type(folder, "impl.CLAbstractImpl", &abstract_class());
    write_type(folder, "impl.CLProcAddressTable", &address_table("CLProcAddressTable", Level::V11));
    for level in Level::ALL {
        let digits = level.digits();
        write_type(folder, &format!("impl.CLImpl{digits}"), &version_class(level));
        let table = format!("CLProcAddressTable{digits}");
        write_type(folder, &format!("impl.{table}"), &address_table(&table, level));
    }
}

const IS_AVAILABLE: &str = "
    /** Whether FerroCL's native library and an OpenCL loader can be loaded. */
    public static boolean isAvailable() {
        return org.ferrocl.OpenCL.isAvailable();
    }
";

fn abstract_class() -> String {
    let generated = || methods().iter().filter(|method| method.level() == Level::V11 && method.is_dispatched());
    let members: String = generated().map(|method| overloads(method) + &native(method)).collect();
    format!(
        "/** The functions of OpenCL 1.1 that take no listener. */
public abstract class CLAbstractImpl implements CLGL {{
    protected static final CLProcAddressTable addressTable = new CLProcAddressTable().filled();

    public CLAbstractImpl() {{}}
{IS_AVAILABLE}
    /** The loader's entry points. */
    public static CLProcAddressTable getCLProcAddressTable() {{
        return addressTable;
    }}
{members}}}
"
    )
}

fn version_class(level: Level) -> String {
    let digits = level.digits();
    let members: String = (methods().iter().filter(|method| method.level() <= level))
        .map(|method| match method.level() {
            _ if method.form == Form::ByHand => delegation(method),
            _ if !method.is_dispatched() => String::new(),
            Level::V11 => String::new(),
            first if first == level => overloads(method) + &native(method),
            _ => overloads(method),
        })
        .collect();
    format!(
        "/** The implementation of {{@link CL{digits}}}. Instances have no state, and any thread may use them. */
public class CLImpl{digits} extends CLAbstractImpl implements CL{digits} {{
    protected static final CLProcAddressTable{digits} addressTable = new CLProcAddressTable{digits}().filled();

    private static final CLImpl BY_HAND = new CLImpl();

    public CLImpl{digits}() {{}}

    /** Does nothing: an instance is ready once it is constructed. */
    protected void init() {{}}
{IS_AVAILABLE}
    /** The loader's entry points. */
    public static CLProcAddressTable{digits} getAddressTable() {{
        return addressTable;
    }}

    /** As {{@link CLImpl#clReleaseContextImpl}}. */
    public int clReleaseContextImpl(long context, long global, long address) {{
        return BY_HAND.clReleaseContextImpl(context, global, address);
    }}
{members}}}
"
    )
}

fn address_table(class: &str, level: Level) -> String {
    let names = || methods().iter().filter(|method| method.level() <= level).map(|method| method.function.name);
    let fields: String = names().map(|name| format!("    long _addressof_{name};\n")).collect();
    let lookups: String = names()
        .map(|name| format!("            _addressof_{name} = org.ferrocl.OpenCL.functionAddress(\"{name}\");\n"))
        .collect();
    format!(
        "/** The addresses of OpenCL's functions, for programs that call them by other means. FerroCL does not use them. */
public final class {class} extends com.jogamp.gluegen.runtime.ProcAddressTable {{
{fields}
    /** A table of zeros. */
    public {class}() {{}}

    /** A table of zeros, which {{@code reset}} fills through the resolver. */
    public {class}(com.jogamp.gluegen.runtime.FunctionAddressResolver resolver) {{
        super(resolver);
    }}

    {class} filled() {{
        if (org.ferrocl.OpenCL.isAvailable()) {{
{lookups}        }}
        return this;
    }}
}}
"
    )
}

fn implement(method: &Method, overload: Overload, call: &str) -> String {
    let statement = match method.function.returns {
        Returns::Void => call.to_owned(),
        _ => format!("return {call}"),
    };
    format!("\n    @Override\n    public {} {{\n        {statement};\n    }}\n", method.java_signature(overload))
}

fn delegation(method: &Method) -> String {
    let arguments = join(method.params().into_iter().map(|(param, _)| param.name));
    implement(method, Overload::Buffers, &format!("BY_HAND.{}({arguments})", method.function.name))
}

fn overloads(method: &Method) -> String {
    let one = |&overload: &Overload| {
        let params = method.params();
        let arguments = params.iter().map(|(param, passed)| arguments(method, overload, &param.name, *passed));
        let arguments = join(arguments.chain(["0".to_owned()]));
        let call = format!("{}.{}({arguments})", method.level().declaring_class(), method.native_name());
        match method.function.returns {
            Returns::Address => implement(method, overload, &format!("Pointers.inNativeOrder({call})")),
            _ => implement(method, overload, &call),
        }
    };
    method.overloads().iter().map(one).collect()
}

/// What the native gets for one parameter of the method.
fn arguments(method: &Method, overload: Overload, name: &str, passed: Passed) -> String {
    match passed {
        Passed::Struct(_) => format!("{name} == null ? null : {name}.getBuffer()"),
        Passed::Pointer(carrier) if overload == Overload::Arrays && passed.array().is_some() => {
            let size = carrier.element_size().expect("an array's elements have a size");
            format!("{name}, Pointers.offset({name}, {name}_offset, {size}, \"{name}\"), false")
        }
        Passed::Pointer(carrier) => {
            let buffer = if carrier == Carrier::Words { format!("Pointers.buffer({name})") } else { name.to_owned() };
            if method.takes_heap_memory() {
                format!("Pointers.memory({buffer}), Pointers.offset({name}), Pointers.isDirect({buffer})")
            } else {
                format!("Pointers.direct({buffer}, \"{name}\"), Pointers.offset({name})")
            }
        }
        _ => name.to_owned(),
    }
}

fn native(method: &Method) -> String {
    let params = join(method.native_params().into_iter().map(|(java, name)| format!("{java} {name}")));
    format!("\n    static native {} {}({params});\n", method.java_result(), method.native_name())
}
