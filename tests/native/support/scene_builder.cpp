#include "support/scene_builder.h"

#include <png.h>

#include <catch2/catch_test_macros.hpp>
#include <fstream>
#include <numbers>

#include "core/color.h"
#include "formats/json.h"
#include "formats/reading.h"
#include "kinds/particles/particle_system.h"
#include "kinds/tilemap/tile_layer.h"

namespace quadrille::test {
namespace {

std::string pathOf(const std::string& name) {
    return QUADRILLE_SCENES "/" + name;
}

std::string readFile(const std::string& name) {
    std::ifstream file(pathOf(name));
    return {std::istreambuf_iterator(file), {}};
}

Json accepted(const Reading& reading) {
    REQUIRE_FALSE(reading.json.starts_with(R"({"error")"));
    return Json::parse(reading.json);
}

size_t placeOf(const std::string& name, std::initializer_list<std::string_view> names) {
    const auto* found = std::ranges::find(names, name);
    REQUIRE(found != names.end());
    return found - names.begin();
}

glm::dvec2 pairOf(const Json& entry, const char* x, const char* y, double missing) {
    return {entry.value(x, missing), entry.value(y, missing)};
}

ParticleConfig configOf(const Json& given) {
    const auto varied = [&](const std::string& name, double usual = 0) {
        return Varied{given.value(name, usual), given.value(name + "Variance", 0.0)};
    };
    const auto color = [&](const char* name, double usual) {
        return std::bit_cast<glm::dvec4>(given.value(name, std::array{usual, usual, usual, usual}));
    };
    return {
        .orbits = given.value("mode", "") == "radius" ? 1.0 : 0.0,
        .maxParticles = given.value("maxParticles", 100.0),
        .emissionRate = given.value("emissionRate", kUnset),
        .gravity = pairOf(given, "gravityX", "gravityY", 0),
        .lifespan = varied("lifespan", 1),
        .direction = varied("direction", -std::numbers::pi / 2),
        .speed = varied("speed"),
        .startRadius = varied("startRadius"),
        .endRadius = varied("endRadius", kUnset),
        .orbitSpeed = varied("orbitSpeed"),
        .startSize = varied("startSize", 16),
        .endSize = varied("endSize", kUnset),
        .endRotation = varied("endRotation", kUnset),
        .startColor = color("startColor", 1),
        .startColorVariance = color("startColorVariance", 0),
        .endColor = color("endColor", kUnset),
    };
}

class Builder {
public:
    Builder(const std::string& name, TestPage& page)
        : file_(accepted(Readers().read(Reader::Scene, readFile(name)))),
          page_(page),
          nodes_(page.nodes) {}

    NodeId build() {
        for (const Json& entry : file_["nodes"]) ids_.push_back(page_.addNode(kindOf(entry)));
        for (const Json& entry : file_["resources"]) frames_.push_back(makeFrame(entry));
        for (size_t i = 0; i < ids_.size(); ++i) dress(ids_[i], file_["nodes"][i]);
        return ids_[0];
    }

private:
    static NodeKind kindOf(const Json& entry) {
        using enum NodeKind;
        constexpr std::array kKinds{Plain, Plain,  Batch,     Batch,     Batch,
                                    Clip,  Target, Primitive, Particles, Map};
        return kKinds[placeOf(
            entry["type"],
            {"Node", "Sprite", "SpriteBatchNode", "ParticleBatchNode", "TileMapLayer",
             "ClippingNode", "RenderTexture", "Primitive", "ParticleSystem", "TileMap"})];
    }

    FrameId addImage(const Pixels& pixels, const std::string& filter) {
        const auto sampling = filter == "nearest" ? gfx::Filter::Nearest : gfx::Filter::Linear;
        return page_.frames.create(page_.addImage(pixels, sampling),
                                   FrameLayout::whole({pixels.width, pixels.height}));
    }

    FrameId makeFrame(const Json& entry) {
        const size_t type = placeOf(entry["type"], {"image", "target", "crop"});
        if (type == 0) return addImage(readPng(entry["url"]), entry.value("filter", ""));
        if (type == 1) {
            const size_t node = entry["node"];
            return page_.sizeTarget(ids_[node], pairOf(file_["nodes"][node], "width", "height", 0));
        }
        FrameLayout layout = FrameLayout::whole(pairOf(entry, "width", "height", 0));
        layout.origin = pairOf(entry, "x", "y", 0);
        return page_.frames.create(page_.frames[frames_[entry["texture"]]].source, layout);
    }

    void dress(NodeId node, Json entry) {
        const NodeKind kind = kindOf(entry);
        if (kind == NodeKind::Clip) dressClip(node, entry);
        if (kind == NodeKind::Primitive) dressPrimitive(node, entry);
        if (kind == NodeKind::Map) dressMap(node, entry);
        if (kind == NodeKind::Particles) dressParticles(node, entry);
        if (entry.contains("part")) dressLayer(node, entry);
        const auto blend =
            placeOf(entry.value("blendMode", "normal"), {"normal", "add", "multiply"});
        write(nodes_, node,
              {.position = pairOf(entry, "x", "y", 0),
               .rotation = entry.value("rotation", 0.0),
               .scale = pairOf(entry, "scaleX", "scaleY", 1),
               .opacity = entry.value("opacity", 1.0),
               .tint = entry.value("tint", 0xFFFFFFU) | 0xFF000000,
               .visible = entry.value("visible", true),
               .localZ = entry.value("localZOrder", 0.0),
               .globalZ = entry.value("globalZOrder", kUnset),
               .frame = entry.contains("texture") ? frames_[entry["texture"]] : FrameId{},
               .anchor = pairOf(entry, "anchorX", "anchorY", kUnset),
               .size = pairOf(entry, "width", "height", kUnset),
               .blend = static_cast<BlendMode>(blend)});
        if (entry.contains("parent"))
            REQUIRE(nodes_.attach(node, ids_[entry["parent"]]) == Status::Ok);
    }

    void dressClip(NodeId node, const Json& entry) {
        Clip clip{.inverted = entry.value("inverted", false)};
        if (entry.contains("stencil")) clip.stencil = ids_[entry["stencil"]];
        if (entry.contains("rect")) {
            const glm::dvec2 corner = pairOf(entry["rect"], "x", "y", 0);
            clip.rect = {corner, corner + pairOf(entry["rect"], "width", "height", 0)};
        }
        REQUIRE(nodes_.setStencil(node, clip.stencil) == Status::Ok);
        nodes_.edit<Clip>(node.slot()) = clip;
    }

    void dressPrimitive(NodeId node, const Json& entry) {
        const uint32_t color = packColor(unpackColor(entry["colors"].get<uint32_t>() | 0xFF000000));
        const std::vector<float> numbers = entry["positions"];
        std::vector<PrimitiveVertex> vertices;
        for (size_t i = 0; i < numbers.size(); i += 2) {
            vertices.push_back({.position = {numbers[i], numbers[i + 1]}, .color = color});
        }
        auto& primitive = nodes_.edit<Primitive>(node.slot());
        REQUIRE(entry["mode"] == "triangle-strip");
        primitive.topology = Topology::TriangleStrip;
        primitive.setGeometry(vertices, {});
    }

    void dressParticles(NodeId node, Json& entry) {
        entry.update({{"anchorX", 0.5}, {"anchorY", 0.5}, {"width", 1}, {"height", 1}});
        ParticleSystem* system = &ParticleAssembler::of(nodes_, node.slot());
        system->configure(configOf(entry["config"]), {});
        system->seed(entry["seed"]);
        system->start();
    }

    // The map has one image, and its cells are not compressed.
    void dressMap(NodeId node, const Json& entry) {
        Readers readers;
        const Json named = accepted(readers.read(Reader::MapDocument, readFile(entry["url"])));
        const Pixels sheet = readPng(named["images"][0]["path"]);
        const Json image{{"number", 0}, {"width", sheet.width}, {"height", sheet.height}};
        const Json source{{"images", Json::array({image})}, {"document", named["document"]}};
        const Reading reading =
            readers.read(Reader::TileMap, Json{{"files", Json::array({source})}}.dump());
        map_ = accepted(reading);
        gids_ = reading.gids;

        const FrameId frame = addImage(sheet, "nearest");
        std::vector<TileRow> rows;
        std::vector<TileStep> steps;
        for (const Json& row : map_["tiles"]) {
            rows.emplace_back(numbersAs<TileRow>(row)).frame = frame.bits;
        }
        for (const Json& step : map_["steps"]) steps.push_back(numbersAs<TileStep>(step));
        tiles_ =
            std::make_shared<TileSet>(page_.frames, numbersAs<TileGrid>(map_["grid"]), rows, steps);
        nodes_.data<TileMap>(node.slot()).tiles = tiles_;
    }

    void dressLayer(NodeId node, Json& entry) {
        const auto layer = std::ranges::find_if(map_["layers"], [&](const Json& each) {
            return entry["part"] == "layer " + each["id"].dump();
        });
        for (const char* axis : {"x", "y"}) entry[axis] = entry.value(axis, (*layer)["node"][axis]);
        const auto tiles = std::make_shared<TileLayer>(tiles_);
        const Json& block = (*layer)["blocks"][0];
        const int width = block["width"];
        for (int i = 0; i < width * block["height"].get<int>(); ++i) {
            tiles->set({i % width, i / width}, gids_[block["first"].get<size_t>() + i]);
        }
        const NodeId inner = nodes_.create();
        page_.tileLayers.make(nodes_, inner, tiles);
        REQUIRE(nodes_.attach(inner, node) == Status::Ok);
    }

    template <class T>
    static T numbersAs(const Json& list) {
        return std::bit_cast<T>(list.get<std::array<double, sizeof(T) / sizeof(double)>>());
    }

    Json file_;
    TestPage& page_;
    NodeStore& nodes_;
    std::vector<NodeId> ids_;
    std::vector<FrameId> frames_;
    // Of the last map.
    Json map_;
    std::vector<uint32_t> gids_;
    std::shared_ptr<TileSet> tiles_;
};

}  // namespace

Pixels readPng(const std::string& name) {
    png_image image{.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_file(&image, pathOf(name).c_str()));
    image.format = PNG_FORMAT_RGBA;
    Pixels pixels(static_cast<int>(image.width), static_cast<int>(image.height));
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data.data(), 0, nullptr));
    for (Rgba& pixel : pixels.data) {
        for (uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = (*channel * pixel.a + 127) / 255;
    }
    return pixels;
}

void buildScene(const std::string& name, TestPage& page, TestScene& scene) {
    REQUIRE(page.nodes.attach(Builder(name, page).build(), scene.root) == Status::Ok);
}

}  // namespace quadrille::test
