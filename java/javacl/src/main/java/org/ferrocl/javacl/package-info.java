/** What the packages of {@code com.nativelibs4java.opencl.util} share. It is not API. */
package org.ferrocl.javacl;
