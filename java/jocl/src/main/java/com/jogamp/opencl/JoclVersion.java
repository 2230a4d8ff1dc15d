package com.jogamp.opencl;

import com.jogamp.common.GlueGenVersion;
import com.jogamp.common.util.JogampVersion;
import com.jogamp.common.util.VersionUtil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/** Describes this library, GlueGen, and the machine's platforms and devices. */
public class JoclVersion extends JogampVersion {
    private static final String PACKAGE = "com.jogamp.opencl";

    protected static volatile JoclVersion jogampCommonVersionInfo;

    /** Works with GlueGen 2.6.0. */
    protected JoclVersion(Manifest manifest) {
        super(manifest);
    }

    /** Works with GlueGen 2.3.2. */
    protected JoclVersion(String packageName, Manifest manifest) {
        super(packageName, manifest);
    }

    public static JoclVersion getInstance() {
        synchronized (JoclVersion.class) {
            if (jogampCommonVersionInfo == null) {
                Manifest manifest = VersionUtil.getManifest(JoclVersion.class.getClassLoader(), PACKAGE);
                if (manifest == null) {
                    // A jar that bundles its dependencies has a manifest of its own.
                    manifest = new Manifest();
                    manifest.getMainAttributes().put(Attributes.Name.EXTENSION_NAME, PACKAGE);
                }
                jogampCommonVersionInfo =
                        StockRelease.IS_2_3 ? new JoclVersion(PACKAGE, manifest) : new JoclVersion(manifest);
            }
            return jogampCommonVersionInfo;
        }
    }

    /** Appends the versions of Java, the system, GlueGen and this library to {@code sb}, or to a new builder. */
    public StringBuilder getAllVersions(StringBuilder sb) {
        StringBuilder text = orNew(sb);
        text.append(String.format(
                "Platform: %s %s, %s, Java %s%n",
                System.getProperty("os.name"),
                System.getProperty("os.version"),
                System.getProperty("os.arch"),
                System.getProperty("java.version")));
        GlueGenVersion.getInstance().toString(text).append(System.lineSeparator());
        return toString(text).append(System.lineSeparator());
    }

    /** Appends a numbered line for each property of each device to {@code sb}, or to a new builder. */
    public StringBuilder getOpenCLTextInfo(StringBuilder sb) {
        StringBuilder text = orNew(sb).append(String.format("PP:DD:EE  -  Platform (PP), Device (DD), Entry (EE)%n"));
        CLPlatform[] platforms = CLPlatform.listCLPlatforms();
        for (int p = 0; p < platforms.length; p++) {
            CLDevice[] devices = platforms[p].listCLDevices();
            for (int d = 0; d < devices.length; d++) {
                int entry = 0;
                for (Map.Entry<String, String> property :
                        devices[d].getProperties().entrySet()) {
                    text.append(String.format(
                            "%02d:%02d:%02d %39s: %s%n",
                            p + 1, d + 1, ++entry, property.getKey(), property.getValue()));
                }
            }
        }
        return text;
    }

    /** Appends an HTML table for each platform, with a column for each device, to {@code sb} or to a new builder. */
    public StringBuilder getOpenCLHtmlInfo(StringBuilder sb) {
        StringBuilder html = orNew(sb);
        for (CLPlatform platform : CLPlatform.listCLPlatforms()) {
            List<Map<String, String>> devices = new ArrayList<>();
            for (CLDevice device : platform.listCLDevices()) {
                devices.add(device.getProperties());
            }
            html.append("<table border=\"1\">");
            appendRows(html, Collections.singletonList(platform.getProperties()), Math.max(1, devices.size()));
            if (!devices.isEmpty()) {
                appendRows(html, devices, 1);
            }
            html.append("</table>");
        }
        return html;
    }

    private static void appendRows(StringBuilder html, List<Map<String, String>> columns, int span) {
        for (String key : columns.get(0).keySet()) {
            String cell = key.endsWith("_NAME") ? "th" : "td";
            html.append("<tr><td>").append(key).append("</td>");
            for (Map<String, String> column : columns) {
                String value =
                        column.getOrDefault(key, "").replace("&", "&amp;").replace("<", "&lt;");
                html.append(String.format("<%s colspan=\"%d\">%s</%1$s>", cell, span, value));
            }
            html.append("</tr>");
        }
    }

    private static StringBuilder orNew(StringBuilder sb) {
        return sb == null ? new StringBuilder() : sb;
    }

    /** Prints the versions and every device's properties. */
    public static void main(String[] args) {
        System.err.println(getInstance().getOpenCLTextInfo(getInstance().getAllVersions(null)));
    }
}
