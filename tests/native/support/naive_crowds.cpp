#include "support/naive_crowds.h"

#include "support/naive_renderer.h"

namespace quadrille::test {
namespace {

bool staysWithEmitter(const NaiveNode& node) {
    return node.crowd.space == ParticleSpace::Grouped || !node.parent;
}

// Free particles stay in the space of the tree's root, and relative ones in the parent's.
glm::dmat3 parentToSpace(const NaiveNode& node) {
    glm::dmat3 transform(1);
    if (node.crowd.space != ParticleSpace::Free) return transform;
    for (const NaiveNode* above = node.parent; above->parent && above->kind != NodeKind::Target;
         above = above->parent) {
        transform = transformOf(above->placed()) * transform;
    }
    return transform;
}

std::vector<Stamp> particleStamps(const NaiveNode& node) {
    if (!node.picture || node.picture->destroyed) return {};
    glm::dmat3 toParent = transformOf(node.properties);
    if (!staysWithEmitter(node)) {
        if (std::abs(glm::determinant(parentToSpace(node))) < 1e-12) return {};
        toParent = glm::inverse(parentToSpace(node));
    }
    std::vector<Stamp> stamps;
    for (const auto& [particle, birth, age] : node.crowd.particles) {
        const double share = age / particle.life;
        const auto now = [&](const auto& ends) { return glm::mix(ends[0], ends[1], share); };
        const glm::dvec2 heading(std::cos(particle.direction), std::sin(particle.direction));
        const Properties p{.position = heading * particle.speed * age,
                           .rotation = now(particle.rotation),
                           .anchor = {0.5, 0.5},
                           .size = glm::dvec2(now(particle.size))};
        stamps.push_back({node.picture.get(),
                          toParent * birth * transformOf(p) * pictureToNode(p, *node.picture),
                          now(particle.color)});
    }
    return stamps;
}

// A tile stands on the bottom left corner of its cell.
Stamp tileStamp(const Crowd& crowd, glm::dvec2 cell, uint32_t gid) {
    uint32_t shown = gid & 0xFFFFU;
    const std::vector<uint32_t>& steps = crowd.tileSet->tiles[shown - 1].steps;
    const auto step = static_cast<size_t>(crowd.time / TileSettings::kStepSeconds + 1e-6);
    if (!steps.empty()) shown = steps[step % steps.size()];
    const Picture& picture = *crowd.tileSet->pictures[shown - 1];

    glm::dvec2 half = picture.sourceSize / 2.0;
    glm::dmat3 centred = transformOf({.position = -half});
    if (gid & Crowd::kDiagonal) {
        centred = glm::dmat3(0, 1, 0, 1, 0, 0, 0, 0, 1) * centred;
        std::swap(half.x, half.y);
    }
    const glm::dvec2 foot = (cell + glm::dvec2(0, 1)) * TileSettings::kCellSize;
    const Properties p{.position = foot + glm::dvec2(half.x, -half.y),
                       .scale = {gid & Crowd::kFlipX ? -1 : 1, gid & Crowd::kFlipY ? -1 : 1}};
    return {&picture, transformOf(p) * centred};
}

}  // namespace

glm::dmat3 emitterToSpace(const NaiveNode& node) {
    if (staysWithEmitter(node)) return glm::dmat3(1);
    return parentToSpace(node) * transformOf(node.properties);
}

std::vector<Stamp> stampsOf(const NaiveNode& node) {
    if (node.kind == NodeKind::Particles) return particleStamps(node);
    std::vector<Stamp> stamps;
    for (const auto& [cell, gid] : node.crowd.gids) {
        if (gid != 0) stamps.push_back(tileStamp(node.crowd, {cell.second, cell.first}, gid));
    }
    return stamps;
}

}  // namespace quadrille::test
