#include "verify/proofs/tableaux/trees.hpp"

#include <algorithm>

namespace verify::proofs {
namespace {

mpq_class dot(const Row& x, const Row& y) {
    mpq_class sum;
    for (std::size_t i = 0; i < x.size(); ++i) {
        sum += x[i] * y[i];
    }
    return sum;
}

Tree graft(const Matrix& a, const Tree& trunk, const Tree& branch, std::size_t branch_index) {
    const unsigned order = trunk.order + branch.order;
    Tree tree{order, trunk.density / trunk.order * branch.density * order, trunk.stage_weights,
              branch_index};
    for (std::size_t i = 0; i < a.size(); ++i) {
        tree.stage_weights[i] *= dot(a[i], branch.stage_weights);
    }
    return tree;
}

} // namespace

std::vector<Tree> rooted_trees(const Matrix& a, unsigned order) {
    std::vector<Tree> trees{{1, 1, Row(a.size(), 1), 0}};
    for (unsigned nodes = 2; nodes <= order; ++nodes) {
        const std::size_t smaller = trees.size();
        for (std::size_t trunk = 0; trunk < smaller; ++trunk) {
            for (std::size_t branch = trees[trunk].last_branch; branch < smaller; ++branch) {
                if (trees[trunk].order + trees[branch].order == nodes) {
                    trees.push_back(graft(a, trees[trunk], trees[branch], branch));
                }
            }
        }
    }
    return trees;
}

mpq_class largest_defect(const std::vector<Tree>& trees, const Row& weights,
                         const mpq_class& fraction) {
    mpq_class largest;
    for (const Tree& tree : trees) {
        mpq_class exact(1, tree.density);
        for (unsigned i = 0; i < tree.order; ++i) {
            exact *= fraction;
        }
        largest = std::max<mpq_class>(largest, abs(dot(weights, tree.stage_weights) - exact));
    }
    return largest;
}

} // namespace verify::proofs
