package com.nativelibs4java.util;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.net.URL;
import java.nio.charset.StandardCharsets;

/**
 * Reads text, such as kernel sources. Bytes are UTF-8. The result has no byte order mark, and each of its lines ends
 * with {@code \n}.
 */
public class IOUtils {
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    public static String readText(File file) throws IOException {
        return readTextClose(new FileInputStream(file));
    }

    public static String readText(URL url) throws IOException {
        return readTextClose(url.openStream());
    }

    public static String readText(InputStream in) throws IOException {
        return readText(new InputStreamReader(in, StandardCharsets.UTF_8));
    }

    public static String readText(Reader in) throws IOException {
        BufferedReader lines = new BufferedReader(in);
        StringBuilder text = new StringBuilder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            text.append(line).append('\n');
        }
        return text.substring(text.length() > 0 && text.charAt(0) == BYTE_ORDER_MARK ? 1 : 0);
    }

    public static String readTextClose(InputStream in) throws IOException {
        return readTextClose(new InputStreamReader(in, StandardCharsets.UTF_8));
    }

    public static String readTextClose(Reader in) throws IOException {
        try (Reader closing = in) {
            return readText(closing);
        }
    }

    /** Copies what is left of {@code in}, and closes neither stream. */
    public static void readWrite(InputStream in, OutputStream out) throws IOException {
        byte[] chunk = new byte[8192];
        for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
            out.write(chunk, 0, count);
        }
    }
}
