package org.bridj;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bridj.ann.Struct;
import org.bridj.ann.Union;

/** Where a C compiler puts the members of a struct. */
final class StructLayout {
    /** In the order of their numbers. Accessors name a member by its index here. */
    final StructMember[] members;

    final long size;
    final long alignment;

    StructLayout(Class<?> type) {
        Struct options = type.getAnnotation(Struct.class);
        if (options != null && options.customizer() != StructCustomizer.class) {
            throw new UnsupportedOperationException(type.getName() + " has a customizer, which needs the real BridJ");
        }
        long pack = options != null && options.pack() > 0 ? options.pack() : Long.MAX_VALUE;
        members = membersOf(type);
        long end = 0;
        long widest = 1;
        for (List<StructMember> union : unions(type.isAnnotationPresent(Union.class))) {
            long unionSize = 0;
            long unionAlignment = 1;
            for (StructMember member : union) {
                unionSize = Math.max(unionSize, member.size);
                unionAlignment = Math.max(unionAlignment, Math.min(member.alignment, pack));
            }
            long offset = roundUp(end, unionAlignment);
            for (StructMember member : union) {
                member.offset = offset;
            }
            end = offset + (union.size() > 1 ? roundUp(unionSize, unionAlignment) : unionSize);
            widest = Math.max(widest, unionAlignment);
        }
        alignment = widest;
        size = roundUp(end, widest);
    }

    private static StructMember[] membersOf(Class<?> type) {
        Map<String, StructMember> byName = new LinkedHashMap<>();
        collect(type, byName);
        List<StructMember> members = new ArrayList<>(byName.values());
        members.sort(Comparator.comparingInt(member -> member.number));
        return members.toArray(new StructMember[0]);
    }

    /** The members of superclasses come first, and an overriding getter takes the place of theirs. */
    private static void collect(Class<?> type, Map<String, StructMember> byName) {
        if (type == StructObject.class) {
            return;
        }
        collect(type.getSuperclass(), byName);
        for (Method method : type.getDeclaredMethods()) {
            boolean isGetter = method.getParameterCount() == 0 && !method.isBridge();
            if (isGetter && isMember(method.getModifiers(), method.getAnnotation(org.bridj.ann.Field.class))) {
                method.setAccessible(true);
                byName.put(method.getName(), new StructMember(method, method.getGenericReturnType()));
            }
        }
        for (Field field : type.getDeclaredFields()) {
            if (isMember(field.getModifiers(), field.getAnnotation(org.bridj.ann.Field.class))) {
                field.setAccessible(true);
                byName.put(field.getName(), new StructMember(field, field.getGenericType()));
            }
        }
    }

    private static boolean isMember(int modifiers, org.bridj.ann.Field annotation) {
        return annotation != null && Modifier.isPublic(modifiers) && !Modifier.isStatic(modifiers);
    }

    /** The members in groups that share an offset. Most are alone in theirs. */
    private List<List<StructMember>> unions(boolean allInOne) {
        List<List<StructMember>> unions = new ArrayList<>();
        Map<Integer, List<StructMember>> byNumber = new LinkedHashMap<>();
        for (StructMember member : members) {
            List<StructMember> union = allInOne && !unions.isEmpty() ? unions.get(0) : byNumber.get(member.unionWith);
            if (union == null) {
                if (member.unionWith >= 0) {
                    throw new IllegalArgumentException(
                            member + " is in a union with member " + member.unionWith + ", which is not before it");
                }
                union = new ArrayList<>();
                unions.add(union);
            }
            union.add(member);
            byNumber.put(member.number, union);
        }
        return unions;
    }

    private static long roundUp(long offset, long alignment) {
        return offset + Math.floorMod(-offset, alignment);
    }

    /** Compares two structs of this layout by the bytes of their members, whatever their padding holds. */
    int compare(Span a, Span b) {
        for (StructMember member : members) {
            PointerIO<?> io = member.io;
            long step = io instanceof StructElementIO ? io.getTargetSize() : member.size;
            for (long at = member.offset; at < member.offset + member.size; at += step) {
                int order = io instanceof StructElementIO
                        ? ((StructElementIO) io).layout.compare(a.offset(at), b.offset(at))
                        : Bytes.compare(a, at, b, at, step);
                if (order != 0) {
                    return order;
                }
            }
        }
        return 0;
    }
}
