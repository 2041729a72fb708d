// Every query's error bound against MPFR. A case starts as the query's example, which is valid.
#include "fuzz/subject.hpp"
#include "verify/oracles/motion/query.hpp"

using namespace verify;

namespace {

void ask(const Query& query, fuzz::Reader reader) {
    const Mode& mode = reader.pick(query_modes);
    std::vector<double> values;
    for (const Field& field : query.fields) {
        values.push_back(field.example);
    }
    reader.rewrite(values);

    Violations violations(std::array{claim_of_unassigned_flags()}, fuzz::tiers());
    examine(query, fuzz::engine(), {mode.value, values}).verdict.report(violations);
    fuzz::require_none(violations, [&] {
        return query.id + " in " + std::string(mode.title) + " of" + fuzz::hexadecimal(values);
    });
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::attempt_one_of(all_queries(), {data, size}, ask);
    return 0;
}
