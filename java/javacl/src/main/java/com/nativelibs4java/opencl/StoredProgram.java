package com.nativelibs4java.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nativelibs4java.util.IOUtils;
import com.nativelibs4java.util.Pair;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * JavaCL's file format for a built program: a gzipped zip archive with an optional signature of the content, the
 * optional source, and one binary for each kind of device, named by {@link CLDevice#createSignature}.
 */
final class StoredProgram {
    private static final String SIGNATURE = "SIGNATURE";
    private static final String SOURCE = "SOURCE";

    private StoredProgram() {}

    static void write(Map<CLDevice, byte[]> binaries, String source, String signature, OutputStream out)
            throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new GZIPOutputStream(out))) {
            if (signature != null) {
                put(zip, SIGNATURE, signature.getBytes(UTF_8));
            }
            if (source != null) {
                put(zip, SOURCE, source.getBytes(UTF_8));
            }
            Set<String> kinds = new HashSet<>();
            for (Map.Entry<CLDevice, byte[]> binary : binaries.entrySet()) {
                String kind = binary.getKey().createSignature();
                if (kinds.add(kind)) {
                    put(zip, kind, binary.getValue());
                }
            }
        }
    }

    private static void put(ZipOutputStream zip, String name, byte[] content) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
    }

    /** The binaries that suit any of the devices, and the source or null. */
    static Pair<Map<CLDevice, byte[]>, String> read(List<CLDevice> devices, String expectedSignature, InputStream in)
            throws IOException {
        Map<String, List<CLDevice>> devicesByKind = CLDevice.getDevicesBySignature(devices);
        Map<CLDevice, byte[]> binaries = new LinkedHashMap<>();
        String signature = null;
        String source = null;
        // Not closed: the stream is the caller's.
        ZipInputStream zip = new ZipInputStream(new GZIPInputStream(in));
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            if (entry.getName().equals(SIGNATURE)) {
                signature = new String(content(zip), UTF_8);
            } else if (entry.getName().equals(SOURCE)) {
                source = new String(content(zip), UTF_8);
            } else {
                List<CLDevice> suited = devicesByKind.getOrDefault(entry.getName(), Collections.emptyList());
                byte[] binary = suited.isEmpty() ? null : content(zip);
                for (CLDevice device : suited) {
                    binaries.put(device, binary);
                }
            }
        }
        if (expectedSignature != null && !expectedSignature.equals(signature)) {
            throw new IOException(
                    "The stored program has the signature '" + signature + "', not '" + expectedSignature + "'");
        }
        return new Pair<>(binaries, source);
    }

    private static byte[] content(ZipInputStream zip) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        IOUtils.readWrite(zip, bytes);
        return bytes.toByteArray();
    }
}
