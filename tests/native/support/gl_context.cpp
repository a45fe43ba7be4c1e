#include "support/gl_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <string_view>

namespace quadrille::test {
namespace {

struct Display {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLConfig config = nullptr;

    Display() {
        INFO("The tests need Mesa's EGL driver.");
        REQUIRE(eglInitialize(display, nullptr, nullptr));
        constexpr std::array<EGLint, 13> kWanted{EGL_SURFACE_TYPE,
                                                 EGL_PBUFFER_BIT,
                                                 EGL_RENDERABLE_TYPE,
                                                 EGL_OPENGL_ES3_BIT,
                                                 EGL_BUFFER_SIZE,
                                                 32,
                                                 EGL_ALPHA_SIZE,
                                                 8,
                                                 EGL_RED_SIZE,
                                                 8,
                                                 EGL_STENCIL_SIZE,
                                                 8,
                                                 EGL_NONE};
        std::array<EGLConfig, 256> configs{};
        EGLint count = 0;
        eglChooseConfig(display, kWanted.data(), configs.data(), configs.size(), &count);
        for (EGLint i = 0; i < count && !config; ++i) {
            EGLint bits = 0;
            eglGetConfigAttrib(display, configs[i], EGL_BUFFER_SIZE, &bits);
            if (bits == 32) config = configs[i];
        }
        REQUIRE(config != nullptr);
    }
};

// Never terminated: that unloads the driver, and LeakSanitizer then reports its globals.
const Display& egl() {
    static const Display shared;
    return shared;
}

}  // namespace

GlContext::GlContext(int width, int height) : width_(width), height_(height) {
    const std::array<EGLint, 5> size{EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    surface_ = eglCreatePbufferSurface(egl().display, egl().config, size.data());
    create();
}

GlContext::~GlContext() {
    eglMakeCurrent(egl().display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(egl().display, context_);
    eglDestroySurface(egl().display, surface_);
}

void GlContext::create() {
    constexpr std::array<EGLint, 3> kVersion{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    context_ = eglCreateContext(egl().display, egl().config, EGL_NO_CONTEXT, kVersion.data());
    makeCurrent();
    const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    REQUIRE(version != nullptr);
    REQUIRE(std::string_view(version).starts_with("OpenGL ES 3."));
    glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);  // WebGL 2 always has it on
}

void GlContext::makeCurrent() const {
    eglMakeCurrent(egl().display, surface_, surface_, context_);
}

void GlContext::replace() {
    eglDestroyContext(egl().display, context_);
    create();
}

Pixels GlContext::read() const {
    Pixels pixels(width_, height_);
    for (int y = 0; y < height_; ++y) {
        glReadPixels(0, height_ - 1 - y, width_, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixels.at(0, y));
    }
    REQUIRE(glGetError() == GL_NO_ERROR);
    return pixels;
}

}  // namespace quadrille::test
