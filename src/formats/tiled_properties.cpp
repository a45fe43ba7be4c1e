// The colours, classes and custom properties that any part of a map can have.
#include "formats/tiled_reader.h"

namespace quadrille::tiled {
namespace {

// JSON gives no types to the members of a class, so their values must tell. Tiled writes every
// colour as #aarrggbb, in lower case.
std::string memberTypeOf(const Field& value) {
    if (value.isObject()) return "class";
    if (value.isArray()) return "list";
    const std::string text = value.isText() ? value.text() : "";
    const bool isColor = text.size() == 9 && text[0] == '#' &&
                         text.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    return isColor ? "color" : "";
}

// The items of a list say their types, except in the JSON format of Tiled 1.1.
bool isTypedItem(const Field& item) {
    if (!item.isObject()) return false;
    return item["$line"].exists() || (item["type"].isText() && item["value"].exists());
}

// NOLINTBEGIN(misc-no-recursion): classes and lists nest no deeper than kMaxJsonDepth.
Json readValue(const Field& value, const std::string& type, const Field& property);

Json readClassValue(const Field& value, const Field& property) {
    Json members = Json::object();
    const Field list = value.isObject() ? value : property["properties"];
    for (size_t i = 0; i < list.size() && !list.failed(); ++i) {
        const Field member = list[i];
        if (list.isObject()) {
            append(members, std::string(member.key()),
                   readValue(member, memberTypeOf(member), member));
            continue;
        }
        const std::string type = member["type"].textOr("");
        // JSON cannot tell a colour that is not set from empty text, so both formats give the text.
        const bool isUnset = type == "color" && member["value"].textOr("").empty();
        const std::string name = member["name"].text();
        const Field named = member.named(name);
        append(members, name, isUnset ? Json("") : readValue(named["value"], type, named));
    }
    return members;
}

Json readListValue(const Field& value) {
    Json items = Json::array();
    for (size_t i = 0; value.isArray() && i < value.size() && !value.failed(); ++i) {
        const Field item = value[i];
        items.push_back(isTypedItem(item) ? readValue(item["value"], item["type"].textOr(""), item)
                                          : readValue(item, memberTypeOf(item), item));
    }
    return items;
}

Json readValue(const Field& value, const std::string& type, const Field& property) {
    if (type == "class") return readClassValue(value, property);
    if (type == "list") return readListValue(value);
    if (!value.exists()) return nullptr;
    if (type == "bool") return value.flag();
    if (type == "color") return readColor(value);
    if (type != "int" && type != "float" && type != "object") return value.json();
    const std::optional<double> number = numberOf(value.json());
    if (!number) value.fail("must be a number");
    return number.value_or(0);
}
// NOLINTEND(misc-no-recursion)

}  // namespace

Json readProperties(const Field& owner) {
    const Field list = owner["properties"];
    if (!list.isArray()) return readOldProperties(list, readPropertyTypes(owner["propertytypes"]));
    Json properties = Json::object();
    for (size_t i = 0; i < list.size() && !owner.failed(); ++i) {
        const std::string name = list[i]["name"].text();
        const Field property = list[i].named(name);
        append(properties, name,
               readValue(property["value"], property["type"].textOr(""), property));
    }
    return properties;
}

PropertyTypes readPropertyTypes(const Field& types) {
    PropertyTypes found;
    for (size_t i = 0; i < types.size(); ++i) found[types[i].key()] = types[i].textOr("");
    return found;
}

Json readOldProperties(const Field& values, const PropertyTypes& types) {
    Json properties = Json::object();
    for (size_t i = 0; i < values.size() && !values.failed(); ++i) {
        const Field value = values[i];
        const auto type = types.find(value.key());
        append(properties, std::string(value.key()),
               readValue(value, type == types.end() ? "" : type->second, value));
    }
    return properties;
}

Json readColor(const Field& field) {
    std::string digits = field.textOr("");
    if (digits.empty()) return nullptr;
    if (digits[0] == '#') digits.erase(0, 1);
    if ((digits.size() != 6 && digits.size() != 8) ||
        digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
        field.fail("must be a colour such as #RRGGBB or #AARRGGBB");
        return nullptr;
    }
    return '#' + (digits.size() == 6 ? digits : digits.substr(2) + digits.substr(0, 2));
}

std::string readClass(const Field& owner) {
    return owner["class"].orElse(owner["type"]).textOr("");
}

}  // namespace quadrille::tiled
