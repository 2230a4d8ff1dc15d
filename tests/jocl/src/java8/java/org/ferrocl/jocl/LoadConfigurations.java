package org.ferrocl.jocl;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLProgramBuilder;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;

/** Prints the kernels of each saved configuration, or why it was refused. */
final class LoadConfigurations {
    private LoadConfigurations() {}

    public static void main(String[] files) throws ClassNotFoundException {
        try (CLContext context = CLContext.create()) {
            for (String file : files) {
                try (ObjectInputStream in = new ObjectInputStream(new FileInputStream(file))) {
                    System.out.println(CLProgramBuilder.loadConfiguration(in, context)
                            .build()
                            .createCLKernels()
                            .keySet());
                } catch (IOException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }
}
