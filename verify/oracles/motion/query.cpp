#include "verify/oracles/motion/query.hpp"

#include "verify/framework/hash.hpp"

namespace verify {

bool admits(Domain domain, double value) {
    switch (domain) {
    case Domain::non_negative:
        return value >= 0;
    case Domain::positive:
        return value > 0;
    case Domain::below_one:
        return value >= 0 && value < 1;
    case Domain::unit_tolerance:
        return value >= 0x1p-50 && value <= 0.5;
    default:
        return true;
    }
}

std::string_view describe(Domain domain) {
    constexpr std::array<std::string_view, 5> phrases{"finite", "0 or more", "positive",
                                                      "in [0, 1)", "in [2^-50, 0.5]"};
    return phrases.at(static_cast<std::size_t>(domain));
}

std::string_view name_of_status(math_engine_status_t status) {
    constexpr std::array<std::string_view, 8> names{
        "OK",          "INVALID_ARGUMENT", "INVALID_SIZE", "UNSUPPORTED_VERSION",
        "UNSUPPORTED", "NON_FINITE",       "OVERFLOW",     "DEGENERATE"};
    return status <= 0 && status > -std::ssize(names) ? names.at(static_cast<std::size_t>(-status))
                                                      : "a status that no query has";
}

Question question_about(std::span<const double> values, std::uint32_t mode) {
    return {mode, values, std::max<std::uint64_t>(hash_of(values), 1)};
}

std::span<const Mode> modes_of(const Query& query) {
    static constexpr std::array<Mode, 1> none{{{0, "", "any"}}};
    return query.takes_context ? std::span<const Mode>(query_modes) : none;
}

std::string study_id(const Query& query, const Mode& mode, std::string_view region) {
    return ("motion." + query.id + '.')
        .append(mode.id)
        .append(mode.id.empty() ? "" : ".")
        .append(region);
}

const std::vector<Query>& all_queries() {
    static const std::vector<Query> queries{
        linear_query(),     relative_query(),     aerodynamic_query(),
        spin_decay_query(), legacy_scale_query(), spring_query(),
        avoidance_query(),  encirclement_query(), normalize_query()};
    return queries;
}

const Query& find_query(std::string_view id) {
    std::string known;
    for (const Query& query : all_queries()) {
        if (query.id == id) {
            return query;
        }
        known += (known.empty() ? "" : ", ") + query.id;
    }
    throw std::runtime_error("there is no query '" + std::string(id) + "'; choose from " + known);
}

} // namespace verify
