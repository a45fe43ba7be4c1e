// A value in a file, with the path that leads to it. Reading the wrong type records the first such
// mistake and returns a harmless value, so a reader is straight-line code with one check at its
// end.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <vector>

#include "formats/json.h"

namespace quadrille {

class Field {
public:
    // Both must outlive this field and all that are reached from it.
    Field(const Json& root, std::string& error)
        : root_(&root), nearest_(&root), value_(&root), error_(&error) {}

    // A member that is missing or null gives a field that does not exist.
    Field operator[](std::string_view key) const;
    Field operator[](size_t index) const;
    // The members of an object or the items of an array, in file order. None if it does not exist.
    size_t size() const;

    bool exists() const { return value_ && !value_->is_null(); }
    bool isObject() const { return value_ && value_->is_object(); }
    bool isArray() const { return value_ && value_->is_array(); }
    bool isText() const { return value_ && value_->is_string(); }
    // The key by which an object holds it.
    std::string_view key() const { return key_; }
    Field orElse(const Field& other) const { return exists() ? *this : other; }

    // Exporters write numbers as text too, such as "0.5".
    double number() const;
    double numberOr(double missing) const { return exists() ? number() : missing; }
    glm::dvec2 pair(std::string_view x, std::string_view y) const;
    // The numbers in text such as "{{1,2},{3,4}}" or "1 2 3", or in an array of arrays.
    std::vector<double> numbers() const;
    // False if it does not exist.
    bool flag() const;
    bool flagOr(bool missing) const { return exists() ? flag() : missing; }
    int64_t whole(int64_t least, int64_t most) const;
    int64_t wholeOr(int64_t missing, int64_t least, int64_t most) const {
        return exists() ? whole(least, most) : missing;
    }
    std::string text() const;
    std::string textOr(std::string_view missing) const {
        return exists() ? text() : std::string(missing);
    }
    // Its place among `names`. The first if it does not exist.
    size_t choice(std::initializer_list<std::string_view> names) const;
    // For lists too long to read field by field. It must exist.
    const Json& json() const { return *value_; }
    // The same field, under another last step in messages.
    Field named(std::string_view label) const;

    // Records "<path> <problem>" unless something has failed already. An object that came from XML
    // has its line as a first member, "$line", and then the message gives that too.
    void fail(std::string_view problem) const;
    bool failed() const { return !error_->empty(); }

private:
    struct Name {
        const Json* of;
        std::string label;
        std::shared_ptr<const Name> earlier;
    };

    Field child(const Json& value, std::string_view key) const;
    std::vector<double> numbersInText(std::string_view problem) const;
    void failType(std::string_view expected) const;

    // Most files never fail, so the path is searched for only then, from the root.
    const Json* root_;
    const Json* nearest_;  // the last value on the path that the file has
    const Json* value_;
    std::string* error_;
    std::string_view key_;
    std::string missingSteps_;  // the rest of the path
    std::shared_ptr<const Name> names_;
};

}  // namespace quadrille
