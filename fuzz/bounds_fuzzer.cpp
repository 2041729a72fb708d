// Every query's error bound against MPFR. A case starts as the query's example, which is valid.
#include "fuzz/reader.hpp"
#include "verify/oracles/motion/query.hpp"

using namespace verify;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Reader reader(data, size);
    const Query& query = reader.pick(all_queries());
    const Mode& mode = reader.pick(query_modes);
    std::vector<double> values;
    for (const Field& field : query.fields) {
        values.push_back(field.example);
    }
    reader.rewrite(values);

    Violations violations;
    examine(query, Engine::linked(), {mode.value, values}).verdict.report(violations);
    fuzz::require_none(violations, [&] {
        return query.id + " in " + std::string(mode.title) + " of" + fuzz::hexadecimal(values);
    });
    return 0;
}
