#include "verify/inputs/queries.hpp"

#include "verify/inputs/doubles.hpp"

namespace verify {

std::vector<double> draw_query(Generator generator, Region region, Random& random,
                               std::uint64_t index) {
    Source source(random, region);
    std::vector<double> values = generator(source);
    if (index % 32 == 31) {
        double& victim = values[random.below(values.size())];
        victim = spoiled(random, victim);
    }
    return values;
}

} // namespace verify
