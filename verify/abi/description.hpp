// The ABI as data: every struct and function, with the rule of each number and a valid example.
// Names leave out "math_engine_" and "_t". Offsets follow from the kinds, as on a 64-bit target.
#pragma once

#include "verify/abi/rules.hpp"
#include "verify/framework/study.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <variant>
#include <vector>

namespace verify::abi {

using Bytes = std::vector<std::byte>;
/// One number, or the name of a struct.
using Type = std::variant<Rule, std::string_view>;
/// Valid values: that of a number, or those of a struct's first reals.
using Example = std::vector<double>;

inline constexpr std::string_view vec3 = "vec3_f64";

/// Joins two lists of fields or arguments.
template <class T>
std::vector<T> operator+(std::vector<T> head, const std::vector<T>& tail) {
    head.insert(head.end(), tail.begin(), tail.end());
    return head;
}

struct Field {
    std::string_view name;
    Type type;
    Example example{};
    std::size_t length = 1; ///< Of an array.
};

struct Struct {
    std::string_view name;
    std::vector<Field> fields;
    bool is_vector = false; ///< A message names it as a whole.
};

const std::vector<Struct>& structs();

struct Number {
    std::string path;  ///< "position_m.x"; empty if it stands alone.
    std::string field; ///< What a message calls it: "position_m".
    std::size_t offset;
    Rule rule;
    double example;
};

/// A type with its nested structs and arrays flattened.
struct Layout {
    std::size_t size = 0;
    std::vector<Number> numbers{};

    /// The first number at or under a path, or NULL.
    const Number* find(std::string_view path) const;
    /// What an `_init` writes before it stores its arguments.
    Bytes initial() const;
};

Layout layout_of(const Type& type, const Example& example = {});

/// Zero for what lies past the end.
Word read(std::span<const std::byte> bytes, std::size_t offset, const Rule& rule);
void write(std::span<std::byte> bytes, std::size_t offset, const Rule& rule, Word bits);

enum class Role {
    value,   ///< Passed as it is.
    pointer, ///< A callback or its data: passed as it is, or as NULL.
    input,
    output,  ///< Written by a success alone.
    record,  ///< Tells of progress, so a failure may write it once the arguments have passed.
    scratch, ///< Starts as garbage, and may end as anything.
};

/// What an argument may not overlap, among those of its function that are marked at all.
enum class Apart { unmarked, from_written, from_all };

struct Argument {
    std::string_view name;
    Role role;
    std::string_view structure; ///< Its type, if that is a struct.
    std::shared_ptr<const Layout> layout;
    std::size_t checked; ///< The function checks so many leading numbers of each element.
    Bytes bytes;         ///< Its contents. Those of an array repeat to fill it.
    bool null = false;
    /// The length of an array: paths of numbers with " + " or " * " between them, taken from the
    /// left. After " or_one_if " comes a number that makes it 1 unless it is 0.
    std::string_view count{};
    std::string_view holder{};  ///< The struct that points to it, if it is no parameter itself.
    std::string_view held_as{}; ///< The field that does.
    std::size_t held_at = 0;
    std::string_view inside{}; ///< The path in an output at which it may lie.
    bool optional = false;     ///< It may be NULL.
    Apart apart = Apart::unmarked;
    bool sampled = false; ///< Only the elements that the call uses are checked.

    /// Gives it a layout of its own, in which `change(number)` may have changed any rule.
    template <class Change>
    void change_rules(Change change) {
        Layout own = *layout;
        std::ranges::for_each(own.numbers, change);
        layout = std::make_shared<const Layout>(std::move(own));
    }

    /// Calls `visit(number, offset)` for each number that the function checks.
    template <class Visit>
    void for_each_number(Visit visit) const {
        for (std::size_t start = 0; checked != 0 && start < bytes.size(); start += layout->size) {
            for (const Number& number : std::span(layout->numbers).first(checked)) {
                if (start + number.offset < bytes.size()) {
                    visit(number, start + number.offset);
                }
            }
        }
    }
};

/// A function, and a call of it. A path is "argument" or "argument.field".
struct Function {
    std::string_view name;
    /// Takes a word for each parameter. NULL if the function returns a string, and not a status.
    Status (*invoke)(const Engine& engine, const Word* words);
    std::vector<Argument> arguments; ///< The parameters in order, and then what they point to.
    std::vector<Status> may_fail{};  ///< With any valid arguments.
    Version since{};
    /// Lengths that no argument gives, as those that follow from a model. A path may name one.
    std::map<std::string_view, Word> implied{};

    std::string symbol() const { return "math_engine_" + std::string(name); }
    bool has(std::string_view argument) const;
    /// Like all that follow, it throws std::logic_error for a name that the function lacks.
    std::size_t index_of(std::string_view path) const;
    Argument& operator[](std::string_view path) { return arguments[index_of(path)]; }
    const Argument& operator[](std::string_view path) const { return arguments[index_of(path)]; }

    const Number& number(std::string_view path) const;
    Word word(std::string_view path) const;
    /// 0 if the struct that would point to it is NULL.
    Word length(const Argument& array) const;
    bool may_overlap(std::size_t one, std::size_t other) const;
    /// Sets the first numbers at or under the path, in as many elements as that takes.
    void set(std::string_view path, const std::vector<double>& values);
    void set_word(std::string_view path, Word bits);

    /// The start of an argument; zeros for what is missing of it.
    template <class T>
    T get(std::string_view argument) const {
        const Bytes& bytes = (*this)[argument].bytes;
        T contents{};
        std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof contents),
                    reinterpret_cast<std::byte*>(&contents));
        return contents;
    }
};

/// The arguments of each hold a valid call, but for the addresses of callbacks and their data.
const std::vector<Function>& functions();
const Function& find_function(std::string_view name);

} // namespace verify::abi
