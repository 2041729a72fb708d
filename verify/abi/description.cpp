#include "verify/abi/description.hpp"

#include <cstring>

namespace verify::abi {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(void*) == sizeof(Word));

template <class Named>
const Named& find_named(const std::vector<Named>& all, std::string_view name) {
    const auto found = std::ranges::find(all, name, &Named::name);
    if (found == all.end()) {
        throw std::logic_error("the description of the ABI has no " + std::string(name));
    }
    return *found;
}

std::string dotted(std::string_view outer, const std::string& inner) {
    return std::string(outer) + (inner.empty() ? "" : ".") + inner;
}

bool is_under(std::string_view path, std::string_view start) {
    return start.empty() ||
           (path.starts_with(start) && (path.size() == start.size() || path[start.size()] == '.'));
}

std::string_view after_argument(std::string_view path) {
    const std::size_t dot = path.find('.');
    return dot == path.npos ? "" : path.substr(dot + 1);
}

/// No struct of the ABI has padding.
Layout lay_out(const Struct& structure) {
    Layout layout;
    for (const Field& field : structure.fields) {
        const Layout inner = layout_of(field.type, field.example);
        for (std::size_t i = 0; i < field.length; ++i, layout.size += inner.size) {
            for (const Number& number : inner.numbers) {
                layout.numbers.push_back(
                    {dotted(field.name, number.path),
                     structure.is_vector ? "" : dotted(field.name, number.field),
                     layout.size + number.offset, number.rule, number.example});
            }
        }
    }
    if (Number& size = layout.numbers.front(); size.path == "struct_size") {
        size.rule.lowest = size.rule.highest = layout.size;
        size.example = size.rule.initial = static_cast<double>(layout.size);
    }
    return layout;
}

} // namespace

Layout layout_of(const Type& type, const Example& example) {
    if (const Rule* rule = std::get_if<Rule>(&type)) {
        return {rule->width(), {{"", "", 0, *rule, example.empty() ? rule->initial : example[0]}}};
    }
    Layout layout = lay_out(find_named(structs(), std::get<std::string_view>(type)));
    auto value = example.begin();
    for (Number& number : layout.numbers) {
        if (number.rule.kind == Kind::real && value != example.end()) {
            number.example = *value++;
        }
    }
    return layout;
}

const Number* Layout::find(std::string_view path) const {
    const auto found = std::ranges::find_if(
        numbers, [&](const Number& number) { return is_under(number.path, path); });
    return found != numbers.end() ? &*found : nullptr;
}

Bytes Layout::initial() const {
    Bytes bytes(size);
    for (const Number& number : numbers) {
        write(bytes, number.offset, number.rule, number.rule.bits_of(number.rule.initial));
    }
    return bytes;
}

Word read(std::span<const std::byte> bytes, std::size_t offset, const Rule& rule) {
    Word bits = 0;
    if (offset + rule.width() <= bytes.size()) {
        // A copy of a constant length is one instruction, and callbacks read every state.
        rule.width() == 8   ? std::memcpy(&bits, &bytes[offset], 8)
        : rule.width() == 4 ? std::memcpy(&bits, &bytes[offset], 4)
                            : std::memcpy(&bits, &bytes[offset], 1);
    }
    return bits;
}

void write(std::span<std::byte> bytes, std::size_t offset, const Rule& rule, Word bits) {
    if (offset + rule.width() <= bytes.size()) {
        std::memcpy(&bytes[offset], &bits, rule.width());
    }
}

bool Function::has(std::string_view argument) const {
    return std::ranges::count(arguments, argument, &Argument::name) != 0;
}

std::size_t Function::index_of(std::string_view path) const {
    const Argument& argument = find_named(arguments, path.substr(0, path.find('.')));
    return static_cast<std::size_t>(&argument - arguments.data());
}

const Number& Function::number(std::string_view path) const {
    const Number* found = (*this)[path].layout->find(after_argument(path));
    if (found == nullptr) {
        throw std::logic_error(std::string(name) + " has no " + std::string(path));
    }
    return *found;
}

Word Function::word(std::string_view path) const {
    if (const auto length = implied.find(path); length != implied.end()) {
        return length->second;
    }
    const Number& found = number(path);
    return read((*this)[path].bytes, found.offset, found.rule);
}

void Function::set_word(std::string_view path, Word bits) {
    const Number& found = number(path);
    write((*this)[path].bytes, found.offset, found.rule, bits);
}

Word Function::length(const Argument& array) const {
    if (!array.holder.empty() && (*this)[array.holder].null) {
        return 0;
    }
    std::string_view rest = array.count;
    const auto next = [&] {
        rest.remove_prefix(rest.find_first_not_of("( )"));
        const std::string_view token = rest.substr(0, rest.find_first_of(" )"));
        rest.remove_prefix(token.size());
        return token;
    };
    Word total = word(next());
    while (!rest.empty()) {
        const std::string_view operation = next();
        const Word operand = word(next());
        if (operation == "+") {
            total += operand;
        } else if (operation == "*") {
            total = operand != 0 && total > UINT64_MAX / operand ? UINT64_MAX : total * operand;
        } else if (operand != 0) {
            total = 1;
        }
    }
    return total;
}

bool Function::may_overlap(std::size_t one, std::size_t other) const {
    const auto [laxer, stricter] = std::minmax(arguments[one].apart, arguments[other].apart);
    return laxer == Apart::unmarked || stricter != Apart::from_all;
}

void Function::set(std::string_view path, const std::vector<double>& values) {
    Argument& argument = (*this)[path];
    auto value = values.begin();
    argument.for_each_number([&](const Number& found, std::size_t at) {
        if (value != values.end() && is_under(found.path, after_argument(path))) {
            write(argument.bytes, at, found.rule, found.rule.bits_of(*value++));
        }
    });
    if (value != values.end()) {
        throw std::logic_error(std::string(name) + " has too few numbers in " + std::string(path));
    }
}

const Function& find_function(std::string_view name) {
    return find_named(functions(), name);
}

} // namespace verify::abi
