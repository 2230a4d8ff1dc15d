package org.bridj;

import org.bridj.ann.Field;

/** C's {@code double _Complex}, which has the layout of OpenCL's {@code double2}. */
public class ComplexDouble extends StructObject {
    public ComplexDouble() {}

    ComplexDouble(Pointer<ComplexDouble> peer) {
        super(peer);
    }

    @Field(0)
    public double real() {
        return io.getDoubleField(this, 0);
    }

    public ComplexDouble real(double value) {
        io.setDoubleField(this, 0, value);
        return this;
    }

    @Field(1)
    public double imag() {
        return io.getDoubleField(this, 1);
    }

    public ComplexDouble imag(double value) {
        io.setDoubleField(this, 1, value);
        return this;
    }
}
