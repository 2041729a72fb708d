#include "reference/dynamics/splitting.hpp"

#include <map>

#include "reference/ode/series.hpp"

namespace reference::dynamics {
namespace {

/// As the papers print it: the first weights of each kind. Symmetry and a sum of 1 give the rest.
struct PublishedSplitting {
    bool begins_with_drift;
    std::vector<const char*> drifts;
    std::vector<const char*> kicks;
};

// Blanes and Moan (2002), SRKN_6^b and SRKN_14^a; Blanes, Casas and Escorihuela-Tomas (2022), A_19.
const PublishedSplitting& published_splitting(unsigned order) {
    static const std::map<unsigned, PublishedSplitting> all{
        {2, {false, {}, {}}},
        {4,
         {false,
          {"0.245298957184271", "0.604872665711080"},
          {"0.0829844064174052", "0.396309801498368", "-0.0390563049223486"}}},
        {6,
         {true,
          {"0.0378593198406116", "0.102635633102435", "-0.0258678882665587", "0.314241403071447",
           "-0.130144459517415", "0.106417700369543", "-0.00879424312851058"},
          {"0.09171915262446165", "0.183983170005006", "-0.05653436583288827",
           "0.004914688774712854", "0.143761127168358", "0.328567693746804"}}},
        {8,
         {true,
          {"0.0505805", "0.149999", "-0.0551795510771615573511026950361",
           "0.423755898835337951482264998051", "-0.213495353584659048059672194633",
           "-0.0680769774574032619111630736274", "0.227917056974013435948887201671",
           "-0.235373619381058906524740047732", "0.387413869179878047816794031058"},
          {"0.129478606560536730662493794395", "0.222257260092671143423043559581",
           "-0.0577514893325147204757023246320", "-0.0578312262103924910221345032763",
           "0.103087297437175356747933252265", "-0.140819612554090768205554103887",
           "0.0234462603492826276699713718626", "0.134854517356684096617882205068",
           "0.0287973821073779306345172160211"}}}};
    return all.at(order);
}

ode::Numbers palindrome(const std::vector<const char*>& first, std::size_t count) {
    ode::Numbers weights(count);
    ode::Number rest = 1;
    for (std::size_t i = 0; i < first.size(); ++i) {
        weights[i] = weights[count - 1 - i] = ode::Number::decimal(first[i]);
        rest = rest - 2 * weights[i];
    }
    const std::size_t middle = first.size();
    weights[middle] = weights[count - 1 - middle] = count % 2 == 0 ? rest / 2 : rest;
    return weights;
}

} // namespace

std::vector<Wide> split(const System& system, unsigned order, double start, double end,
                        std::size_t step_count, std::span<const double> state) {
    const WorkingPrecision precision(127);
    const auto& [begins_with_drift, first_drifts, first_kicks] = published_splitting(order);
    // The kind that begins a step also ends it, so it has one weight more.
    const std::size_t inner = first_drifts.size() + first_kicks.size() + 1;
    const ode::Numbers drifts = palindrome(first_drifts, inner + (begins_with_drift ? 1 : 0));
    const ode::Numbers kicks = palindrome(first_kicks, inner + (begins_with_drift ? 0 : 1));

    ode::Series f(system);
    const std::size_t count = state.size() / 2;
    const ode::Number h = (ode::Number(end) - start) / static_cast<double>(step_count);
    ode::Number time = start;
    ode::Numbers y(state.begin(), state.end());
    for (std::size_t step = 0; step < step_count; ++step) {
        for (std::size_t k = 0; k <= 2 * inner; ++k) {
            if ((k % 2 == 0) == begins_with_drift) {
                time += drifts[k / 2] * h;
                for (std::size_t i = 0; i < count; ++i) {
                    y[i] += drifts[k / 2] * h * y[count + i];
                }
            } else {
                const ode::Numbers rate = f.values(time, y);
                for (std::size_t i = count; i < 2 * count; ++i) {
                    y[i] += kicks[k / 2] * h * rate[i];
                }
            }
        }
    }
    return widen(y);
}

} // namespace reference::dynamics
