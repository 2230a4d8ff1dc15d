package org.ferrocl;

/** How a kernel reads an image. */
public final class Sampler extends Resource {
    private final Context context;

    private Sampler(Context context, long id) {
        super(context.dialect, new Handle(Kind.SAMPLER, id, context.handle));
        this.context = context;
    }

    public static Sampler create(Context context, boolean normalized, int addressing, int filter) {
        context.enter();
        try {
            return new Sampler(context, Cl.clCreateSampler(context.id, normalized ? 1 : 0, addressing, filter));
        } catch (DriverException e) {
            throw e.in(
                    context.dialect,
                    String.format("normalized %b, addressing 0x%x, filter 0x%x", normalized, addressing, filter));
        } finally {
            context.leave();
        }
    }

    public Context context() {
        return context;
    }

    @Override
    long queryNumber(int name) throws DriverException {
        return Cl.clGetSamplerInfoNumber(id, name);
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        return Cl.clGetSamplerInfo(id, name);
    }
}
