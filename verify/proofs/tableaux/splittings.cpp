// Each splitting as its header writes it meets the order conditions of a Runge-Kutta-Nystrom
// method, and the engine's doubles are those numbers rounded. Every order's twin claims one more.
#include "ode/tableaux/splittings.hpp"
#include "verify/proofs/driver/obligation.hpp"
#include "verify/proofs/driver/text.hpp"
#include "verify/proofs/tableaux/literals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace verify::proofs {
namespace {

struct Splitting {
    unsigned order;
    std::span<const double> compiled;
    double tolerance;       ///< What its printed digits leave.
    std::size_t tree_count; ///< Of special Nystrom trees, up to its order.

    Row written() const {
        return read_literals(read_file(MATH_ENGINE_SOURCE_DIR "/src/ode/tableaux/splittings.hpp"),
                             fmt::format("splitting_{}", order), compiled.size())
            .at(0);
    }
};

/// The weight of each kick, and the fraction of the step at which it comes.
struct Kicks {
    explicit Kicks(Row weights) {
        const Row half = weights;
        weights.insert(weights.end(), half.rbegin() + 1, half.rend());
        for (std::size_t k = 0; k < weights.size(); k += 2) {
            b.push_back(weights[k]);
            c.emplace_back(k == 0 ? mpq_class(0) : mpq_class(c.back() + weights[k - 1]));
        }
    }

    Row b;
    Row c;
};

/// An elementary differential's share in a position or an acceleration. In the true solution that
/// is `factor` s^`degree` at the fraction s of a step.
struct Share {
    unsigned degree;
    mpq_class factor;
    Row at_kicks;
    std::size_t last_branch = 0; ///< Branches join in the list's order, so no tree comes twice.
};

Share integrated_twice(const Share& acceleration, const Kicks& kicks) {
    const unsigned degree = acceleration.degree + 2;
    Share position{degree, acceleration.factor / ((degree - 1) * degree), Row(kicks.c.size())};
    for (std::size_t i = 0; i < kicks.c.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            position.at_kicks[i] +=
                kicks.b[j] * (kicks.c[i] - kicks.c[j]) * acceleration.at_kicks[j];
        }
    }
    return position;
}

/// Those in the acceleration, each a product of shares in the position.
std::vector<Share> nystrom_trees(const Kicks& kicks, unsigned order) {
    std::vector<Share> trees{{0, 1, Row(kicks.c.size(), 1)}};
    std::vector<Share> branches{{1, 1, kicks.c}, integrated_twice(trees[0], kicks)};
    for (unsigned degree = 1; degree < order; ++degree) {
        const std::size_t known = trees.size();
        for (std::size_t t = 0; t < known; ++t) {
            for (std::size_t k = trees[t].last_branch; k < branches.size(); ++k) {
                if (trees[t].degree + branches[k].degree != degree) {
                    continue;
                }
                Share tree{degree, trees[t].factor * branches[k].factor, trees[t].at_kicks, k};
                for (std::size_t i = 0; i < tree.at_kicks.size(); ++i) {
                    tree.at_kicks[i] *= branches[k].at_kicks[i];
                }
                trees.push_back(tree);
                branches.push_back(integrated_twice(tree, kicks));
            }
        }
    }
    return trees;
}

/// Among the conditions on the velocity and on the position at the end of the step.
mpq_class largest_defect(const Kicks& kicks, unsigned order) {
    mpq_class largest = abs(kicks.c.back() - 1);
    for (const Share& tree : nystrom_trees(kicks, order)) {
        mpq_class velocity = -tree.factor / (tree.degree + 1);
        for (std::size_t i = 0; i < kicks.b.size(); ++i) {
            velocity += kicks.b[i] * tree.at_kicks[i];
        }
        largest = std::max<mpq_class>(largest, abs(velocity));
        if (const Share position = integrated_twice(tree, kicks); position.degree <= order) {
            largest = std::max<mpq_class>(largest, abs(position.at_kicks.back() - position.factor));
        }
    }
    return largest;
}

Check stays_in_the_step(const Splitting& splitting) {
    return native([=](std::ostream&) {
        const Kicks kicks(splitting.written());
        return nystrom_trees(kicks, splitting.order).size() == splitting.tree_count &&
               std::ranges::all_of(kicks.c, [](const mpq_class& c) { return c >= 0 && c <= 1; });
    });
}

Obligation has_order(const Splitting& splitting) {
    const auto reaches = [=](unsigned claimed) {
        return native([=](std::ostream& remarks) {
            const mpq_class defect = largest_defect(Kicks(splitting.written()), claimed);
            remarks << "largest defect " << defect.get_d();
            return defect <= splitting.tolerance;
        });
    };
    return {fmt::format("tableau.splitting_{}.order", splitting.order),
            fmt::format("The conditions of all {} Nystrom trees of order {} hold within {}.",
                        splitting.tree_count, splitting.order, splitting.tolerance),
            reaches(splitting.order), reaches(splitting.order + 1), stays_in_the_step(splitting)};
}

Obligation rounding(const Splitting& splitting) {
    const auto is_rounded = [=](const std::vector<double>& doubles) {
        return native([=](std::ostream&) {
            return std::ranges::equal(doubles, splitting.written(), is_nearest);
        });
    };
    const std::vector<double> compiled(splitting.compiled.begin(), splitting.compiled.end());
    std::vector<double> one_ulp_off = compiled;
    one_ulp_off.back() = std::nextafter(compiled.back(), HUGE_VAL);
    return {fmt::format("tableau.splitting_{}.rounding", splitting.order),
            "Each of the engine's doubles is the nearest to the number that meets the conditions.",
            is_rounded(compiled), is_rounded(one_ulp_off), stays_in_the_step(splitting)};
}

std::vector<Obligation> obligations() {
    using namespace math_engine::tableaux;
    std::vector<Obligation> all;
    for (const Splitting& splitting :
         {Splitting{4, splitting_4, 1e-15, 7}, Splitting{6, splitting_6, 1e-15, 23},
          Splitting{8, splitting_8, 1e-28, 79}}) {
        all.insert(all.end(), {has_order(splitting), rounding(splitting)});
    }
    return all;
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs
