// Each tableau as its header writes it meets the order conditions, and the engine's doubles are
// those numbers rounded. Every order's twin claims one order more.
#include "ode/tableaux/dormand_prince_54.hpp"
#include "ode/tableaux/dormand_prince_853.hpp"
#include "ode/tableaux/rk4.hpp"
#include "verify/proofs/driver/obligation.hpp"
#include "verify/proofs/driver/text.hpp"
#include "verify/proofs/tableaux/trees.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <numeric>

namespace verify::proofs {
namespace {

/// The count of rooted trees with at most n nodes.
constexpr std::size_t condition_count[] = {0, 1, 2, 4, 8, 17, 37, 85, 200};

using Doubles = std::vector<std::vector<double>>;

template <std::size_t N>
Doubles compiled(const double (&row)[N]) {
    return {{row, row + N}};
}

template <std::size_t M, std::size_t N>
Doubles compiled(const double (&rows)[M][N]) {
    Doubles all;
    for (const auto& row : rows) {
        all.push_back(compiled(row)[0]);
    }
    return all;
}

struct Tableau {
    std::string name;
    double tolerance; ///< 0 for a rational tableau; else what its 30 digits leave.
    std::map<std::string, Doubles> arrays;

    Matrix written(const std::string& array) const {
        return read_literals(read_file(MATH_ENGINE_SOURCE_DIR "/src/ode/tableaux/" + name + ".hpp"),
                             array, arrays.at("a").size());
    }
};

/// What the conditions assume: the method is explicit, and c holds the sums of a's rows.
bool is_explicit_and_consistent(const Tableau& tableau) {
    const Matrix a = tableau.written("a");
    const Row c = tableau.written("c").at(0);
    for (std::size_t i = 0; i < c.size(); ++i) {
        const Row& row = a.at(i);
        if (abs(std::accumulate(row.begin(), row.end(), mpq_class()) - c[i]) > tableau.tolerance ||
            std::any_of(row.begin() + static_cast<long>(i), row.end(),
                        [](const mpq_class& x) { return x != 0; })) {
            return false;
        }
    }
    return true;
}

/// The weights that reach a fraction of the step.
using Weights = std::function<Row(const mpq_class& fraction)>;

/// A dense output's defects are polynomials of degree below 9 that vanish at 0, so 8 more points
/// settle them. Other weights have the one point 1.
Obligation has_order(const Tableau& tableau, const char* part, unsigned order,
                     const Weights& weights, unsigned points = 1) {
    const auto reaches = [=](unsigned claimed) {
        return native([=](std::ostream& remarks) {
            const std::vector<Tree> trees = rooted_trees(tableau.written("a"), claimed);
            mpq_class defect;
            for (unsigned i = 1; i <= points; ++i) {
                const mpq_class fraction = mpq_class(i) / points;
                defect = std::max(defect, largest_defect(trees, weights(fraction), fraction));
            }
            remarks << "largest defect " << defect.get_d();
            return defect <= tableau.tolerance;
        });
    };
    return {fmt::format("tableau.{}.{}", tableau.name, part),
            fmt::format("All {} conditions of order {} hold {}.", condition_count[order], order,
                        tableau.tolerance == 0 ? "exactly"
                                               : fmt::format("within {}", tableau.tolerance)),
            reaches(order), reaches(order + 1), native([=](std::ostream&) {
                return is_explicit_and_consistent(tableau) &&
                       rooted_trees(tableau.written("a"), order).size() == condition_count[order];
            })};
}

Weights row_of(const Tableau& tableau, const char* array, std::size_t row) {
    return [=](const mpq_class&) { return tableau.written(array).at(row); };
}

Weights less_error(const Tableau& tableau, std::size_t result_stage) {
    return [=](const mpq_class&) {
        Row weights = tableau.written("a").at(result_stage);
        const Row error = tableau.written("error").at(0);
        for (std::size_t j = 0; j < weights.size(); ++j) {
            weights[j] -= error[j];
        }
        return weights;
    };
}

/// The form given in dormand_prince_54.hpp.
Weights dense_output(const Tableau& tableau, std::size_t result_stage) {
    return [=](const mpq_class& s) {
        const mpq_class t = 1 - s;
        const Matrix dense = tableau.written("dense");
        Row weights = tableau.written("a").at(result_stage);
        for (std::size_t j = 0; j < weights.size(); ++j) {
            mpq_class correction;
            for (std::size_t i = dense.size(); i-- > 0;) {
                correction = dense[i][j] + (i % 2 == 0 ? s : t) * correction;
            }
            weights[j] = s * s * ((3 - 2 * s) * weights[j] + t * t * correction);
        }
        weights[0] += s * t * t;
        weights[result_stage] -= s * s * t;
        return weights;
    };
}

Check is_rounded(const Tableau& tableau) {
    return native([=](std::ostream& remarks) {
        for (const auto& [array, rows] : tableau.arrays) {
            const Matrix written = tableau.written(array);
            for (std::size_t i = 0; i < rows.size(); ++i) {
                for (std::size_t j = 0; j < rows[i].size(); ++j) {
                    if (!is_nearest(rows[i][j], written.at(i).at(j))) {
                        remarks << fmt::format("{}, row {}, column {}", array, i, j);
                        return false;
                    }
                }
            }
        }
        return true;
    });
}

Obligation rounding(const Tableau& tableau) {
    Tableau one_ulp_off = tableau;
    double& changed = one_ulp_off.arrays.at("a").back().front();
    changed = std::nextafter(changed, HUGE_VAL);
    return {"tableau." + tableau.name + ".rounding",
            "Each of the engine's doubles is the nearest to the number that meets the conditions.",
            is_rounded(tableau), is_rounded(one_ulp_off),
            native([=](std::ostream&) { return is_explicit_and_consistent(tableau); })};
}

template <class Pair>
Tableau add_pair(std::vector<Obligation>& all, const char* name, double tolerance,
                 unsigned embedded_order) {
    Tableau tableau{name,
                    tolerance,
                    {{"a", compiled(Pair::a)},
                     {"c", compiled(Pair::c)},
                     {"error", compiled(Pair::error)},
                     {"dense", compiled(Pair::dense)}}};
    constexpr std::size_t result = Pair::result_stage;
    all.push_back(has_order(tableau, "order", Pair::order, row_of(tableau, "a", result)));
    all.push_back(has_order(tableau, "embedded", embedded_order, less_error(tableau, result)));
    all.push_back(has_order(tableau, "dense", Pair::order - 1, dense_output(tableau, result), 8));
    return tableau;
}

std::vector<Obligation> obligations() {
    using namespace math_engine::tableaux;
    const Tableau rk4{
        "rk4", 0, {{"a", compiled(Rk4::a)}, {"b", compiled(Rk4::b)}, {"c", compiled(Rk4::c)}}};
    std::vector<Obligation> all{has_order(rk4, "order", Rk4::order, row_of(rk4, "b", 0)),
                                rounding(rk4)};

    const Tableau fifth = add_pair<DormandPrince54>(all, "dormand_prince_54", 0, 4);
    all.push_back(rounding(fifth));

    Tableau eighth = add_pair<DormandPrince853>(all, "dormand_prince_853", 1e-26, 5);
    eighth.arrays["third_order"] = compiled(DormandPrince853::third_order);
    all.push_back(has_order(eighth, "third_order", 3, row_of(eighth, "third_order", 0)));
    all.push_back(rounding(eighth));
    return all;
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs
