#include "formats/tmx.h"

namespace quadrille {
namespace {

Json take(Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() ? Json() : std::move(*found);
}

std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

// Gathers an element's members apart from its attributes, of which there may be any number.
class Members {
public:
    void set(const std::string& key, Json value) {
        if (!value.is_null()) members_[key] = std::move(value);
    }
    void push(const std::string& key, Json item) {
        Json& list = members_[key];
        if (!list.is_array()) list = Json::array();
        list.push_back(std::move(item));
    }
    void move(Json& from, std::initializer_list<const char*> keys) {
        for (const char* key : keys) set(key, take(from, key));
    }
    // Of repeated keys the last counts.
    void appendTo(Json& object) {
        for (auto& [key, value] : *members_.get_ptr<Json::object_t*>()) {
            append(object, key, std::move(value));
        }
    }

private:
    Json members_ = Json::object();
};

void addImage(Json& image, Members& members) {
    const Json data = take(image, "data");
    const std::string embedded = "data:;base64," + textOf(data);
    members.set("image", data.is_string() ? Json(embedded) : take(image, "source"));
    members.set("transparentcolor", take(image, "trans"));
}

void addChild(const std::string& parent, const std::string& tag, Json child, Members& members) {
    const bool isAlone = parent == "template" || (parent == "tile" && tag == "objectgroup");
    if (isAlone || tag == "tileoffset" || tag == "text") {
        members.set(tag, std::move(child));
    } else if (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group") {
        append(child, "type", tag == "layer" ? "tilelayer" : tag);
        members.push("layers", std::move(child));
    } else if (tag == "tile" && parent != "tileset") {
        const Json gid = take(child, "gid");
        members.push("data", gid.is_null() ? Json(0.0) : gid);
    } else if (tag == "tileset" || tag == "object" || tag == "tile" || tag == "chunk" ||
               tag == "frame") {
        members.push(tag + 's', std::move(child));
    } else if (tag == "property") {
        members.push("properties", std::move(child));
    } else if (tag == "item") {
        members.push("value", std::move(child));
    } else if (tag == "properties") {
        members.move(child, {"properties"});
    } else if (tag == "animation") {
        members.set(tag, take(child, "frames"));
    } else if (tag == "data") {
        members.move(child, {"encoding", "compression", "data", "chunks"});
    } else if (tag == "image") {
        addImage(child, members);
    } else if (tag == "polygon" || tag == "polyline") {
        members.set(tag, take(child, "points"));
    } else if (tag == "ellipse" || tag == "point" || tag == "capsule") {
        members.set(tag, true);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than kMaxJsonDepth.
Json convert(Json element, const std::string& tag) {
    Json children = take(element, "$children");
    const std::string text = textOf(take(element, "$text"));
    Members members;
    const bool hasChildren = children.is_array() && !children.empty();
    for (size_t i = 0; hasChildren && i < children.size(); ++i) {
        if (!children[i].is_object()) continue;
        const std::string childTag = textOf(take(children[i], "$tag"));
        addChild(tag, childTag, convert(std::move(children[i]), childTag), members);
    }
    if (!hasChildren && (tag == "data" || tag == "chunk")) members.set("data", text);
    if (tag == "text") members.set("text", text);
    // A value of several lines is the element's text.
    if (!hasChildren && (tag == "property" || tag == "item") && !element.contains("value")) {
        members.set("value", text);
    }
    members.appendTo(element);
    return element;
}

}  // namespace

Json fromTmx(Json document) {
    if (!document.is_object() || !document.contains("$tag")) return document;
    const std::string tag = textOf(take(document, "$tag"));
    Json converted = convert(std::move(document), tag);
    append(converted, "type", tag);
    return converted;
}

}  // namespace quadrille
