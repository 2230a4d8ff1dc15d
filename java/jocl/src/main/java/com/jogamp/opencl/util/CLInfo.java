package com.jogamp.opencl.util;

import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLPlatform;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lists the host and the properties of every platform and device. */
public class CLInfo {
    public CLInfo() {}

    /** Appends the listing to {@code sb}. */
    public static StringBuilder print(StringBuilder sb) {
        Map<String, Object> host = new LinkedHashMap<>();
        host.put("HOST_JRE", System.getProperty("java.runtime.version"));
        host.put("HOST_JVM", System.getProperty("java.vm.name"));
        host.put("HOST_ARCH", System.getProperty("os.arch"));
        host.put("HOST_NUM_CORES", Runtime.getRuntime().availableProcessors());
        host.put("HOST_OS", System.getProperty("os.name"));
        host.put("HOST_LITTLE_ENDIAN", ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN));
        append(sb, "", host);
        for (CLPlatform platform : CLPlatform.listCLPlatforms()) {
            append(sb, "", platform.getProperties());
            for (CLDevice device : platform.listCLDevices()) {
                append(sb, " - ", device.getProperties());
            }
        }
        return sb;
    }

    private static void append(StringBuilder sb, String prefix, Map<String, ?> properties) {
        properties.forEach((key, value) -> sb.append(prefix + key + ": " + value + "\n"));
        sb.append('\n');
    }

    public static void main(String[] args) throws Exception {
        System.out.print(print(new StringBuilder()));
    }
}
