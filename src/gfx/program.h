// A linked shader program and the uniform values it holds. The samplers of `qu_images` take texture
// units from zero, tables have theirs, and any others take the extra units.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gfx/resource.h"
#include "gfx/vertex_format.h"

namespace quadrille::gfx {

// Integers and booleans are given as floats too.
struct UniformValue {
    std::string_view name;
    std::span<const float> floats;
};

// A vertex format whose attributes shaders find by name. They follow the renderer's own.
struct NamedFormat {
    static constexpr uint32_t kFirstLocation = 1;

    VertexFormat layout;
    std::vector<std::string> names;

    NamedFormat& add(std::string name, AttributeType type) {
        layout.append(type);
        names.push_back(std::move(name));
        return *this;
    }
    bool operator==(const NamedFormat&) const = default;
};

struct ProgramSource {
    std::string vertex;
    std::string fragment;
    // Without one, the shader may read only the renderer's own attributes, which begin with qa_.
    const NamedFormat* format = nullptr;
    bool readsFormat = false;  // it must, if there is one
    uint32_t subject = 0;      // of any problem with it
};

class Program final : public Resource {
public:
    Program(Device& device, ProgramSource source);

    // Has the driver compile and link it, unless it has, and does not wait.
    void start();
    bool hasStarted() const { return name_ != 0; }
    bool hasFailed() const { return hasStarted() && !isLinking_ && !usable_; }
    // Whether it has started, and isUsable would not wait, as far as the driver tells.
    bool isReady() const;
    // Links it if need be. False, with a report the first time, if it does not link or does not
    // match its format.
    bool isUsable();
    void use();
    // For the current program. Names that it does not use, and values it has already, are skipped.
    void set(const UniformValue& value);
    uint32_t imageCount() const { return imageCount_; }
    // The numbers of the tables that it reads.
    std::span<const uint32_t> tables() const { return tables_; }
    // In the order of their units.
    std::span<const std::string> extraSamplers() const { return extraSamplers_; }

private:
    struct Uniform {
        std::string name;
        int32_t location = 0;
        uint32_t type = 0;
        std::vector<float> floats;
    };

    void finish();
    bool matchesFormat();
    void findUniforms();
    void assignUnits(std::string_view name, int32_t location, int32_t count);

    ProgramSource source_;
    std::vector<Uniform> uniforms_;
    std::vector<std::string> extraSamplers_;
    std::vector<uint32_t> tables_;
    std::vector<int32_t> integers_;
    uint32_t imageCount_ = 0;
    std::array<uint32_t, 2> shaders_{};
    bool isLinking_ = false;
    bool usable_ = false;
};

}  // namespace quadrille::gfx
