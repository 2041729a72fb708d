#include "verify/oracles/ensemble/judge.hpp"

#include "verify/oracles/contract/call.hpp"

#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace verify::ensemble {
namespace {

constexpr std::size_t least_margin = 64;
/// What a workspace holds: a quiet and a signalling NaN, a huge number, a subnormal one, or 0.
constexpr std::uint64_t leftovers[] = {~0ULL, 0x7ff0000000000001, 0x7fe5a5a5a5a5a5a5, 3, 0};

std::vector<std::uint64_t> words_of(std::span<const std::byte> bytes) {
    std::vector<std::uint64_t> words((bytes.size() + 7) / 8);
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(words.data()));
    return words;
}

void explain(Ensemble& ensemble, const Attempt& attempt, const Written& expected, NamedArray named,
             std::size_t member, Findings& findings) {
    std::vector<double> numbers;
    for (const double* number : ensemble.numbers_of(member)) {
        numbers.push_back(*number);
    }
    const auto given = words_of(attempt.written.bytes(named.array, member));
    const auto due = words_of(expected.bytes(named.array, member));
    const auto [one, other] = std::ranges::mismatch(given, due);
    findings.note(fmt::format(
        "member {} of {} from {}, with flags {}, is {}\nIts status is {}, and alone {}. Word {} of "
        "{} is {:#x} ({}), and alone {:#x} ({}).",
        member, attempt.range.count, attempt.range.first, attempt.range.flags, numbers,
        attempt.written.status(member), expected.status(member), one - given.begin(), named.name,
        *one, std::bit_cast<double>(*one), *other, std::bit_cast<double>(*other)));
}

/// Whether the array starts as it does in a whole run, and is untouched from there on.
bool is_a_start(const Written& written, const Written& whole, Array array, std::size_t member) {
    const auto given = written.bytes(array, member);
    const auto differs = std::ranges::mismatch(given, whole.bytes(array, member)).in1;
    return std::all_of(differs, given.end(), [](std::byte x) { return x == Written::garbage; });
}

void judge_interrupted(const Written& written, const Written& whole, std::size_t member,
                       Findings& findings) {
    for (const auto& [array, name] : arrays) {
        if (array <= Array::global_error) {
            findings.holds("untouched", written.is_untouched(array, member), name);
        } else if (array <= Array::event_states) {
            findings.holds("same_bits", is_a_start(written, whole, array, member), name);
        }
    }
    const auto count = words_of(written.bytes(Array::event_counts, member));
    const auto records = written.bytes(Array::event_records, member);
    if (count.empty()) {
        return;
    }
    const std::size_t used = count[0] * sizeof(math_engine_event_record_f64_t);
    const auto is_written = [&](std::size_t at) {
        return at < records.size() &&
               records[at + offsetof(math_engine_event_record_f64_t, direction)] !=
                   Written::garbage;
    };
    findings.holds("same_bits",
                   count <= words_of(whole.bytes(Array::event_counts, member)) &&
                       (records.empty() ||
                        (!is_written(used) &&
                         (used == 0 || is_written(used - sizeof(math_engine_event_record_f64_t))))),
                   "the count of events");
}

} // namespace

std::vector<Claim> general_claims() {
    return {{"same_bits", "Each member of an ensemble has the status, the results and the bits of "
                          "its single call, on each path, in any range and among any others."},
            {"untouched", "An ensemble's call leaves alone the members outside its range, the "
                          "state and result of a member that fails, and all beside its workspace."},
            {"status", "An ensemble's call fails only for what its members share, counts those "
                       "that fail, and leaves a message if one does."}};
}

std::string description_of(const Ensemble& ensemble) {
    const Context& context = ensemble.context;
    return fmt::format(
        "{}\nmode {}, tolerances {} and {}, of a unit {}, longest step {}, budget {}",
        ensemble.describe(), context.mode, context.absolute_tolerance, context.relative_tolerance,
        context.unit_tolerance, context.maximum_step_seconds, context.max_evaluations);
}

Singles solve_each_alone(const Ensemble& ensemble) {
    Singles singles{ensemble.blank(), 0};
    for (std::size_t member = 0; member < ensemble.size; ++member) {
        singles.most_steps =
            std::max(singles.most_steps, ensemble.solve_alone(member, singles.written));
    }
    return singles;
}

Attempt::Attempt(const Ensemble& ensemble, const Range& its_range, std::uint64_t seed)
    : range(its_range), written(ensemble.blank()), ensemble_(ensemble),
      margin_(least_margin + mix(seed) % 8),
      workspace_(ensemble.workspace_count() + 2 * margin_,
                 std::bit_cast<double>(Random(seed).pick(leftovers))) {
    std::memset(workspace_.data(), 0x5a, margin_ * sizeof(double));
    std::memset(&workspace_[workspace_.size() - margin_], 0x5a, margin_ * sizeof(double));
}

void Attempt::make_in(Written& shared) {
    status = ensemble_.solve_together(
        range, std::span(workspace_).subspan(margin_, workspace_.size() - 2 * margin_), shared,
        &failed_count);
}

bool Attempt::guards_hold() const {
    const auto is_guard = [](double x) {
        return std::bit_cast<std::uint64_t>(x) == 0x5a5a5a5a5a5a5a5a;
    };
    return std::ranges::all_of(std::span(workspace_).first(margin_), is_guard) &&
           std::ranges::all_of(std::span(workspace_).last(margin_), is_guard);
}

void compare(Ensemble& ensemble, const Attempt& attempt, const Written& expected,
             Findings& findings, const std::function<bool(std::size_t)>& is_exempt) {
    const Written& written = attempt.written;
    const Range& range = attempt.range;
    const bool refused = attempt.status != ok;
    findings.holds("untouched", attempt.guards_hold(), "the words beside the workspace");
    std::size_t failed = 0;
    for (std::size_t member = 0; member <= ensemble.size; ++member) {
        const bool in_range = member >= range.first && member < range.first + range.count;
        if (in_range && refused) {
            // A member's own number may be refused first.
            const Status alone = expected.status(member);
            findings.holds("status",
                           attempt.status == abi::unsupported &&
                               (alone == abi::unsupported || alone == abi::non_finite),
                           "the call was refused");
        }
        if (!in_range || refused) {
            for (const auto& [array, name] : arrays) {
                findings.holds("untouched", written.is_untouched(array, member), name);
            }
            continue;
        }
        failed += written.status(member) != ok ? 1U : 0U;
        if (is_exempt && is_exempt(member)) {
            judge_interrupted(written, expected, member, findings);
            continue;
        }
        for (const NamedArray& named : arrays) {
            const bool kept = named.array <= Array::global_error && written.status(member) != ok;
            if (kept) {
                findings.holds("untouched", written.is_untouched(named.array, member), named.name);
            } else if (!findings.holds("same_bits",
                                       written.agrees_with(expected, named.array, member),
                                       named.name) &&
                       findings.explaining()) {
                explain(ensemble, attempt, expected, named, member, findings);
            }
        }
    }
    findings.holds("status", attempt.failed_count == (refused ? SIZE_MAX : failed),
                   "out_failed_count");
}

void judge(Ensemble& ensemble, std::uint64_t seed, Findings& findings) {
    const Written expected = solve_each_alone(ensemble).written;
    Random random(mix(seed));
    Range part = ensemble.range(path_of(random.bits()));
    part.first = random.index(ensemble.size);
    part.count = 1 + random.index(ensemble.size - part.first);
    for (const Range& range :
         {ensemble.range(), ensemble.range(MATH_ENGINE_BATCH_FLAG_BASELINE), part}) {
        Attempt attempt(ensemble, range, random.bits());
        const std::string stale = contract::fail_on_purpose(ensemble.engine);
        attempt.make();
        compare(ensemble, attempt, expected, findings);
        findings.holds("status",
                       attempt.failed_count == 0 || stale.empty() ||
                           contract::last_message(ensemble.engine) != stale,
                       "a failure left no message");
    }
    for (std::size_t member = 0; member < ensemble.size; ++member) {
        const auto state = expected.bytes(Array::states, member);
        findings.result(expected.status(member));
        findings.result_bytes(state.data(), state.size());
    }
}

} // namespace verify::ensemble
