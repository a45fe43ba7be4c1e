// A linked shader program and the uniform values it holds. The samplers of `u_images` take texture
// units from zero, and `u_table` takes the one after the last.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gfx/resource.h"

namespace quadrille::gfx {

struct UniformValue {
    std::string_view name;
    std::span<const float> floats;
};

class Program final : public Resource {
public:
    Program(Device& device, std::string vertexSource, std::string fragmentSource);

    // Makes it current, linking it first if need be. False if it does not link.
    bool use();
    // For the current program. Names that it does not use, and values it has already, are skipped.
    void set(const UniformValue& value);
    uint32_t imageCount() const { return imageCount_; }

private:
    struct Uniform {
        std::string name;
        int32_t location = 0;
        uint32_t type = 0;
        std::vector<float> floats;
    };

    void link();
    void findUniforms();

    std::string vertexSource_;
    std::string fragmentSource_;
    std::vector<Uniform> uniforms_;
    uint32_t imageCount_ = 0;
    bool linked_ = false;
};

}  // namespace quadrille::gfx
