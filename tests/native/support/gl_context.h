// A real GLES 3 context with no display, through EGL. Without one the tests fail; they never skip.
#pragma once

#include "support/pixels.h"

namespace quadrille::test {

class GlContext {
public:
    GlContext(int width, int height);
    ~GlContext();
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

    void makeCurrent() const;
    // Puts an empty context in its place, as a browser does after a loss.
    void replace();
    // Also fails the test if GL has recorded an error.
    Pixels read() const;

private:
    void create();

    int width_;
    int height_;
    void* surface_;
    void* context_ = nullptr;
};

}  // namespace quadrille::test
