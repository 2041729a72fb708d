#include "verify/problems/published.hpp"

#include <array>

#include "verify/problems/from_model.hpp"

namespace verify::problems {
namespace {

constexpr std::size_t stars = 7;

std::vector<Figure> in_plane(double x, double y, double vx, double vy) {
    return {{0, x}, {1, y}, {3, vx}, {4, vy}};
}

} // namespace

Problem orbit(const std::string& name, double eccentricity, double duration) {
    return rigid_problem(name, example("kepler").with("e", eccentricity)).lasting(duration);
}

Published arenstorf() {
    const Problem problem = rigid_problem("Arenstorf", example("arenstorf"));
    const std::vector<double>& start = problem.start;
    return {problem, "Hairer, Nørsett and Wanner, Solving Ordinary Differential Equations I",
            in_plane(start[0], start[1], start[3], start[4]), 1e-10};
}

Published pleiades() {
    constexpr std::array<std::array<double, 4>, stars> end{{
        {0.3706139143970502, -3.943437585517392, 3.417003806314313, -3.741244961234010},
        {3.237284092057233, -3.271380973972550, 1.354584501625501, 0.3773459685750630},
        {-3.222559032418324, 5.225081843456543, -2.590065597810775, 0.9386858869551073},
        {0.6597091455775310, -2.590612434977470, 2.025053734714242, 0.3667922227200571},
        {0.3425581707156584, 1.198213693392275, -1.155815100160448, -0.3474046353808490},
        {1.562172101400631, -0.2429682344935824, -0.8072988170223021, 2.344915448180937},
        {-0.7003092922212495, 1.091449240428980, 0.5952396354208710, -1.947020434263292},
    }};
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < 4 * stars; ++i) {
        figures.push_back({i, end[i % stars][i / stars]});
    }
    return {second_order_problem("Pleiades", example("pleiades")),
            "Test Set for IVP Solvers, University of Bari", figures, 2e-11};
}

std::vector<Published> detest() {
    const std::string source = "DETEST: Enright and Pryce, ACM TOMS Algorithm 648";
    return {
        {orbit("D1", 0.1, 20), source,
         in_plane(0.2198835352008397, 0.9427076846341813, -0.9787659841058176, 0.3287977990962036),
         1e-13},
        {orbit("D3", 0.5, 20), source,
         in_plane(-0.5780432953035361, 0.8633840009194193, -0.9595083730380727,
                  -0.06504915126712089),
         1e-13},
        {orbit("D5", 0.9, 20), source,
         in_plane(-1.295266250987574, 0.4003938963792321, -0.6775390924707566, -0.1270838154278686),
         1e-13},
        {rigid_problem("B5", example("euler_body")),
         source,
         {{10, -0.9396570798729192}, {11, -0.3421177754000779}, {12, 0.7414126596199957}},
         4e-15},
        {rigid_problem("E4", example("fall_with_drag")),
         source,
         {{1, 33.95091444646555}, {4, 0.2767822659672869}},
         4e-13},
    };
}

} // namespace verify::problems
