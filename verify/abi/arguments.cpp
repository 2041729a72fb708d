#include "verify/abi/arguments.hpp"

namespace verify::abi {

Described::Described(std::string_view called, Role its_role, const Type& type,
                     const Example& example, std::size_t leading)
    : Argument{called, its_role, {}, std::make_shared<const Layout>(layout_of(type, example)),
               0,      {}} {
    const std::vector<Number>& numbers = layout->numbers;
    structure = type.index() == 0 ? "" : std::get<std::string_view>(type);
    checked = std::min(leading, numbers.size());
    const bool is_array = example.size() > numbers.size();
    // What the function is to write starts as no valid value.
    bytes.resize(layout->size * (is_array ? example.size() / numbers.size() : 1),
                 std::byte(checked == 0 ? 0xa5 : 0));
    auto next = example.begin();
    for_each_number([&](const Number& number, std::size_t at) {
        write(bytes, at, number.rule, number.rule.bits_of(is_array ? *next++ : number.example));
    });
}

Described Described::where(std::string_view field, const Rule& rule) && {
    change_rules([&](Number& number) { number.rule = number.path == field ? rule : number.rule; });
    return std::move(*this);
}

Described Described::reading_only(const std::vector<std::string_view>& fields) && {
    change_rules([&](Number& number) {
        if (std::ranges::count(fields, number.field) == 0) {
            number.rule = {.kind = number.rule.kind, .outside = ok, .not_finite = ok};
        }
    });
    structure = {};
    return std::move(*this);
}

Described value(std::string_view name, const Rule& rule, double example) {
    return {name, Role::value, rule, {example}, 1};
}

Described pointer(std::string_view name, std::string_view type) {
    return {name, Role::pointer, address_of(type), {}, 0};
}

Described input(std::string_view name, const Type& type, const Example& example) {
    return {name, Role::input, type, example, SIZE_MAX};
}

Described output(std::string_view name, const Type& type) {
    return {name, Role::output, type, {}, 0};
}

Described result(std::string_view name, const Type& type) {
    return {name, Role::output, type, {}, 2};
}

Described record(std::string_view name, const Type& type, std::size_t checked) {
    return {name, Role::record, type, {}, checked};
}

Function with_pointers(Function function) {
    std::vector<Argument> all;
    for (Argument argument : function.arguments) {
        if (argument.holder.empty()) {
            all.push_back(argument);
            continue;
        }
        for (const Number& number : function[argument.holder].layout->numbers) {
            if (number.field == argument.held_as || number.field.empty()) {
                argument.held_at = number.offset;
                all.push_back(argument);
                // The example is that of the first component, as suits an orientation.
                std::ranges::fill(argument.bytes,
                                  std::byte(argument.role == Role::input ? 0 : 0xa5));
            }
        }
    }
    function.arguments = std::move(all);
    return function;
}

} // namespace verify::abi
