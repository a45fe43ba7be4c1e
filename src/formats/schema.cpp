#include "formats/schema.h"

#include <cmath>

namespace quadrille {
namespace {

// Null if the schema lacks it.
const Json& keyword(const Json& schema, const char* name) {
    static const Json none;
    const auto found = schema.find(name);
    return found == schema.end() ? none : *found;
}

bool hasType(const Json& value, const Json& types) {
    const auto matches = [&](const Json& type) {
        if (type != "integer") return type == value.type_name();
        return value.is_number() && value == std::floor(value.get<double>());
    };
    // A single name is a list of one.
    return types.is_null() || std::any_of(types.begin(), types.end(), matches);
}

std::string listOf(const Json& items) {
    std::string list;
    for (const Json& item : items) {
        list += (list.empty() ? "" : " or ") +
                (item.is_string() ? item.get<std::string>() : item.dump());
    }
    return list;
}

void checkLimits(const Field& field, double amount, const Json& least, const Json& most,
                 const std::string& verb) {
    const auto spell = [](const Json& limit) {
        const std::string text = limit.dump();
        return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
    };
    if (!least.is_null() && amount < least) field.fail(verb + " at least " + spell(least));
    if (!most.is_null() && amount > most) field.fail(verb + " at most " + spell(most));
}

// NOLINTBEGIN(misc-no-recursion): it goes no deeper than the schema, which has no loops.
class Conformer {
public:
    Conformer(const Json& schema, const DefinitionHook& hook) : root_(schema), hook_(hook) {}

    Json read(const Field& field, const Json& schema) {
        const Json& value = field.json();
        if (const std::string_view name = definitionOf(schema); !name.empty()) {
            Json result = read(field, resolve(schema));
            hook_(name, field);
            return result;
        }
        if (const Json& types = keyword(schema, "type"); !hasType(value, types)) {
            field.fail("must be of type " + listOf(types));
        }
        for (const Json* allowed : {&keyword(schema, "enum"), &keyword(schema, "const")}) {
            if (allowed->is_null() || std::count(allowed->begin(), allowed->end(), value)) continue;
            field.fail("must be " + listOf(*allowed));
        }
        if (field.failed()) return {};
        if (schema.contains("oneOf")) return readBranch(field, schema["oneOf"]);
        if (value.is_array()) return readItems(field, schema);
        if (value.is_number()) {
            checkLimits(field, value, keyword(schema, "minimum"), keyword(schema, "maximum"),
                        "must be");
        }
        if (!value.is_object()) return value;
        Json members = Json::object();
        readMembers(field, schema, members);
        return members;
    }

private:
    static std::string_view definitionOf(const Json& schema) {
        const std::string* path = keyword(schema, "$ref").get_ptr<const std::string*>();
        return path ? std::string_view(*path).substr(path->rfind('/') + 1) : std::string_view();
    }

    const Json& resolve(const Json& schema) const {
        const std::string_view name = definitionOf(schema);
        // NOLINTNEXTLINE(*stringview*,*const-ref*): both are parts of the schema, which lasts.
        return name.empty() ? schema : root_["$defs"][name.data()];
    }

    bool takesNull(const Json& schema) const {
        const Json& types = keyword(resolve(schema), "type");
        const Json& branches = keyword(resolve(schema), "oneOf");
        if (!types.is_null()) return hasType(nullptr, types);
        return std::any_of(branches.begin(), branches.end(),
                           [this](const Json& branch) { return takesNull(branch); });
    }

    Json readBranch(const Field& field, const Json& branches) {
        Json expected = Json::array();
        bool isTagged = false;
        for (const Json& branch : branches) {
            const Json& types = keyword(resolve(branch), "type");
            const Json& tag = keyword(keyword(keyword(branch, "properties"), "type"), "const");
            isTagged = !tag.is_null();
            if (isTagged ? tag == keyword(field.json(), "type") : hasType(field.json(), types)) {
                return read(field, branch);
            }
        }
        for (const Json& branch : branches) {
            expected.push_back(isTagged ? branch["properties"]["type"]["const"]
                                        : Json(listOf(keyword(resolve(branch), "type"))));
        }
        const Field culprit = isTagged ? field["type"] : field;
        const std::string given =
            culprit.isText() ? "is \"" + culprit.text().substr(0, 40) + "\", and " : "";
        culprit.fail(given + "must be " + listOf(expected));
        return {};
    }

    Json readItems(const Field& field, const Json& schema) {
        checkLimits(field, static_cast<double>(field.size()), keyword(schema, "minItems"),
                    keyword(schema, "maxItems"), "must have a length of");
        Json items = Json::array();
        for (size_t i = 0; i < field.size() && !field.failed(); ++i) {
            items.push_back(read(field[i], schema["items"]));
        }
        return items;
    }

    void readMembers(const Field& field, const Json& schema, Json& members) {
        const Json& value = field.json();
        for (const Json& base : keyword(schema, "allOf"))
            readMembers(field, resolve(base), members);
        for (const Json& name : keyword(schema, "required")) {
            const std::string key = name.get<std::string>();
            if (keyword(value, key.c_str()).is_null()) field[key].fail("is missing");
        }
        if (const auto* known = keyword(schema, "properties").get_ptr<const Json::object_t*>()) {
            for (const auto& [name, inner] : *known) {
                // As in the API's options, null stands for "not given" where it means nothing else.
                const auto given = value.find(name);
                if (given == value.end() || (given->is_null() && !takesNull(inner))) continue;
                append(members, name, read(field[name], inner));
            }
        }
        const Json& each = keyword(schema, "additionalProperties");
        for (size_t i = 0; !each.is_null() && i < field.size() && !field.failed(); ++i) {
            append(members, std::string(field[i].key()), read(field[i], each));
        }
    }

    const Json& root_;
    const DefinitionHook& hook_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Json conform(const Field& root, const Json& schema, const DefinitionHook& hook) {
    return Conformer(schema, hook).read(root, schema);
}

}  // namespace quadrille
