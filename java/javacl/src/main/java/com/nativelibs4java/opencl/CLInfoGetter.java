package com.nativelibs4java.opencl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.ferrocl.Event;
import org.ferrocl.Info;
import org.ferrocl.Memory;
import org.ferrocl.Resource;

/** One family of {@code clGet*Info} queries, with results in the types that JavaCL's getters return. */
enum CLInfoGetter {
    OBJECT,
    IMAGE,
    PROFILING;

    private Info of(CLAbstractEntity entity) {
        Resource resource = entity.resource();
        if (this == OBJECT) {
            return resource.info();
        }
        return this == IMAGE ? ((Memory) resource).imageInfo() : ((Event) resource).profilingInfo();
    }

    long getLong(CLAbstractEntity entity, int name) {
        return of(entity).number(name);
    }

    int getInt(CLAbstractEntity entity, int name) {
        return (int) getLong(entity, name);
    }

    boolean getBool(CLAbstractEntity entity, int name) {
        return getLong(entity, name) != 0;
    }

    long[] getLongs(CLAbstractEntity entity, int name) {
        return of(entity).numbers(name);
    }

    String getString(CLAbstractEntity entity, int name) {
        return of(entity).string(name);
    }

    /** The items of a list such as the extensions, which drivers pad with blanks. */
    String[] getList(CLAbstractEntity entity, int name, String separator) {
        List<String> items =
                new ArrayList<>(Arrays.asList(getString(entity, name).trim().split(separator, -1)));
        items.removeAll(Collections.singleton(""));
        return items.toArray(new String[0]);
    }
}
