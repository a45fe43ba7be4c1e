#include "formats/schema.h"

#include <cmath>
#include <map>

namespace quadrille {
namespace {

const Json* memberOf(const Json& value, std::string_view name) {
    const auto* members = value.get_ptr<const Json::object_t*>();
    if (!members) return nullptr;
    for (const auto& [key, member] : *members) {
        if (key == name) return &member;
    }
    return nullptr;
}

// Null if the schema lacks it.
const Json& keyword(const Json& schema, std::string_view name) {
    static const Json none;
    const Json* found = memberOf(schema, name);
    return found ? *found : none;
}

bool hasType(const Json& value, const Json& types) {
    const auto matches = [&](const Json& type) {
        const auto& name = type.get_ref<const std::string&>();
        if (name != "integer") return name == value.type_name();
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
                 const char* verb) {
    const auto spell = [](const Json& limit) {
        const std::string text = limit.dump();
        return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
    };
    if (!least.is_null() && amount < least)
        field.fail(verb + std::string(" at least ") + spell(least));
    if (!most.is_null() && amount > most) field.fail(verb + std::string(" at most ") + spell(most));
}

// A schema with its keywords looked up, since a file may hold it to a million values.
struct Rule {
    std::string_view definition;  // with one, the rule is `target`
    const Rule* target = nullptr;
    const Json *types, *choices, *constant, *minimum, *maximum, *minItems, *maxItems, *required;
    const Json* tag;  // the constant in its member "type"
    std::vector<const Rule*> branches, bases;
    std::vector<std::pair<std::string, const Rule*>> properties;
    const Rule *items, *others;

    const Rule& resolved() const { return target ? *target : *this; }
};

// NOLINTBEGIN(misc-no-recursion): it goes no deeper than the schema, which has no loops.
class Rules {
public:
    explicit Rules(const Json& root) : root_(root) {}

    // Null for a null schema.
    const Rule* of(const Json& schema) {
        if (schema.is_null()) return nullptr;
        const auto [entry, isNew] = rules_.try_emplace(&schema);
        if (isNew) entry->second = compile(schema);
        return &entry->second;
    }

private:
    Rule compile(const Json& schema) {
        const auto find = [&](const char* name) { return &keyword(schema, name); };
        Rule rule{.types = find("type"),
                  .choices = find("enum"),
                  .constant = find("const"),
                  .minimum = find("minimum"),
                  .maximum = find("maximum"),
                  .minItems = find("minItems"),
                  .maxItems = find("maxItems"),
                  .required = find("required"),
                  .tag = &keyword(keyword(*find("properties"), "type"), "const"),
                  .items = of(*find("items")),
                  .others = of(*find("additionalProperties"))};
        if (const auto* path = find("$ref")->get_ptr<const std::string*>()) {
            const char* name = path->c_str() + path->rfind('/') + 1;
            rule.definition = name;
            rule.target = of(root_["$defs"][name]);
        }
        for (const Json& branch : *find("oneOf")) rule.branches.push_back(of(branch));
        for (const Json& base : *find("allOf")) rule.bases.push_back(of(base));
        if (const auto* known = find("properties")->get_ptr<const Json::object_t*>()) {
            for (const auto& [name, inner] : *known) rule.properties.emplace_back(name, of(inner));
        }
        return rule;
    }

    const Json& root_;
    std::map<const Json*, Rule> rules_;
};

class Conformer {
public:
    explicit Conformer(const DefinitionHook& hook) : hook_(hook) {}

    Json read(const Field& field, const Rule& rule) {
        const Json& value = field.json();
        if (rule.target) {
            Json result = read(field, *rule.target);
            hook_(rule.definition, field);
            return result;
        }
        if (!hasType(value, *rule.types)) field.fail("must be of type " + listOf(*rule.types));
        for (const Json* allowed : {rule.choices, rule.constant}) {
            if (allowed->is_null() || std::count(allowed->begin(), allowed->end(), value)) continue;
            field.fail("must be " + listOf(*allowed));
        }
        if (field.failed()) return {};
        if (!rule.branches.empty()) return readBranch(field, rule.branches);
        if (value.is_array()) return readItems(field, rule);
        if (value.is_number()) checkLimits(field, value, *rule.minimum, *rule.maximum, "must be");
        if (!value.is_object()) return value;
        Json members = Json::object();
        members.get_ptr<Json::object_t*>()->reserve(value.size());
        readMembers(field, rule, members);
        return members;
    }

private:
    static bool takesNull(const Rule* given) {
        const Rule& rule = given->resolved();
        if (!rule.types->is_null()) return hasType(nullptr, *rule.types);
        return std::ranges::any_of(rule.branches, takesNull);
    }

    Json readBranch(const Field& field, const std::vector<const Rule*>& branches) {
        const bool isTagged = !branches.front()->tag->is_null();
        const Json& tag = keyword(field.json(), "type");
        for (const Rule* branch : branches) {
            if (isTagged ? *branch->tag == tag : hasType(field.json(), *branch->resolved().types))
                return read(field, *branch);
        }
        Json expected = Json::array();
        for (const Rule* branch : branches)
            expected.push_back(isTagged ? *branch->tag : Json(listOf(*branch->resolved().types)));
        const Field culprit = isTagged ? field["type"] : field;
        const std::string given =
            culprit.isText() ? "is \"" + culprit.text().substr(0, 40) + "\", and " : "";
        culprit.fail(given + "must be " + listOf(expected));
        return {};
    }

    Json readItems(const Field& field, const Rule& rule) {
        checkLimits(field, static_cast<double>(field.size()), *rule.minItems, *rule.maxItems,
                    "must have a length of");
        Json items = Json::array();
        for (size_t i = 0; i < field.size() && !field.failed(); ++i)
            items.push_back(read(field[i], *rule.items));
        return items;
    }

    void readMembers(const Field& field, const Rule& rule, Json& members) {
        const Json& value = field.json();
        for (const Rule* base : rule.bases) readMembers(field, base->resolved(), members);
        for (const Json& name : *rule.required) {
            const auto& key = name.get_ref<const std::string&>();
            if (keyword(value, key).is_null()) field[key].fail("is missing");
        }
        for (const auto& [name, inner] : rule.properties) {
            // As in the API's options, null stands for "not given" where it means nothing else.
            const Json* given = memberOf(value, name);
            if (given && (!given->is_null() || takesNull(inner)))
                append(members, name, read(field[name], *inner));
        }
        for (size_t i = 0; rule.others && i < field.size() && !field.failed(); ++i)
            append(members, std::string(field[i].key()), read(field[i], *rule.others));
    }

    const DefinitionHook& hook_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Json conform(const Field& root, const Json& schema, const DefinitionHook& hook) {
    Rules rules(schema);
    return Conformer(hook).read(root, *rules.of(schema));
}

}  // namespace quadrille
