#include "verify/oracles/motion/query.hpp"

#include "verify/framework/hash.hpp"

namespace verify {

Query described(Query query, std::string_view function, const std::vector<double>& example) {
    abi::Function call = abi::find_function(function);
    if (call.has("out_output")) {
        call.set_word("input.kind", query.model);
    }
    if (!call.arguments.front().inside.empty()) {
        query.rules.push_back(Rule::aliasing);
    }
    const Caller caller(call);
    query.ask = caller;
    query.fields = caller.fields;
    query.takes_context = call.has("context");
    query.result = call.arguments.back().layout;
    std::size_t next = 0;
    for (Field& field : query.fields) {
        field.example = field.optional ? field.example : example.at(next++);
    }
    return query;
}

std::string_view name_of_status(math_engine_status_t status) {
    return status <= 0 && status >= abi::degenerate ? abi::status_names[-status]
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
