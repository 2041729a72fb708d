#include "verify/oracles/contract/edit.hpp"

#include "verify/oracles/contract/staging.hpp"

#include <cfloat>
#include <cstdio>

namespace verify::contract {
namespace {

constexpr double real_probes[] = {NAN, -NAN, HUGE_VAL, -HUGE_VAL, 0.0, -0.0, DBL_TRUE_MIN,
                                  -DBL_TRUE_MIN, DBL_MAX, -DBL_MAX, 1, -1, 2, 0x1p-50, 0.5,
                                  // The doubles just inside or outside the tolerances' limits.
                                  0x1.fffffffffffffp-1, 0x1.fffffffffffffp-51,
                                  0x1.0000000000001p-1};

constexpr Word narrow_probes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 0x101, 0x80000000, UINT32_MAX};

constexpr Word wide_probes[] = {
    0, 1, 2, 64, 65, 65537, Word{1} << 32, Word{1} << 63, SIZE_MAX - 1, SIZE_MAX,
    // Where a count of doubles, or of four times as many, stops fitting.
    SIZE_MAX / 32, SIZE_MAX / 32 + 1, SIZE_MAX / 8, SIZE_MAX / 8 + 1, SIZE_MAX / 8 + 2,
    SIZE_MAX / 4, SIZE_MAX / 4 + 1, SIZE_MAX / 4 + 2};

Edit placing(const Placement& placement) {
    return {Edit::Kind::place, placement.guest, placement.offset, placement.host};
}

} // namespace

const Field& field_of(const Edit& edit, const Call& call) {
    const Field* found = nullptr;
    for_each_number(call.arguments.at(edit.argument), [&](const Field& field, std::size_t at) {
        found = at == static_cast<std::size_t>(edit.offset) ? &field : found;
    });
    if (found == nullptr) {
        throw std::out_of_range("the call has no number there");
    }
    return *found;
}

void apply(const Edit& edit, Call& call) {
    Argument& argument = call.arguments.at(edit.argument);
    if (edit.kind == Edit::Kind::number) {
        const std::size_t width = field_of(edit, call).rule.width;
        std::memcpy(argument.bytes.data() + edit.offset, &edit.word, width);
    } else if (edit.kind == Edit::Kind::null) {
        argument.null = !argument.null;
    } else if (edit.kind == Edit::Kind::place) {
        call.placement = {edit.word, edit.argument, edit.offset};
    }
    if (call.placement && (call.arguments.at(call.placement->host).null ||
                           call.arguments[call.placement->guest].null)) {
        call.placement.reset();
    }
}

std::string describe(const Edit& edit, const Call& call) {
    const std::string name(call.arguments.at(edit.argument).name);
    const std::string offset = std::to_string(edit.offset);
    switch (edit.kind) {
    case Edit::Kind::null:
        return name + (call.arguments[edit.argument].null ? " is not NULL" : " is NULL");
    case Edit::Kind::place:
        return name + " starts at byte " + offset + " of " +
               std::string(call.arguments.at(edit.word).name);
    case Edit::Kind::number: {
        const Field& field = field_of(edit, call);
        char real[32];
        std::snprintf(real, sizeof real, "%.17g", std::bit_cast<double>(edit.word));
        return name + (field.name.empty() ? "" : ".") + std::string(field.name) + " (byte " +
               offset + ") is " +
               (field.rule.type == Type::real ? real : std::to_string(edit.word));
    }
    default:
        return "nothing is changed";
    }
}

std::vector<Edit> storage_edits(const Call& call) {
    std::vector<Edit> edits;
    const auto size = [&](std::size_t i) {
        return static_cast<std::ptrdiff_t>(size_in_memory(call, call.arguments[i]));
    };
    for (std::size_t guest = 0; guest < call.arguments.size(); ++guest) {
        if (call.arguments[guest].role != Role::value) {
            edits.push_back({Edit::Kind::null, guest});
        }
        for (std::size_t host = 0; host < guest; ++host) {
            if (call.arguments[host].apart && call.arguments[guest].apart) {
                // Just before, one double in, level, one double short of clear, just after.
                for (const std::ptrdiff_t offset : {-size(guest), 8 - size(guest), std::ptrdiff_t{},
                                                    size(host) - 8, size(host)}) {
                    edits.push_back(placing({host, guest, offset}));
                }
            }
        }
    }
    for (const Placement& alias : call.aliases) {
        edits.push_back(placing(alias));
    }
    return edits;
}

std::vector<Edit> number_edits(const Call& call) {
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        for_each_number(call.arguments[i], [&](const Field& field, std::size_t at) {
            const Word word = read(call.arguments[i].bytes, at, field.rule.width);
            if (!call.arguments[i].null && (word != 0 || field.rule.type != Type::address)) {
                edits.push_back({Edit::Kind::number, i, static_cast<std::ptrdiff_t>(at), word});
            }
        });
    }
    return edits;
}

std::vector<Word> probes(const Edit& edit, const Call& call) {
    const Rule& rule = field_of(edit, call).rule;
    if (rule.type == Type::address) {
        return {0};
    }
    std::vector<Word> words{edit.word - 1, edit.word + 1};
    if (rule.type == Type::real) {
        for (const double x : real_probes) {
            words.push_back(std::bit_cast<Word>(x));
        }
    } else if (rule.width == sizeof(Word)) {
        words.insert(words.end(), std::begin(wide_probes), std::end(wide_probes));
    } else {
        words.insert(words.end(), std::begin(narrow_probes), std::end(narrow_probes));
        words.insert(words.end(), {edit.word - 8, edit.word + 8});
    }
    return words;
}

} // namespace verify::contract
