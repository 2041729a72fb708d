// Every two arrays of every batch call, made to touch and to overlap from either side.
#include "verify/oracles/batch/scenario.hpp"

#include <algorithm>
#include <cstring>

namespace verify::batch::overlaps_claims {
namespace {

/// Even, so that an array of statuses ends where a double may start.
constexpr std::size_t count = 4;

enum class Shift { just_before, into_start, level, into_end, just_after };
constexpr std::size_t shifts = 5;

struct Array {
    std::string_view name;
    std::size_t width;
    std::size_t length;
    bool written;
    bool by_body = true;
    std::byte* start = nullptr;

    std::size_t bytes() const { return width * length; }
};

/// The inputs, the outputs and then the rest, as Pointers lists them.
std::vector<Array> arrays_of(const Function& function) {
    std::vector<Array> arrays;
    for (const Field& field : numbers_of(function.inputs)) {
        arrays.push_back({field.name, sizeof(double), count, false});
    }
    for (const Field& field : numbers_of(function.outputs)) {
        arrays.push_back({field.name, width_of(field), count, true});
    }
    arrays.push_back({"out_statuses", sizeof(Status), count, true});
    if (function.kind != Kind::force) {
        arrays.push_back({"out_failed_count", sizeof(std::size_t), 1, true, false});
    }
    if (function.kind == Kind::step) {
        arrays.push_back({"workspace", sizeof(double), abi::batch_workspace_count, true, false});
    }
    return arrays;
}

Pointers pointers_to(const Function& function, const std::vector<Array>& arrays,
                     std::size_t first) {
    std::vector<void*> all;
    all.reserve(arrays.size() + 2);
    for (const Array& array : arrays) {
        all.push_back(array.start - (array.by_body ? first * array.width : 0));
    }
    all.resize(all.size() + 2);
    const auto outputs = all.begin() + std::ssize(numbers_of(function.inputs));
    const auto rest = outputs + std::ssize(numbers_of(function.outputs));
    return {{all.begin(), outputs},        {outputs, rest},
            static_cast<Status*>(rest[0]), static_cast<std::size_t*>(rest[1]),
            static_cast<double*>(rest[2]), arrays.back().length};
}

std::byte* shifted(const Array& host, const Array& guest, Shift shift) {
    switch (shift) {
    case Shift::just_before:
        return host.start - guest.bytes();
    case Shift::into_start:
        return host.start - guest.bytes() + sizeof(double);
    case Shift::into_end:
        return host.start + host.bytes() - sizeof(double);
    case Shift::just_after:
        return host.start + host.bytes();
    default:
        return host.start;
    }
}

void judge_pair(const Engine& engine, const Function& function, const Input& in,
                Findings& findings) {
    const auto host = static_cast<std::size_t>(in[0]);
    const auto guest = static_cast<std::size_t>(in[1]);
    const auto shift = static_cast<Shift>(in[2]);
    Common common = populate(engine, function, {host + guest, count, 0, {}, true}).common;
    std::vector<Array> arrays = arrays_of(function);

    // The arrays lie in order, and the guest has room on either side of its host.
    std::size_t size = 1024 + 2 * arrays.at(guest).bytes();
    for (const Array& array : arrays) {
        size += array.bytes();
    }
    std::vector<double> memory(size / sizeof(double), 0.5);
    auto* next = reinterpret_cast<std::byte*>(memory.data()) + 1024;
    for (std::size_t i = 0; i < arrays.size(); ++i) {
        const std::size_t room = i == host ? arrays[guest].bytes() : 0;
        arrays[i].start = next + room;
        next += arrays[i].bytes() + 2 * room;
    }
    arrays[guest].start = shifted(arrays.at(host), arrays[guest], shift);

    const std::vector<double> before = memory;
    const Status status = function.batch(common, pointers_to(function, arrays, common.range.first));
    const std::string message = last_message(engine);
    findings.result(status);

    const bool in_place =
        shift == Shift::level && host < function.in_place && guest == host + common.shared.size();
    if (shift == Shift::just_before || shift == Shift::just_after || in_place ||
        !arrays[guest].written) {
        findings.holds("allowed", status == ok, message);
        return;
    }
    const auto names = [&](const Array& array) { return message.find(array.name) != message.npos; };
    findings.holds("refused", status == MATH_ENGINE_STATUS_INVALID_ARGUMENT, "the status");
    findings.holds("wording", names(arrays[host]) || names(arrays[guest]), message);
    findings.holds("refused", std::memcmp(memory.data(), before.data(), size) == 0, "a write");
}

Study overlaps(const Function& function) {
    std::vector<Input> table;
    const std::size_t arrays = arrays_of(function).size();
    for (std::size_t guest = 0; guest < arrays; ++guest) {
        for (std::size_t host = 0; host < guest; ++host) {
            table.push_back({static_cast<double>(host), static_cast<double>(guest)});
        }
    }
    const std::size_t pairs = table.size();
    return {
        .id = "batch." + std::string(function.id) + ".overlaps",
        .subject = "Batches",
        .claims = {{"refused", "A written array that overlaps another is refused, and "
                               "nothing is written."},
                   engine_claim("wording",
                                "The message about two arrays that overlap names one of them."),
                   {"allowed", "Arrays may touch, inputs may overlap, and a state may be "
                               "updated in place."}},
        .cases = {shifts * pairs, shifts * pairs, shifts * pairs},
        .fields = {"host", "guest", "shift"},
        .draw =
            [table](Random& /*random*/, std::uint64_t index) {
                Input in = table[index / shifts % table.size()];
                in.push_back(static_cast<double>(index % shifts));
                return in;
            },
        .judge = [&function](const Engine& engine, const Input& in,
                             Findings& findings) { judge_pair(engine, function, in, findings); },
        .since = function.since};
}

void add_studies(std::vector<Study>& studies) {
    for (const Function& function : all_functions()) {
        if (!function.is_composite()) { // The step cannot see the arrays of its force.
            studies.push_back(overlaps(function));
        }
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::batch::overlaps_claims
