package com.jogamp.opencl.gl;

/** One level of an OpenGL texture. */
interface CLGLTexture extends CLGLObject {
    /** Such as {@code GL_TEXTURE_2D}. */
    int getTextureTarget();

    int getMipMapLevel();
}
