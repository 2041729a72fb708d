// The description in verify/abi against the headers and the released layout.
#include "verify/abi/description.hpp"

#include <gtest/gtest.h>
#include <math_engine/math_engine.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <sstream>

namespace verify::abi {
namespace {

using Lines = std::set<std::string>;

std::string field_line(std::string_view type, std::string_view field, std::size_t offset,
                       std::size_t size, std::string_view holds) {
    std::ostringstream line;
    line << type << '.' << field << " at " << offset << ", " << size << " bytes of " << holds;
    return line.str();
}

template <class T>
constexpr std::string_view class_of = std::is_class_v<T>            ? "struct"
                                      : std::is_pointer_v<T>        ? "address"
                                      : std::is_floating_point_v<T> ? "real"
                                                                    : "integer";

std::string_view class_of_type(const Type& type) {
    const Rule* rule = std::get_if<Rule>(&type);
    return rule == nullptr               ? "struct"
           : rule->kind == Kind::address ? "address"
           : rule->kind == Kind::real    ? "real"
                                         : "integer";
}

TEST(Description, HasEveryReleasedFieldAndNoOther) {
    Lines released;
#define VALUE(name, value)
#define SIZE(type, size)
#define FIELD(type, field, offset, size)                                                           \
    released.insert(field_line(#type, #field, offset, size,                                        \
                               class_of<std::remove_extent_t<decltype(type::field)>>));
#include "pinned.inc"

    Lines described;
    for (const Struct& structure : structs()) {
        const Layout layout = layout_of(structure.name);
        for (const Field& field : structure.fields) {
            described.insert(field_line("math_engine_" + std::string(structure.name) + "_t",
                                        field.name, layout.find(field.name)->offset,
                                        layout_of(field.type).size * field.length,
                                        class_of_type(field.type)));
        }
    }
    EXPECT_EQ(described, released);
}

/// Each function of the headers, as "status math_engine_name(double a, pointer b, )".
Lines declarations() {
    const std::regex function(
        R"(MATH_ENGINE_API (math_engine_status_t|const char\*)\s+(\w+)\(([^)]*)\))");
    const std::regex parameter(R"((\w+\*?) (\w+)(,|$))");
    Lines lines;
    for (const auto& header : std::filesystem::directory_iterator(HEADERS)) {
        std::ostringstream contents;
        contents << std::ifstream(header.path()).rdbuf();
        const std::string text = contents.str();
        for (std::sregex_iterator it(text.begin(), text.end(), function), end; it != end; ++it) {
            std::string line =
                (it->str(1).ends_with('*') ? "string " : "status ") + it->str(2) + '(';
            const std::string list = it->str(3);
            for (std::sregex_iterator each(list.begin(), list.end(), parameter); each != end;
                 ++each) {
                const std::string type = each->str(1);
                const bool is_enum = type.ends_with("_kind_t");
                line += type.ends_with('*') || type.ends_with("_fn") ? "pointer"
                        : is_enum                                    ? "uint32_t"
                                                                     : type;
                line += ' ' + each->str(2) + ", ";
            }
            lines.insert(line + ')');
        }
    }
    return lines;
}

TEST(Description, HasEveryDeclaredFunctionWithItsParameters) {
    const std::map<Kind, std::string> types{{Kind::status, "math_engine_status_t"},
                                            {Kind::uint32, "uint32_t"},
                                            {Kind::uint64, "uint64_t"},
                                            {Kind::size, "size_t"},
                                            {Kind::real, "double"}};
    Lines described;
    for (const Function& function : functions()) {
        std::string line =
            (function.invoke == nullptr ? "string " : "status ") + function.symbol() + '(';
        for (const Argument& argument : function.arguments) {
            if (argument.holder.empty()) {
                line += argument.role == Role::value
                            ? types.at(argument.layout->numbers[0].rule.kind)
                            : "pointer";
                line += ' ' + std::string(argument.name) + ", ";
            }
        }
        described.insert(line + ')');
    }
    EXPECT_EQ(described, declarations());
}

} // namespace
} // namespace verify::abi
