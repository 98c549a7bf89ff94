#include <concepts>

#include "recipe/form.hpp"

namespace esker {
namespace {

class FieldHasher {
public:
    explicit FieldHasher(Hasher& hasher) : hasher_(hasher) {}

    template <class T>
    void operator()(const T* value) {
        add(*value);
    }
    void operator()(const Field::Size& size) { add(size.value != nullptr ? *size.value : *size.optional); }
    void operator()(const Field::Choice& choice) { hasher_.add_text(choice.names[choice.chosen]); }
    void operator()(const Field::Table& table) {
        hasher_.add_integer(table.present ? 1 : 0);
        if (table.present) hash_form(table.open(), hasher_);
    }
    void operator()(const Field::Tables& tables) {
        hasher_.add_integer(static_cast<std::int64_t>(tables.count));
        for (std::size_t i = 0; i < tables.count; ++i) hash_form(tables.open(i), hasher_);
    }

private:
    void add(std::integral auto value) { hasher_.add_integer(value); }
    void add(double value) { hasher_.add_real(value); }
    void add(const std::string& text) { hasher_.add_text(text); }
    void add(const Color& color) { add(color.r << 16 | color.g << 8 | color.b); }
    void add(const Range& range) { add(Point{range.low, range.high}); }
    void add(const Point& point) {
        add(point.x);
        add(point.z);
    }
    template <class T>
    void add(const std::optional<T>& value) {
        add(value.has_value());
        if (value) add(*value);
    }
    template <class T>
    void add(const std::vector<T>& values) {
        add(static_cast<std::int64_t>(values.size()));
        for (const T& value : values) add(value);
    }

    Hasher& hasher_;
};

}  // namespace

void hash_form(const Form& form, Hasher& hasher) {
    for (const Field* field : form.all_fields()) {
        if (!field->shapes_world) continue;
        hasher.add_text(field->name);
        std::visit(FieldHasher{hasher}, field->target);
    }
}

}  // namespace esker
