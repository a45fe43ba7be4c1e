// The part of NaiveImage that draws meshes and billboards, and lights the meshes.
#include <algorithm>
#include <map>

#include "support/naive_renderer.h"

namespace quadrille::test {
namespace {

double toSrgb(double linear) {
    linear = std::clamp(linear, 0.0, 1.0);
    return linear < 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

}  // namespace

bool NaiveImage::areLevel(double distance, double other) {
    return std::abs(distance - other) < 2e-3 * std::max(1.0, distance * distance);
}

void NaiveImage::gatherLights(const std::vector<Item>& items, uint32_t cameraMask) {
    for (const Item& item : items) {
        gatherLights(item.clipped, cameraMask);
        gatherLights(item.filtered, cameraMask);
        if (item.node->kind == NodeKind::Light && item.filtered.empty() && (item.mask & cameraMask))
            view_.lights.emplace_back(item.node->light, item.world);
    }
}

// Lambert's law. With no light in view, a mesh shows its own colour.
glm::dvec3 NaiveImage::lightAt(glm::dvec3 point, glm::dvec3 normal) const {
    glm::dvec3 sum(view_.lights.empty() ? 1 : 0);
    for (const auto& [light, world] : view_.lights) {
        const auto slant = [&](glm::dvec3 toLight) {
            return std::max(glm::dot(normal, glm::normalize(toLight)), 0.0);
        };
        if (light.type == LightSettings::Type::Ambient) {
            sum += light.color;
        } else if (light.type == LightSettings::Type::Directional) {
            sum += light.color * slant(-(glm::dmat3(world) * light.direction));
        } else {
            const glm::dvec3 toLight = glm::dvec3(world[3]) - point;
            const double reach = std::max(1 - std::pow(glm::length(toLight) / light.range, 2), 0.0);
            sum += light.color * reach * reach * slant(toLight);
        }
    }
    return sum;
}

std::vector<NaiveImage::Fragment> NaiveImage::rasterizeMesh(const Item& item) const {
    const SolidSettings& solid = *item.node->solid;
    const bool isMirrored = glm::determinant(item.world) < 0;
    std::vector<Fragment> fragments;
    for (const auto& [a, b, c] : solid.triangles) {
        const glm::dmat4 face = item.world * glm::dmat4(glm::dvec4(b - a, 0), glm::dvec4(c - a, 0),
                                                        {}, glm::dvec4(a, 1));
        const glm::dmat3 toScreen = toPixels(face);
        const bool isAnticlockwise = glm::determinant(toScreen) < 0;
        if (!solid.isDoubleSided && isAnticlockwise == isMirrored) continue;
        // That of the side which is seen.
        const glm::dvec3 normal =
            glm::normalize(glm::cross(glm::dvec3(face[0]), glm::dvec3(face[1]))) *
            (isAnticlockwise ? 1.0 : -1.0);
        for (const Sample& seen : scan({{0, 0}, {1, 0}, {0, 1}}, toScreen, size_)) {
            glm::dvec3 color = solid.color;
            if (solid.isLit) color *= lightAt(face * glm::dvec4(seen.point, 0, 1), normal);
            color = {toSrgb(color.r), toSrgb(color.g), toSrgb(color.b)};
            const glm::dvec4 tinted = glm::dvec4(color * glm::dvec3(item.color), 1) * item.color.a;
            fragments.push_back({seen.pixel, seen.atEdge, tinted, 3, seen.distance});
        }
    }
    return fragments;
}

// It keeps the size that its ancestors give it, and only its own turn, against the picture's axes.
glm::dmat3 NaiveImage::billboardToPixels(const Item& item) const {
    const Properties& p = item.node->properties;
    const glm::dvec2 sizes(glm::length(item.world[0]), glm::length(item.world[1]));
    glm::dmat4 facing = deepened(transformOf(
        {.rotation = p.rotation + view_.rotation, .scale = sizes * glm::sign(p.scale)}));
    facing[3] = item.world[3];
    return toPixels(facing);
}

// The opaque ones hide what is behind them. The others are laid from far to near, by their centres.
void NaiveImage::drawSolids(const std::vector<const Item*>& solids, const Mask& mask) {
    struct Part {
        Fragment fragment;
        bool isClear;
        double sortsAt;
        BlendMode mode;
    };
    std::map<size_t, std::vector<Part>> byPixel;
    for (const Item* item : solids) {
        const BlendMode mode = item->blend();
        const bool isClear = item->node->kind == NodeKind::Billboard || mode != BlendMode::Normal ||
                             std::round(item->color.a * 255) < 255;
        const double centre = (view_.toPixels * item->world[3]).w;
        for (const Fragment& fragment : rasterize(*item)) {
            byPixel[fragment.pixel].push_back(
                {fragment, isClear, isClear ? centre : fragment.distance, mode});
        }
    }
    for (auto& [pixel, parts] : byPixel) {
        std::ranges::sort(parts, {},
                          [](const Part& p) { return std::pair(p.isClear, -p.sortsAt); });
        bool unsure = false;
        double wall = Box::kFar;
        for (size_t i = 0; i < parts.size(); ++i) {
            const auto& [fragment, isClear, sortsAt, mode] = parts[i];
            unsure |= fragment.atEdge || areLevel(fragment.distance, wall) ||
                      (i > 0 && parts[i - 1].isClear && areLevel(sortsAt, parts[i - 1].sortsAt));
            if (fragment.distance > wall) continue;
            if (!isClear) wall = fragment.distance;
            lay(fragment, mode, mask);
        }
        if (unsure) lay({pixel, true, {}, 0}, BlendMode::Normal, mask);
    }
}

}  // namespace quadrille::test
