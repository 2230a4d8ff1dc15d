package com.nativelibs4java.opencl.util;

/** The scalar and vector types that {@link ParallelMath} works on. A vector of three takes the room of four. */
public enum Primitive {
    Float(OpenCLType.Float, 1),
    Double(OpenCLType.Double, 1),
    Long(OpenCLType.Long, 1),
    Int(OpenCLType.Int, 1),
    Short(OpenCLType.Short, 1),
    Byte(OpenCLType.Byte, 1),
    Float2(OpenCLType.Float, 2),
    Double2(OpenCLType.Double, 2),
    Long2(OpenCLType.Long, 2),
    Int2(OpenCLType.Int, 2),
    Short2(OpenCLType.Short, 2),
    Byte2(OpenCLType.Byte, 2),
    Float3(OpenCLType.Float, 3),
    Double3(OpenCLType.Double, 3),
    Long3(OpenCLType.Long, 3),
    Int3(OpenCLType.Int, 3),
    Short3(OpenCLType.Short, 3),
    Byte3(OpenCLType.Byte, 3),
    Float4(OpenCLType.Float, 4),
    Double4(OpenCLType.Double, 4),
    Long4(OpenCLType.Long, 4),
    Int4(OpenCLType.Int, 4),
    Short4(OpenCLType.Short, 4),
    Byte4(OpenCLType.Byte, 4),
    Float8(OpenCLType.Float, 8),
    Double8(OpenCLType.Double, 8),
    Long8(OpenCLType.Long, 8),
    Int8(OpenCLType.Int, 8),
    Short8(OpenCLType.Short, 8),
    Byte8(OpenCLType.Byte, 8),
    Float16(OpenCLType.Float, 16),
    Double16(OpenCLType.Double, 16),
    Long16(OpenCLType.Long, 16),
    Int16(OpenCLType.Int, 16),
    Short16(OpenCLType.Short, 16),
    Byte16(OpenCLType.Byte, 16);

    public final OpenCLType oclType;
    public final int primitiveCount;
    public final Class<?> primitiveType;

    Primitive(OpenCLType oclType, int primitiveCount) {
        this.oclType = oclType;
        this.primitiveCount = primitiveCount;
        this.primitiveType = oclType.type;
    }

    public String clTypeName() {
        return oclType.vector(primitiveCount);
    }

    /** What a source must say before it uses the type. */
    public String getRequiredPragmas() {
        return oclType.pragmas();
    }

    /** An expression of this type for one of another. A scalar goes into every component. */
    String converted(String expression, Primitive from) {
        return "(" + clTypeName() + ") convert_" + oclType.vector(from.primitiveCount) + "(" + expression + ")";
    }
}
