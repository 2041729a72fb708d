#include "verify/results/json.hpp"

#include "verify/results/files.hpp"
#include "verify/results/schema.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace verify {
namespace {

using Json = nlohmann::ordered_json;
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
    Json object = Json::object();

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

    /// JSON has no number for an infinity or a NaN, and a failing engine gives both.
    static Json write(double value) {
        if (std::isfinite(value)) {
            return value;
        }
        return std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    static Json write(Hash hash) {
        std::array<char, 16> text{};
        return std::string(text.data(), std::to_chars(text.begin(), text.end(), hash.word, 16).ptr);
    }
    static Json write(Point point) { return Json::array({write(point.x), write(point.y)}); }

    template <class T>
    static Json write(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            return schema::names(value).at(static_cast<std::size_t>(value));
        } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string> || Counts<T>) {
            return value;
        } else if constexpr (Dictionary<T>) {
            Json entries = Json::object();
            for (const auto& [key, element] : value) {
                entries[key] = write(element);
            }
            return entries;
        } else if constexpr (Container<T>) {
            Json list = Json::array();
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

void require(bool condition, const char* expected) {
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
                require(Optional<Value> || Container<Value>, "a value");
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

    static void read(const Json& json, double& value) {
        require(json.is_number() || json == "nan" || json == "inf" || json == "-inf", "a number");
        value = json.is_number() ? json.get<double>() : std::stod(json.get<std::string>());
    }
    static void read(const Json& json, std::uint64_t& value) {
        require(json.is_number_unsigned(), "a whole number");
        json.get_to(value);
    }
    static void read(const Json& json, bool& value) {
        require(json.is_boolean(), "true or false");
        json.get_to(value);
    }
    /// A figure of outside evidence may be a number or a text.
    static void read(const Json& json, std::string& value) {
        require(json.is_primitive(), "a string");
        value = json.is_string() ? json.get<std::string>() : json.dump();
    }
    static void read(const Json& json, Hash& hash) {
        const std::string text = json.is_string() ? json.get<std::string>() : "";
        const char* end = text.data() + text.size();
        require(!text.empty() && std::from_chars(text.data(), end, hash.word, 16).ptr == end,
                "hex digits");
    }
    static void read(const Json& json, Point& point) {
        read(json.at(0), point.x);
        read(json.at(1), point.y);
    }

    template <class T>
    static void read(const Json& json, T& value) {
        if constexpr (std::is_enum_v<T>) {
            const auto names = schema::names(value);
            const auto found = std::find(names.begin(), names.end(), json);
            require(found != names.end(), "one of its known names");
            value = static_cast<T>(found - names.begin());
        } else if constexpr (Counts<T>) {
            json.get_to(value);
        } else if constexpr (Dictionary<T>) {
            require(json.is_object(), "an object");
            for (const auto& entry : json.items()) {
                read(entry.value(), value[entry.key()]);
            }
        } else if constexpr (Container<T>) {
            require(json.is_array(), "a list");
            for (const Json& element : json) {
                read(element, value.emplace_back());
            }
        } else {
            require(json.is_object(), "an object");
            Reader reader{json};
            schema::members(reader, value);
        }
    }
};

std::string compact(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Breaks lines only around objects, so that a diff is readable and a histogram is one line.
void print(const Json& json, const std::string& indent, std::string& out) {
    const auto holds_objects = [](const Json& child) {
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
    require(json.is_object() && json.contains("format"), "a report.json of math-engine-verify");
    Reader{json}("format", format)("schema_version", version);
    require(format == schema::format, "a report.json of math-engine-verify");
    if (version > schema::version) {
        throw std::runtime_error("its schema version, " + std::to_string(version) +
                                 ", needs a newer math-engine-verify");
    }
}

template <class T>
T read_json(const std::string& path) {
    const std::string text = read_file(path);
    try {
        const Json json = Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
            require(depth < 32, "less nesting");
            return true;
        });
        if constexpr (std::is_same_v<T, Report>) {
            check_version(json);
        }
        T value;
        Reader::read(json, value);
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

std::string pack(const Tally& tally) {
    return compact(Writer::write(tally));
}

Tally unpack(const std::string& bytes) {
    Tally tally;
    Reader::read(Json::parse(bytes), tally);
    return tally;
}

} // namespace verify
