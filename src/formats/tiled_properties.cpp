// The colours, classes and custom properties that any part of a map can have.
#include "formats/tiled_reader.h"

namespace quadrille::tiled {
namespace {

// NOLINTBEGIN(misc-no-recursion): classes and lists nest no deeper than kMaxJsonDepth.
Json readValue(const Field& value, const std::string& type, const Field& property) {
    if (type == "class") {
        return value.isObject() ? value.json() : readProperties(property);
    }
    if (type == "list") {
        Json items = Json::array();
        for (size_t i = 0; value.isArray() && i < value.size() && !value.failed(); ++i) {
            const Field item = value[i];
            items.push_back(readValue(item["value"], item["type"].textOr(""), item));
        }
        return items;
    }
    if (!value.exists()) return nullptr;
    if (type == "bool") return value.flag();
    if (type == "color") return readColor(value);
    if (type != "int" && type != "float" && type != "object") return value.json();
    const std::optional<double> number = numberOf(value.json());
    if (!number) value.fail("must be a number");
    return number.value_or(0);
}

}  // namespace

Json readProperties(const Field& owner) {
    Json properties = Json::object();
    const Field list = owner["properties"];
    if (list.isArray()) {
        for (size_t i = 0; i < list.size() && !owner.failed(); ++i) {
            const std::string name = list[i]["name"].text();
            const Field property = list[i].named(name);
            append(properties, name,
                   readValue(property["value"], property["type"].textOr(""), property));
        }
        return properties;
    }

    // Before Tiled 1.2 the JSON has an object of values, and another of their types.
    std::map<std::string_view, std::string> types;
    const Field typeList = owner["propertytypes"];
    for (size_t i = 0; i < typeList.size(); ++i) types[typeList[i].key()] = typeList[i].textOr("");
    for (size_t i = 0; i < list.size() && !owner.failed(); ++i) {
        const Field value = list[i];
        append(properties, std::string(value.key()), readValue(value, types[value.key()], value));
    }
    return properties;
}
// NOLINTEND(misc-no-recursion)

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
