#include "verify/results/json.hpp"

#include "verify/results/consistency.hpp"
#include "verify/results/files.hpp"
#include "verify/results/schema.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace verify {
namespace {

// An ordered object finds a key by a linear search, so it serves for writing alone.
using OrderedJson = nlohmann::ordered_json;
using Json = nlohmann::json;
using schema::Added;
using schema::Hash;

template <class T>
concept Optional = requires(T value) {
    value.has_value();
};
template <class T>
concept Container = requires(T value) {
    value.empty();
};
template <class T>
concept Dictionary = std::is_same_v<typename T::key_type, std::string>;
template <class T>
concept Counts = std::is_same_v<T, Histogram> || std::is_same_v<T, Cloud>;

/// Empty strings, lists and optionals are left out.
struct Writer {
    OrderedJson object = OrderedJson::object();

    template <class T>
    Writer& operator()(const char* name, const T& value) {
        if constexpr (Optional<T>) {
            return value ? (*this)(name, *value) : *this;
        } else {
            if constexpr (Container<T>) {
                if (value.empty()) {
                    return *this;
                }
            }
            object[name] = write(value);
            return *this;
        }
    }

    template <class T>
    Writer& operator()(const char* name, Added<T> added) {
        return added.value == T{} ? *this : (*this)(name, added.value);
    }

    /// JSON has no number for an infinity or a NaN, and a failing engine gives both.
    static OrderedJson write(double value) {
        if (std::isfinite(value)) {
            return value;
        }
        return std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    static OrderedJson write(Hash hash) {
        std::array<char, 16> text{};
        return std::string(text.data(), std::to_chars(text.begin(), text.end(), hash.word, 16).ptr);
    }
    static OrderedJson write(Point point) {
        return OrderedJson::array({write(point.x), write(point.y)});
    }

    template <class T>
    static OrderedJson write(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            return schema::names(value).at(static_cast<std::size_t>(value));
        } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string> || Counts<T>) {
            return value;
        } else if constexpr (Dictionary<T>) {
            OrderedJson::object_t entries;
            entries.reserve(value.size());
            for (const auto& [key, element] : value) {
                entries.push_back({key, write(element)});
            }
            return entries;
        } else if constexpr (Container<T>) {
            OrderedJson list = OrderedJson::array();
            for (const auto& element : value) {
                list.push_back(write(element));
            }
            return list;
        } else {
            Writer writer;
            schema::members(writer, const_cast<T&>(value)); // A writer only reads.
            return std::move(writer.object);
        }
    }
};

void expect(bool condition, const char* expected) {
    if (!condition) {
        throw std::runtime_error(std::string("expected ") + expected);
    }
}

struct Reader {
    const Json& object;

    template <class T>
    Reader& operator()(const char* name, T&& value) {
        using Value = std::remove_reference_t<T>;
        const auto found = object.find(name);
        try {
            if (found == object.end() || found->is_null()) {
                expect(Optional<Value> || Container<Value>, "a value");
            } else if constexpr (Optional<Value>) {
                read(*found, value.emplace());
            } else {
                read(*found, value);
            }
        } catch (const std::exception& error) {
            throw std::runtime_error(std::string(name) + ": " + error.what());
        }
        return *this;
    }

    template <class T>
    Reader& operator()(const char* name, Added<T> added) {
        return object.contains(name) ? (*this)(name, added.value) : *this;
    }

    static void read(const Json& json, double& value) {
        expect(json.is_number() || json == "nan" || json == "inf" || json == "-inf", "a number");
        value = json.is_number() ? json.get<double>() : std::stod(json.get<std::string>());
    }
    static void read(const Json& json, std::uint64_t& value) {
        expect(json.is_number_unsigned(), "a whole number");
        json.get_to(value);
    }
    static void read(const Json& json, bool& value) {
        expect(json.is_boolean(), "true or false");
        json.get_to(value);
    }
    /// A figure of outside evidence may be a number or a text.
    static void read(const Json& json, std::string& value) {
        expect(json.is_primitive(), "a string");
        value = json.is_string() ? json.get<std::string>() : json.dump();
    }
    static void read(const Json& json, Hash& hash) {
        const std::string text = json.is_string() ? json.get<std::string>() : "";
        const char* end = text.data() + text.size();
        const auto parsed = std::from_chars(text.data(), end, hash.word, 16);
        expect(parsed.ec == std::errc{} && parsed.ptr == end, "at most 16 hex digits");
    }
    static void read(const Json& json, int& bin) {
        const double value = json.is_number_integer() ? json.get<double>() : HUGE_VAL;
        expect(std::abs(value) < 1e6, "the number of a bin");
        bin = static_cast<int>(value);
    }
    static void read_pair(const Json& json, auto& first, auto& second) {
        expect(json.is_array() && json.size() == 2, "a list of two");
        read(json[0], first);
        read(json[1], second);
    }
    static void read(const Json& json, Point& point) { read_pair(json, point.x, point.y); }
    static void read(const Json& json, Cloud::key_type& cell) {
        read_pair(json, cell.first, cell.second);
    }

    template <class T>
    static void read(const Json& json, T& value) {
        if constexpr (std::is_enum_v<T>) {
            const auto names = schema::names(value);
            const auto found = std::find(names.begin(), names.end(), json);
            expect(found != names.end(), "one of its known names");
            value = static_cast<T>(found - names.begin());
        } else if constexpr (Counts<T>) {
            expect(json.is_array(), "a list");
            for (const Json& element : json) {
                std::pair<typename T::key_type, std::uint64_t> entry{};
                read_pair(element, entry.first, entry.second);
                expect(value.insert(entry).second, "each bin once");
            }
        } else if constexpr (Dictionary<T>) {
            expect(json.is_object(), "an object");
            for (const auto& entry : json.items()) {
                read(entry.value(), value[entry.key()]);
            }
        } else if constexpr (Container<T>) {
            expect(json.is_array(), "a list");
            for (const Json& element : json) {
                read(element, value.emplace_back());
            }
        } else {
            expect(json.is_object(), "an object");
            Reader reader{json};
            schema::members(reader, value);
        }
    }
};

std::string compact(const OrderedJson& json) {
    return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

/// Breaks lines only around objects, so that a diff is readable and a histogram is one line.
void print(const OrderedJson& json, const std::string& indent, std::string& out) {
    const auto holds_objects = [](const OrderedJson& child) {
        return child.is_object() || (child.is_array() && !child.empty() && child[0].is_object());
    };
    if (json.is_primitive() || std::none_of(json.begin(), json.end(), holds_objects)) {
        out += compact(json);
        return;
    }
    const char* separator = json.is_object() ? "{\n" : "[\n";
    for (const auto& entry : json.items()) {
        out += separator + indent + ' ' + (json.is_object() ? compact(entry.key()) + ": " : "");
        print(entry.value(), indent + ' ', out);
        separator = ",\n";
    }
    out += '\n' + indent + (json.is_object() ? '}' : ']');
}

void check_version(const Json& json) {
    std::string format;
    std::uint64_t version = 0;
    expect(json.is_object() && json.contains("format"), "a report.json of math-engine-verify");
    Reader{json}("format", format)("schema_version", version);
    expect(format == schema::format, "a report.json of math-engine-verify");
    expect(version > 0, "a schema version from 1");
    if (version > schema::version) {
        throw std::runtime_error("its schema version, " + std::to_string(version) +
                                 ", needs a newer math-engine-verify");
    }
}

/// A value takes some 100 bytes once parsed, so they are counted first. (The parser's own callback
/// could do it, but it makes an array of objects take quadratic time.)
void check_size(std::string_view text) {
    constexpr std::int64_t deepest = 32;
    constexpr std::uint64_t most_values = 5'000'000;
    std::int64_t depth = 0;
    std::uint64_t values = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (in_string || c == '"') {
            in_string = in_string != (c == '"');
            i += c == '\\' ? 1 : 0;
        } else if (c == '[' || c == '{' || c == ',') {
            depth += c == ',' ? 0 : 1;
            expect(depth <= deepest, "less nesting than 32 levels");
            expect(++values <= most_values, "at most 5 million values");
        } else if (c == ']' || c == '}') {
            --depth;
        }
    }
}

Json parse(const std::string& text) {
    check_size(text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        // It quotes the token that it was reading, which may be the whole file.
        constexpr std::size_t longest = 300;
        const std::string_view cause = error.what();
        throw std::runtime_error(std::string(cause.substr(0, longest)));
    }
}

template <class T>
T value_of(const Json& json) {
    if constexpr (std::is_same_v<T, Report>) {
        check_version(json);
    }
    T value;
    Reader::read(json, value);
    return value;
}

template <class T>
T read_json(const std::string& path) {
    const std::string text = read_file(path);
    try {
        T value = value_of<T>(parse(text));
        check_consistency(value);
        return value;
    } catch (const std::exception& error) {
        throw std::runtime_error(path + ": " + error.what());
    }
}

} // namespace

std::string to_json(const Report& report) {
    const Totals totals = totals_of(report);
    Writer writer;
    writer("format", std::string(schema::format))("schema_version", schema::version);
    writer("passed", totals.failed == 0)("totals", totals);
    writer("not_implemented", not_implemented(report));
    writer.object.update(Writer::write(report));
    std::string text;
    print(writer.object, "", text);
    return text + '\n';
}

Report read_report(const std::string& path) {
    return read_json<Report>(path);
}

Report read_full_report(const std::string& path) {
    Report report = read_report(path);
    if (totals_of(report).claims == 0) {
        throw std::runtime_error(path + " has no claims: a baseline can only be compared against");
    }
    return report;
}

OutsideEvidence read_evidence(const std::string& path) {
    return read_json<OutsideEvidence>(path);
}

std::optional<Report> unaltered_report(const std::string& text) {
    try {
        const Json json = parse(text);
        Report report = value_of<Report>(json);
        return Json::parse(to_json(report)) == json ? std::optional(std::move(report))
                                                    : std::nullopt;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

std::string pack(const Tally& tally) {
    return compact(Writer::write(tally));
}

Tally unpack(const std::string& bytes) {
    return value_of<Tally>(Json::parse(bytes));
}

} // namespace verify
