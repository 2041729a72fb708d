#include "verify/oracles/contract/edit.hpp"

#include "verify/oracles/contract/staging.hpp"

#include <fmt/format.h>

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

} // namespace

const Number& number_of(const Edit& edit, const Call& call) {
    const Number* found = nullptr;
    call.arguments.at(edit.argument).for_each_number([&](const Number& number, std::size_t at) {
        found = at == static_cast<std::size_t>(edit.offset) ? &number : found;
    });
    if (found == nullptr) {
        throw std::out_of_range("the call has no number there");
    }
    return *found;
}

void apply(const Edit& edit, Call& call) {
    Argument& argument = call.arguments.at(edit.argument);
    if (edit.kind == Edit::Kind::number) {
        write(argument.bytes, static_cast<std::size_t>(edit.offset), number_of(edit, call).rule,
              edit.word);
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
    const Argument& argument = call.arguments.at(edit.argument);
    switch (edit.kind) {
    case Edit::Kind::null:
        return fmt::format("{} is {}", argument.name, argument.null ? "not NULL" : "NULL");
    case Edit::Kind::place:
        return fmt::format("{} starts at byte {} of {}", argument.name, edit.offset,
                           call.arguments.at(edit.word).name);
    case Edit::Kind::number: {
        const Number& number = number_of(edit, call);
        return fmt::format("{}{}{} (byte {}) is {}", argument.name, number.path.empty() ? "" : ".",
                           number.path, edit.offset,
                           number.rule.kind == Kind::real
                               ? fmt::to_string(std::bit_cast<double>(edit.word))
                               : fmt::to_string(edit.word));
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
            if (!call.may_overlap(host, guest)) {
                // Just before, one double in, level, one double short of clear, just after.
                for (const std::ptrdiff_t offset : {-size(guest), 8 - size(guest), std::ptrdiff_t{},
                                                    size(host) - 8, size(host)}) {
                    edits.push_back({Edit::Kind::place, guest, offset, host});
                }
            }
        }
    }
    for (std::size_t guest = 0; guest < call.arguments.size(); ++guest) {
        if (const std::string_view path = call.arguments[guest].inside; !path.empty()) {
            edits.push_back({Edit::Kind::place, guest,
                             static_cast<std::ptrdiff_t>(call.number(path).offset),
                             call.index_of(path)});
        }
    }
    return edits;
}

std::vector<Edit> number_edits(const Call& call) {
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        call.arguments[i].for_each_number([&](const Number& number, std::size_t at) {
            const Word word = read(call.arguments[i].bytes, at, number.rule);
            if (!call.arguments[i].null && (word != 0 || number.rule.kind != Kind::address)) {
                edits.push_back({Edit::Kind::number, i, static_cast<std::ptrdiff_t>(at), word});
            }
        });
    }
    return edits;
}

std::vector<Word> probes(const Edit& edit, const Call& call) {
    const Rule& rule = number_of(edit, call).rule;
    if (rule.kind == Kind::address) {
        return {0};
    }
    std::vector<Word> words{edit.word - 1, edit.word + 1};
    if (rule.kind == Kind::real) {
        for (const double x : real_probes) {
            words.push_back(std::bit_cast<Word>(x));
        }
    } else if (rule.kind == Kind::byte) {
        words.insert(words.end(), {0, '\n', '#', '(', '\\', 0x80, 0xe2, 0xff});
    } else if (rule.width() == sizeof(Word)) {
        words.insert(words.end(), std::begin(wide_probes), std::end(wide_probes));
    } else {
        words.insert(words.end(), std::begin(narrow_probes), std::end(narrow_probes));
        words.insert(words.end(), {edit.word - 8, edit.word + 8});
        for (Word bit = 1; bit <= rule.added_bits; bit *= 2) {
            if ((bit & rule.added_bits) != 0) {
                words.insert(words.end(), {bit, edit.word ^ bit, edit.word ^ (2 * bit)});
            }
        }
    }
    return words;
}

} // namespace verify::contract
