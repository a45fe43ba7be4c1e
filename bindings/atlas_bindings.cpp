// An atlas file between being read and being given its images.
#include <emscripten/bind.h>

#include "formats/atlas.h"
#include "methods.h"
#include "page.h"

namespace quadrille {
namespace {

using emscripten::val;

template <class Items, class Convert>
val toArray(const Items& items, Convert convert) {
    val array = val::array();
    for (const auto& item : items) array.call<void>("push", convert(item));
    return array;
}

val toArray(const std::vector<std::string>& texts) {
    return toArray(texts, [](const std::string& text) { return val(text); });
}

val describePage(const AtlasPage& atlasPage) {
    val result = val::object();
    result.set("image", atlasPage.image);
    result.set("premultiplied", atlasPage.premultiplied);
    return result;
}

val describeFrame(const AtlasFrame& frame) {
    val result = val::object();
    result.set("name", frame.name);
    result.set("aliases", toArray(frame.aliases));
    result.set("page", frame.page);
    result.set("duration", frame.duration);
    return result;
}

val describeAnimation(const AtlasAnimation& animation) {
    val result = val::object();
    result.set("name", animation.name);
    result.set("steps", toArray(animation.steps, [](const auto& step) {
                   return std::visit([](const auto& value) { return val(value); }, step);
               }));
    return result;
}

val describe(const Atlas& atlas) {
    val result = val::object();
    result.set("error", atlas.error);
    result.set("pages", toArray(atlas.pages, describePage));
    result.set("frames", toArray(atlas.frames, describeFrame));
    result.set("slices", toArray(atlas.slices, describeFrame));
    result.set("animations", toArray(atlas.animations, describeAnimation));
    result.set("relatedFiles", toArray(atlas.relatedFiles));
    return result;
}

bool frameFits(const Atlas& atlas, uint32_t index, uint32_t image) {
    return atlas.frames[index].layout.fitsIn(page().images.find({image})->size);
}

// Slices are counted on from the frames.
uint32_t createFrame(const Atlas& atlas, uint32_t index, uint32_t image) {
    const size_t count = atlas.frames.size();
    const AtlasFrame& frame = index < count ? atlas.frames[index] : atlas.slices[index - count];
    return page().frames.create({image}, frame.layout).bits;
}

}  // namespace

EMSCRIPTEN_BINDINGS(atlases) {
    emscripten::function(
        "readAtlas",
        +[](const std::string& json) { return addressOf(new Atlas(readAtlas(json))); });
    method<describe>("AtlasFile_describe");
    method<frameFits>("AtlasFile_frameFits");
    method<createFrame>("AtlasFile_createFrame");
    method<destroyObject<Atlas>>("AtlasFile_delete");
}

}  // namespace quadrille
