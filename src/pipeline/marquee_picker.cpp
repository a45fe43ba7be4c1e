#include "pipeline/marquee_picker.h"

#include "core/radix_sort.h"
#include "scene/draw_order.h"
#include "scene/hit_test.h"
#include "scene/marquee.h"
#include "scene/node_math.h"
#include "scene/node_space.h"

namespace quadrille {
namespace {

// In the target's units. The area is drawn in by this much, so that a node that only touches it is
// left out, and is never thinner than twice this.
constexpr double kHair = 1e-4;

using Polygon = std::vector<glm::dvec2>;

bool meets(const Marquee& marquee, const HitArea& area) {
    if (area.shape == HitArea::Shape::Polygon)
        return marquee.touchesOutline(area.corners) || area.holds(marquee.corner().point);
    // The others are a rectangle with round corners, and a circle is nothing but those.
    constexpr size_t kSteps = 8;
    const Box box = area.bounds();
    const double radius = std::min({area.radius, box.size().x / 2, box.size().y / 2});
    const std::array centres = box.grown(glm::dvec2(-radius)).corners();
    std::array<glm::dvec2, 4 * (kSteps + 1)> outline{};
    for (size_t i = 0; i < outline.size(); ++i) {
        const size_t corner = i / (kSteps + 1);
        const double turns = static_cast<double>(i - corner) / kSteps;
        outline[i] = centres[corner] - radius * unitVector(turns * std::numbers::pi / 2);
    }
    return marquee.touchesOutline(outline) || area.holds(marquee.corner().point);
}

// False if it squashes everything to a line or a point.
bool keepsAnyFace(const glm::dmat3& axes) {
    const auto spans = [&](int a, int b) { return glm::cross(axes[a], axes[b]) != glm::dvec3(0); };
    return spans(0, 1) || spans(1, 2) || spans(2, 0);
}

class Search {
public:
    Search(const Stores& stores, const MarqueeQuestion& question)
        : stores_(stores),
          nodes_(stores.nodes),
          question_(question),
          toTarget_(question.camera.toTarget(question.targetSize)),
          lens_(question.camera.optics(question.targetSize).lens()) {}

    std::vector<Slot> run() {
        const glm::dvec2 centre = question_.area.centre();
        const Box area =
            Box{centre, centre}.grown(glm::max(question_.area.size() / 2.0 - kHair, kHair));
        const std::array corners = area.corners();
        addWindow({corners.begin(), corners.end()});
        offer(nodes_.branch(question_.scene).node, {}, 0);
        while (!stack_.empty()) {
            const Visit parent = stack_.back();
            stack_.pop_back();
            const Bounds bounds = boundsIn(parent);
            for (const Slot child : nodes_.branchOf(parent.node).children) {
                const Side side = child == kNoSlot ? Side::Outside : sideOf(child, bounds);
                if (side == Side::Inside) keep(child);
                if (side == Side::Unknown) offer(child, parent.world, parent.window);
            }
        }
        return inOrder();
    }

private:
    // What clips have left of the area.
    struct Window {
        Polygon corners;
        Box bounds;
    };
    struct Visit {
        Slot node;
        WorldTransform world;
        size_t window;
    };
    // Around a window, in some node's space.
    struct Bounds {
        Box box;
        bool isExact = false;  // the window fills it
    };
    enum class Side : uint8_t { Outside, Inside, Unknown };

    void addWindow(Polygon corners) {
        Box bounds;
        for (const glm::dvec2 corner : corners) bounds.add(corner);
        windows_.push_back({std::move(corners), bounds});
    }

    glm::dvec2 pointIn(const WorldTransform& world, glm::dvec2 point) const {
        return pointInNode(world, question_.camera, question_.targetSize, point);
    }

    // In perspective, a window may be anywhere.
    Bounds boundsIn(const Visit& visit) const {
        const std::optional<Affine> toOwn = invert(concatenate(toTarget_, visit.world.flat));
        if (!toOwn || !question_.camera.isFlat() || visit.world.isTilted)
            return {{glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)}};
        return {windows_[visit.window].bounds.transformed(*toOwn),
                visit.window == 0 && (*toOwn)[0].y == 0 && (*toOwn)[1].x == 0};
    }

    // Most nodes are sprites far from the area's edge, and can be judged with no transform.
    Side sideOf(Slot slot, const Bounds& bounds) const {
        const NodeBlock& b = nodes_.block(slot);
        const Traits traits = b.traits[slot];
        if (!isRectangle(traits.geometry()) || b.branch[slot] != kNoBranch || traits.isTilted() ||
            nodes_.inputOf(slot))
            return Side::Unknown;
        const simd::F32x4 edges = simd::absolute(b.scaledEdges[slot]);
        const simd::F32x4 extent = simd::maximum(edges, simd::pick<2, 3, 0, 1>(edges));
        double reach = extent[0] + extent[1];
        if (b.pivots) reach += glm::dot(glm::abs((*b.pivots)[slot]), glm::abs(b.scale[slot]));
        const auto position = simd::load<simd::F64x2>(&b.position[slot]);
        const auto reachesPast = [&](double by) {
            const auto isPast = (position - by < simd::load<simd::F64x2>(&bounds.box.low)) |
                                (position + by > simd::load<simd::F64x2>(&bounds.box.high));
            return simd::anyLane(std::bit_cast<simd::I32x4>(isPast));
        };
        if (reachesPast(-reach)) return Side::Outside;
        // What is squashed flat is never found.
        const simd::F32x4 axes = b.axes[slot];
        const bool hasArea = axes[0] * axes[3] != axes[1] * axes[2] && !b.skewed[slot];
        return bounds.isExact && hasArea && !reachesPast(reach) ? Side::Inside : Side::Unknown;
    }

    void offer(Slot slot, const WorldTransform& above, size_t window) {
        const NodeBlock& b = nodes_.block(slot);
        const NodeInput* input = nodes_.inputOf(slot);
        if (!b.visible[slot] || b.is(slot, Container::Target) || (input && !input->isPickable))
            return;
        const WorldTransform world = above.below(b, slot);
        if (const std::optional<Box> limit = limitOf(slot)) {
            if (!cut(window, world, *limit)) return;
            window = windows_.size() - 1;
        }
        if (isInWindow(slot, world, windows_[window])) keep(slot);
        if (b.branch[slot] != kNoBranch) stack_.push_back({slot, world, window});
    }

    // In its own space.
    std::optional<Box> limitOf(Slot slot) const {
        if (nodes_.block(slot).branch[slot] == kNoBranch) return std::nullopt;
        std::optional<Box> limit;
        const auto narrow = [&](const Box& box) { limit = limit ? *limit & box : box; };
        const auto boundsOf = [this](Slot root) {
            if (!nodes_.block(root).visible[root]) return Box{};
            const Measure rect = worldBounds(stores_, root);
            return Box{rect.position, rect.position + rect.size};
        };
        if (const Isolation& isolation = nodes_.branchOf(slot).isolation;
            isolation.mask != kNoBranch) {
            const BranchId mask = nodes_.maskOf(isolation);
            narrow(mask == kNoBranch ? Box{} : boundsOf(nodes_.branch(mask).node));
        }
        if (!nodes_.block(slot).is(slot, Container::Clip)) return limit;
        const Clip& clip = nodes_.data<Clip>(slot);
        if (clip.rect && !clip.inverted) narrow(*clip.rect);
        if (clip.stencil && !clip.inverted)
            narrow(nodes_.alive(clip.stencil) ? boundsOf(clip.stencil.slot()) : Box{});
        return limit;
    }

    // Adds the part of a window that is inside a node's box, unless that is nothing.
    bool cut(size_t window, const WorldTransform& world, const Box& box) {
        if (!box.hasArea()) return false;
        Polygon kept = windows_[window].corners;
        for (int side = 0; side < 4; ++side) {
            const auto depthOf = [&](glm::dvec2 corner) {
                const glm::dvec2 own = pointIn(world, corner);
                return (side < 2 ? own - box.low : box.high - own)[side % 2];
            };
            const Polygon corners = std::exchange(kept, {});
            for (glm::dvec2 last = corners.back(); const glm::dvec2 corner : corners) {
                const double before = depthOf(last);
                const double now = depthOf(corner);
                if (before * now < 0)
                    kept.push_back(glm::mix(last, corner, before / (before - now)));
                if (now >= 0) kept.push_back(corner);
                last = corner;
            }
            if (kept.size() < 3) return false;
        }
        addWindow(std::move(kept));
        return true;
    }

    bool isInWindow(Slot slot, const WorldTransform& world, const Window& window) {
        const Assembler& kind = *nodes_.block(slot).kind[slot];
        const NodeInput* input = nodes_.inputOf(slot);
        const HitArea* area = input && input->hitArea ? &*input->hitArea : nullptr;
        if (!area && nodes_.block(slot).traits[slot].geometry() == Geometry::Mesh) {
            const glm::mat4 placed = toMatrix(translation(-lens_.anchor)) * world.deep;
            return keepsAnyFace(glm::mat3(placed)) &&
                   kind.spansArea(stores_, slot, placed, lens_, window.bounds);
        }

        if (area || !fillsView(nodes_, slot)) {
            const Box own = area ? area->bounds() : boxToPick(stores_, slot);
            const bool isQuad = !area && isRectangle(nodes_.block(slot).traits[slot].geometry());
            if (own.containsNothing() || (isQuad && !own.hasArea())) return false;
            if (question_.camera.isFlat() && !world.isTilted) {
                const bool hasMarks = nodes_.block(slot).renderData[slot] && !area;
                const double reach = hasMarks ? nodes_.renderData(slot).marks.reach : 0;
                const Affine toTarget = concatenate(toTarget_, world.flat);
                const Box seen = own.transformed(toTarget);
                if ((seen.grown(glm::dvec2(reach)) & window.bounds).containsNothing()) return false;
                // Most of what is found is quads that are wholly inside the area.
                if (isQuad && &window == windows_.data() && window.bounds.contains(seen))
                    return invert(toTarget).has_value();
            }
        }
        const Marquee marquee = marqueeIn(world, window);
        if (std::isnan(marquee.corner().point.x)) return false;
        return area ? meets(marquee, *area) : kind.meets(stores_, slot, marquee);
    }

    // It lasts until the next call. If any corner is off the node's plane, its first is NaN.
    Marquee marqueeIn(const WorldTransform& world, const Window& window) {
        const auto toOwn = [&](glm::dvec2 point) { return pointIn(world, point); };
        own_.clear();
        for (const glm::dvec2 corner : window.corners) {
            own_.push_back(toOwn(corner));
            if (std::isnan(own_.back().x)) own_.front() = own_.back();
        }
        return {own_, probeAt(window.corners[0], toOwn).pixel};
    }

    void keep(Slot slot) {
        const Slot drawn = slot;
        while (nodes_.block(slot).kind[slot]->options.drawsForParent) slot = nodes_.parentOf(slot);
        const NodeInput* input = nodes_.inputOf(slot);
        if (slot != drawn && input && input->hitArea) return;
        const auto mask = static_cast<uint32_t>(question_.camera.mask);
        if (const auto place = placeInView(nodes_, slot, question_.scene, mask))
            found_.push_back(*place);
    }

    std::vector<Slot> inOrder() {
        // Siblings were met in about the order that they are drawn in, and sorted input is quick.
        std::ranges::reverse(found_);
        std::ranges::sort(found_, [this](const Place& a, const Place& b) {
            return a.node != b.node && drawsBefore(nodes_, b, a);
        });
        std::vector<Slot> slots;
        slots.reserve(found_.size());
        for (const Place& place : found_) slots.push_back(place.node);
        sortMeshes(slots);
        slots.erase(std::ranges::unique(slots).begin(), slots.end());
        return slots;
    }

    // The meshes of one queue are drawn by depth, and not in the order of the tree.
    void sortMeshes(std::span<Slot> slots) const {
        RadixSorter sorter;
        for (size_t first = 0, end = 0; first < found_.size(); first = std::max(end, first + 1)) {
            end = first;
            while (end < found_.size() && found_[end].space == Space::Opaque3d &&
                   found_[end].group == found_[first].group)
                ++end;
            if (end - first < 2) continue;
            sorter.sort(slots.subspan(first, end - first), [this](Slot slot) -> double {
                const float depth = glm::dot(xyz(worldMatrix(nodes_, slot)[3]), xyz(lens_.axes[2]));
                return std::isnan(depth) ? 0 : depth;
            });
        }
    }

    const Stores stores_;
    const NodeStore& nodes_;
    const MarqueeQuestion& question_;
    const Affine toTarget_;
    const Lens lens_;
    std::vector<Window> windows_;
    std::vector<Visit> stack_;
    std::vector<Place> found_;
    Polygon own_;
};

}  // namespace

std::vector<Slot> pickAll(const Stores& stores, const MarqueeQuestion& question) {
    return Search(stores, question).run();
}

}  // namespace quadrille
