// The part of RandomWorld that edits tilts, meshes, billboards and lights.
#include <algorithm>

#include "support/random_world.h"

namespace quadrille::test {

void RandomWorld::addSolids() {
    const std::array<glm::dvec3, 4> p{{{-8, -8, 0}, {8, -8, 0}, {-8, 8, 0}, {8, 8, 0}}};
    const std::array<glm::dvec3, 4> t{{{-7, -7, 7}, {7, -7, -7}, {-7, 7, -7}, {7, 7, 7}}};
    for (int i = 0; i < 5; ++i) {
        SolidSettings solid{
            .triangles = {{p[0], p[2], p[1]}, {p[1], p[2], p[3]}},
            .color = {random_.real(0.1, 1), random_.real(0.1, 1), random_.real(0.1, 1)},
            .isLit = i > 0,
            .isDoubleSided = i < 2,
        };
        // A tetrahedron.
        if (i > 2) {
            solid.triangles = {
                {t[0], t[2], t[1]}, {t[1], t[2], t[3]}, {t[0], t[1], t[3]}, {t[0], t[3], t[2]}};
        }
        solids_.emplace_back(solid, page_.addSolidLook(solid));
    }
}

NodeKind RandomWorld::anyDeepKind() {
    using enum NodeKind;
    // A camera sees only eight lights.
    const bool hasRoom =
        std::ranges::count(twins_, Light, [](const auto& t) { return t->kind; }) < 8;
    return random_.oneOf({Mesh, Mesh, Mesh, Billboard, Billboard, hasRoom ? Light : Mesh});
}

void RandomWorld::changeTilt(Twin& twin) {
    Random& r = random_;
    Tilt& tilt = twin.properties.tilt;
    if (r.chance(twin.isSolid() ? 0.1 : 0.3)) {
        tilt = {};
    } else {
        tilt = {r.oneOf({0.0, r.real(-12, 25), r.real(-12, 25)}), r.oneOf({0.0, r.real(-1, 1)}),
                r.oneOf({0.0, r.real(-1, 1), r.real(2.2, 4)})};
    }
    write(page_.nodes, twin.id, twin.properties);
}

void RandomWorld::changeMesh(Twin& twin) {
    const auto& [solid, look] = random_.among(solids_);
    twin.solid = &solid;
    page_.setSolidLook(twin.id, look);
}

void RandomWorld::changeLight(Twin& twin) {
    Random& r = random_;
    twin.light = {.type = static_cast<LightSettings::Type>(r.whole(0, 2)),
                  .color = {r.real(0.1, 0.6), r.real(0.1, 0.6), r.real(0.1, 0.6)},
                  .direction = {r.real(-1, 1), r.real(-1, 1), r.real(0.3, 1)},
                  .range = r.real(40, 120)};
    page_.setLight(twin.id, twin.light);
}

}  // namespace quadrille::test
