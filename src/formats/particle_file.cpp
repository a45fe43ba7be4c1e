#include "formats/particle_file.h"

#include <cmath>
#include <numbers>

#include "kinds/particles/particle_config.h"

namespace quadrille {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

// GL's constants for blend factors.
constexpr int64_t kOne = 1;
constexpr int64_t kSourceColor = 768;
constexpr int64_t kSourceAlpha = 770;
constexpr int64_t kOneMinusSourceAlpha = 771;
constexpr int64_t kSaturate = 776;

const char* factorName(const Field& field, int64_t factor) {
    constexpr std::array kNames{
        "src",       "one-minus-src",       "src-alpha", "one-minus-src-alpha",
        "dst-alpha", "one-minus-dst-alpha", "dst",       "one-minus-dst",
    };
    // The editor draws on an opaque canvas, where saturation is zero.
    if (factor == 0 || factor == kSaturate) return "zero";
    if (factor >= kSourceColor) return kNames[factor - kSourceColor];
    if (factor != kOne) field.fail("is not one of GL's blend factors");
    return "one";
}

void readBlending(const Field& root, Json& config) {
    const Field sourceField = root["blendFuncSource"];
    const Field targetField = root["blendFuncDestination"];
    const int64_t source = sourceField.wholeOr(kOne, 0, kSaturate);
    const int64_t target = targetField.wholeOr(kOneMinusSourceAlpha, 0, kSaturate);
    if (source == kSourceAlpha && target == kOne) {
        config["blendMode"] = "add";
    } else if ((source == kSourceAlpha || source == kOne) && target == kOneMinusSourceAlpha) {
        config["blendMode"] = "normal";
    } else {
        config["blendFunction"] = {{"src", factorName(sourceField, source)},
                                   {"dst", factorName(targetField, target)}};
    }
}

Json readColor(const Field& root, const std::string& prefix, double missing) {
    Json color = Json::array();
    for (const char* channel : {"Red", "Green", "Blue", "Alpha"}) {
        const double value = root[prefix + channel].numberOr(missing);
        // Variances are missing as zero, and may be larger than a whole channel.
        color.push_back(missing > 0 ? std::clamp(value, 0.0, 1.0) : value);
    }
    return color;
}

void readEmission(const Field& root, Json& config) {
    const double count = root["maxParticles"].number();
    if (count < 0 || count > kMaxParticles) {
        root["maxParticles"].fail("must be from 0 to " + std::to_string(kMaxParticles));
    }
    config["maxParticles"] = std::floor(count);
    if (const double rate = root["emissionRate"].numberOr(0); rate > 0)
        config["emissionRate"] = rate;
    const double duration = root["duration"].numberOr(-1);
    config["duration"] = duration < 0 ? Json() : Json(duration);

    constexpr std::array kPositionTypes{"free", "relative", "grouped"};
    config["positionType"] = kPositionTypes[root["positionType"].wholeOr(0, 0, 2)];
}

// With `rotationIsDir`, a particle starts turned along its velocity, in place of its start
// rotation. It still spins by the difference between the end rotation and that one.
void turnAlongVelocity(Json& config) {
    const auto number = [&](const char* name) { return config[name].get<double>(); };
    const double start = number("speed") < 0 ? std::numbers::pi : 0;
    config["alignToDirection"] = number("speed") != 0 || number("speedVariance") != 0;
    config["endRotation"] = start + number("endRotation") - number("startRotation");
    // One variance stands for the two, and spreads the spin as widely.
    config["endRotationVariance"] =
        std::hypot(number("startRotationVariance"), number("endRotationVariance"));
    config["startRotation"] = start;
    config["startRotationVariance"] = 0;
}

}  // namespace

Json readParticles(const Field& root) {
    if (!root["maxParticles"].exists()) {
        root.fail("has no \"maxParticles\", so it is not a Particle Designer or Cocos emitter");
        return {};
    }
    if (!root["particleLifespan"].exists()) {
        root.fail(
            "has no \"particleLifespan\". A config in Quadrille's own names needs no loader: give "
            "it to new ParticleSystem()");
    }
    Json config;
    readEmission(root, config);
    readBlending(root, config);

    // Both modes' keys are always there, so only this tells.
    const bool isRadius = root["emitterType"].wholeOr(0, 0, 1) == 1;
    config["mode"] = isRadius ? "radius" : "gravity";
    // An emitter that was exported with its y flipped agrees with ours already.
    const double ySign = root["yCoordFlipped"].numberOr(1) < 0 ? 1 : -1;

    const auto varied = [&](const std::string& name, const char* key, const char* varianceKey,
                            double factor = 1) {
        config[name] = root[key].numberOr(0) * factor + 0.0;
        config[name + "Variance"] = std::abs(root[varianceKey].numberOr(0) * factor);
    };
    varied("lifespan", "particleLifespan", "particleLifespanVariance");
    varied("direction", "angle", "angleVariance", ySign * kDegree);
    varied("speed", "speed", "speedVariance");
    varied("radialAcceleration", "radialAcceleration", "radialAccelVariance");
    varied("tangentialAcceleration", "tangentialAcceleration", "tangentialAccelVariance", ySign);
    varied("startRadius", "maxRadius", "maxRadiusVariance");
    varied("endRadius", "minRadius", "minRadiusVariance");
    varied("orbitSpeed", "rotatePerSecond", "rotatePerSecondVariance", ySign * kDegree);
    varied("startSize", "startParticleSize", "startParticleSizeVariance");
    varied("endSize", "finishParticleSize", "finishParticleSizeVariance");
    varied("startRotation", "rotationStart", "rotationStartVariance", kDegree);
    varied("endRotation", "rotationEnd", "rotationEndVariance", kDegree);
    // An orbit starts on the far side from its angle.
    if (isRadius) config["direction"] = config["direction"].get<double>() + std::numbers::pi;
    if (!isRadius && root["rotationIsDir"].flag()) turnAlongVelocity(config);
    // This value means the same as at the start.
    for (const char* name : {"endSize", "endRadius"}) {
        if (config[name] == -1) config[name] = nullptr;
    }

    if (config["lifespan"] < 0) root["particleLifespan"].fail("must not be negative");
    for (const char* name : {"startSize", "endSize"}) {
        if (config[name].is_number() && config[name] < 0) config[name] = 0;
    }

    config["gravityX"] = root["gravityx"].numberOr(0);
    config["gravityY"] = root["gravityy"].numberOr(0) * ySign + 0.0;
    // `sourcePosition` itself is only where the emitter stood on the editor's canvas.
    config["xVariance"] = std::abs(root["sourcePositionVariancex"].numberOr(0));
    config["yVariance"] = std::abs(root["sourcePositionVariancey"].numberOr(0));
    config["startColor"] = readColor(root, "startColor", 1);
    config["startColorVariance"] = readColor(root, "startColorVariance", 0);
    config["endColor"] = readColor(root, "finishColor", 1);
    config["endColorVariance"] = readColor(root, "finishColorVariance", 0);

    return {{"config", config},
            {"image", root["textureFileName"].textOr("")},
            {"imageData", root["textureImageData"].textOr("")}};
}

}  // namespace quadrille
