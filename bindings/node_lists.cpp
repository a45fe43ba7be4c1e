// What web/core/scene/node-array.ts calls. Its numbers are in the scratch memory.
#include <emscripten/bind.h>

#include "page.h"
#include "scene/node_list.h"

namespace quadrille {
namespace {

SlotPool<NodeList>& lists() {
    static SlotPool<NodeList> shared;
    return shared;
}

template <class T>
std::span<T> scratchAs(size_t count) {
    return {reinterpret_cast<T*>(page().scratch.data()), count};
}

template <class Use>
auto withNumbers(bool areFloats, uint32_t count, Use use) {
    return areFloats ? use(scratchAs<const float>(count)) : use(scratchAs<const double>(count));
}

NodeField fieldOf(uint32_t store, uint32_t offset, uint32_t width, uint32_t flags = 0) {
    return {static_cast<NodeField::Store>(store), offset, width, static_cast<DirtyFlags>(flags)};
}

void writeNodes(uint32_t list, uint32_t first, uint32_t end, bool areFloats, uint32_t store,
                uint32_t offset, uint32_t width, uint32_t flags) {
    withNumbers(areFloats, end * width, [&](auto numbers) {
        lists()[{list}].write(page().nodes, fieldOf(store, offset, width, flags), numbers, first,
                              end);
    });
}

void readNodes(uint32_t list, uint32_t first, uint32_t end, uint32_t store, uint32_t offset,
               uint32_t width) {
    lists()[{list}].read(page().nodes, fieldOf(store, offset, width),
                         scratchAs<double>(size_t{end} * width), first, end);
}

}  // namespace

EMSCRIPTEN_BINDINGS(nodeLists) {
    using namespace emscripten;
    constant("NODE_STORE_pairs", static_cast<int>(NodeField::Store::Pairs));
    constant("NODE_STORE_depths", static_cast<int>(NodeField::Store::Depths));
    constant("NODE_STORE_scaleZ", static_cast<int>(NodeField::Store::ScaleZ));
    constant("NODE_STORE_values", static_cast<int>(NodeField::Store::Values));
    constant("NODE_STORE_tints", static_cast<int>(NodeField::Store::Tints));

    function("createNodeList", +[] { return lists().add({}).bits; });
    function("destroyNodeList", +[](uint32_t list) { lists().remove({list}); });
    function(
        "assignNodeList", +[](uint32_t list, uint32_t count) {
            lists()[{list}].assign(page().nodes, scratchAs<const NodeId>(count));
        });
    function(
        "refreshNodeList", +[](uint32_t list) { return lists()[{list}].refresh(page().nodes); });
    function(
        "nextWithOneMaterial", +[](uint32_t list, uint32_t index) {
            const glm::dvec2 range = lists()[{list}].nextWithOneMaterial(page().nodes, index);
            page().results = {range.x, range.y};
        });
    function(
        "firstNotFinite", +[](bool areFloats, uint32_t count) {
            return withNumbers(areFloats, count, [](auto numbers) {
                return static_cast<uint32_t>(firstNotFinite(numbers));
            });
        });
    function("writeNodes", &writeNodes);
    function("readNodes", &readNodes);
}

}  // namespace quadrille
