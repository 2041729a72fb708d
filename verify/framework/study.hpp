#pragma once

#include "verify/framework/claim.hpp"
#include "verify/framework/engine.hpp"
#include "verify/framework/findings.hpp"
#include "verify/framework/random.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace verify {

/// All that a case depends on, bit for bit. Small integers (a method, a count) travel as doubles.
using Input = std::vector<double>;

/// Case i is the same in every profile. A profile with no cases leaves the study out.
struct Cases {
    std::uint64_t quick = 1;
    std::uint64_t standard = 1;
    std::uint64_t deep = 1;
};

struct Version {
    int major = 1;
    int minor = 0;

    friend bool operator<(Version a, Version b) {
        return a.major != b.major ? a.major < b.major : a.minor < b.minor;
    }
};

/// Claims that are judged together on the same inputs. One that no case reaches fails.
struct Study {
    std::string id{}; ///< Dotted, from [a-z0-9_]: "motion.linear.subnormal".
    /// The report's heading, "Linear motion". It pools the like-named claims of a subject's
    /// studies.
    std::string subject{};
    std::vector<Claim> claims{};
    Cases cases{};
    std::vector<std::string> fields{}; ///< The name of each element of an input.
    /// Must not call the engine. Left empty, the input is {index}, and its field is named "case".
    std::function<Input(Random& random, std::uint64_t index)> draw{};
    /// Depends on the engine and the input alone. It runs in a worker process, so it may crash.
    std::function<void(const Engine& engine, const Input& input, Findings& findings)> judge{};
    Version since{}; ///< An older engine is not asked: the claims are "not in this version".
    /// If given, nor is an engine whose version string is any other.
    std::string_view only_in_version{};
};

/// At namespace scope in a file of claims: `const Registration registration(add_studies);`
struct Registration {
    using AddStudies = void (*)(std::vector<Study>& studies);
    explicit Registration(AddStudies add_studies) noexcept;
};

/// Every registered study, by id. Throws std::logic_error if one is malformed.
const std::vector<Study>& all_studies();

/// Throws std::runtime_error if there is none.
const Study& find_study(std::string_view id);

/// The input of one case of a run.
Input draw_case(const Study& study, std::uint64_t seed, std::uint64_t index);

/// Judges one input: empty if every claim held, else the violations and how to replay them.
/// Under `contract_only`, a missing function ends the judging and is no violation.
std::string violations(const Study& study, const Engine& engine, const Input& input,
                       Tiers tiers = Tiers::both);

} // namespace verify
