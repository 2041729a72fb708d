// Butcher's order conditions, one for each rooted tree, in rational arithmetic.
#pragma once

#include "verify/proofs/tableaux/literals.hpp"

namespace verify::proofs {

struct Tree {
    unsigned order;
    unsigned long density;
    Row stage_weights;
    std::size_t last_branch; ///< Branches are added in the list's order, so no tree comes twice.
};

/// Every rooted tree of at most `order` nodes, with its elementary weights under the matrix a.
std::vector<Tree> rooted_trees(const Matrix& a, unsigned order);

/// The largest defect among the conditions for `weights` to reach that fraction of a step.
mpq_class largest_defect(const std::vector<Tree>& trees, const Row& weights,
                         const mpq_class& fraction);

} // namespace verify::proofs
