package com.nativelibs4java.opencl;

import com.nativelibs4java.util.IOUtils;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a program includes: in the working directory, then on its include paths, then on the class path. */
final class Includes {
    private final List<String> paths = new ArrayList<>();

    /** Adds a directory, a URL or a folder of the class path. */
    void add(String path) {
        paths.add(path);
    }

    /** Where the file of this name is, or null. */
    URL find(String name) throws MalformedURLException {
        URL url = file(new File(name));
        for (int i = 0; url == null && i < paths.size(); i++) {
            url = findUnder(paths.get(i), name);
        }
        return url != null ? url : resource(name);
    }

    private static URL findUnder(String path, String name) throws MalformedURLException {
        String joined = path.isEmpty() || path.endsWith("/") ? path + name : path + "/" + name;
        URL url = file(new File(joined));
        if (url == null) {
            url = resource(joined);
        }
        return url != null ? url : readable(joined);
    }

    private static URL file(File file) throws MalformedURLException {
        return file.isFile() ? file.toURI().toURL() : null;
    }

    static URL resource(String name) {
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        URL url = context == null ? null : context.getResource(normalize(name));
        return url != null ? url : Includes.class.getResource("/" + normalize(name));
    }

    private static URL readable(String location) {
        try {
            URL url = URI.create(location.replace(" ", "%20")).toURL();
            InputStream probe = url.openStream();
            probe.close();
            return url;
        } catch (IllegalArgumentException | IOException noUrlOrNoFile) {
            return null;
        }
    }

    /** Every file that the sources include, directly or not, by the name under which a compiler would look for it. */
    Map<String, URL> resolve(List<String> sources) throws IOException {
        Map<String, URL> found = new LinkedHashMap<>();
        for (String source : sources) {
            scan(source, "", found);
        }
        return found;
    }

    /** A name that is not found is left to the compiler: it may stand in a comment or a branch not taken. */
    private void scan(String source, String folder, Map<String, URL> found) throws IOException {
        if (!source.contains("include")) {
            return;
        }
        for (Matcher directive = Directive.PATTERN.matcher(source); directive.find(); ) {
            String name = normalize(folder + directive.group(1));
            URL url = find(name);
            if (url == null) {
                name = normalize(directive.group(1));
                url = find(name);
            }
            if (url != null && found.put(name, url) == null) {
                scan(IOUtils.readText(url), name.substring(0, name.lastIndexOf('/') + 1), found);
            }
        }
    }

    /** Drops {@code .} and {@code folder/..}, so that files that include each other have finitely many names. */
    private static String normalize(String name) {
        List<String> parts = new ArrayList<>();
        for (String part : name.split("[/\\\\]+", -1)) {
            int last = parts.size() - 1;
            if (part.equals("..") && last >= 0 && !parts.get(last).equals("..")) {
                parts.remove(last);
            } else if (!part.equals(".")) {
                parts.add(part);
            }
        }
        return String.join("/", parts);
    }

    /**
     * The directories to give the compiler with {@code -I}. Drivers disagree on quoting, so one whose name needs it is
     * left out, and its files are served as copies.
     */
    List<String> directories(Set<String> names) {
        List<String> directories = new ArrayList<>();
        for (String name : names) {
            if (directories.isEmpty() && new File(name).isFile()) {
                directories.add(new File("").getAbsolutePath());
            }
        }
        directories.addAll(paths);
        directories.removeIf(path -> !isOneWord(path) || !new File(path).isDirectory());
        return directories;
    }

    /** Whether the compiler finds each file by itself in {@link #directories}. */
    boolean inDirectories(Map<String, URL> files) throws MalformedURLException {
        List<String> directories = directories(files.keySet());
        for (Map.Entry<String, URL> file : files.entrySet()) {
            Set<String> candidates = new HashSet<>();
            for (String directory : directories) {
                candidates.add(String.valueOf(file(new File(directory, file.getKey()))));
            }
            if (!new File(file.getKey()).isAbsolute()
                    && !candidates.contains(file.getValue().toString())) {
                return false;
            }
        }
        return true;
    }

    /** Whether every driver takes this text as a single build option. */
    static boolean isOneWord(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c <= ' ' || c == '"' || c == '\'') {
                return false;
            }
        }
        return true;
    }

    /** Compiled only for programs that include something. */
    private static final class Directive {
        static final Pattern PATTERN = Pattern.compile("#[ \\t]*include[ \\t]*[\"<]([^\">\\r\\n]+)[\">]");
    }
}
