#include "verify/problems/published.hpp"

#include <array>
#include <cmath>

namespace verify::problems {
namespace {

template <class T>
T distance_cubed(const T& x, const T& y) {
    using std::sqrt;
    const T square = x * x + y * y;
    return square * sqrt(square);
}

constexpr auto earth_and_moon = []<class T>(const T&, const RigidState<T>& state) {
    const T moon = T(12277471) / 1e9;
    const T earth = 1 - moon;
    const T& x = state.position.x;
    const T& y = state.position.y;
    const T to_earth = earth / distance_cubed(x + moon, y);
    const T to_moon = moon / distance_cubed(x - earth, y);
    return Acceleration<T>{
        {x + 2 * state.velocity.y - to_earth * (x + moon) - to_moon * (x - earth),
         y - 2 * state.velocity.x - (to_earth + to_moon) * y, 0}};
};

constexpr auto unit_mass = []<class T>(const T&, const RigidState<T>& state) {
    const Vector<T>& r = state.position;
    const T pull = -1 / distance_cubed(r.x, r.y);
    return Acceleration<T>{{pull * r.x, pull * r.y, 0}};
};

constexpr auto euler_body = []<class T>(const T&, const RigidState<T>& state) {
    const Vector<T>& w = state.spin;
    return Acceleration<T>{.angular = {w.y * w.z, -(w.x * w.z), T(-51) / 100 * w.x * w.y}};
};

constexpr auto fall_with_drag = []<class T>(const T&, const RigidState<T>& state) {
    const T& speed = state.velocity.y;
    return Acceleration<T>{{0, T(32) / 1000 - T(4) / 10 * speed * speed, 0}};
};

constexpr std::size_t stars = 7;

constexpr auto cluster = []<class T>(const T&, std::span<const T> r, std::span<const T>,
                                     std::span<T> a) {
    std::fill(a.begin(), a.end(), T(0));
    for (std::size_t i = 0; i < stars; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const std::array<T, 2> apart{r[j] - r[i], r[stars + j] - r[stars + i]};
            const T cube = distance_cubed(apart[0], apart[1]);
            for (std::size_t axis = 0; axis < 2; ++axis) {
                const T pull = apart[axis] / cube;
                a[axis * stars + i] = a[axis * stars + i] + static_cast<double>(j + 1) * pull;
                a[axis * stars + j] = a[axis * stars + j] - static_cast<double>(i + 1) * pull;
            }
        }
    }
};

std::vector<Figure> in_plane(double x, double y, double vx, double vy) {
    return {{0, x}, {1, y}, {3, vx}, {4, vy}};
}

} // namespace

Problem orbit(const std::string& name, double eccentricity, double duration) {
    const double speed = std::sqrt((1 + eccentricity) / (1 - eccentricity));
    return Problem::rigid(name, unit_mass, {{1 - eccentricity, 0, 0}, {0, speed, 0}}, duration);
}

Published arenstorf() {
    const double speed = value_of(Term::decimal(arenstorf_speed)).nearest;
    const double period = value_of(Term::decimal(arenstorf_period)).nearest;
    return {Problem::rigid("Arenstorf", earth_and_moon, {{0.994, 0, 0}, {0, speed, 0}}, period),
            "Hairer, Nørsett and Wanner, Solving Ordinary Differential Equations I",
            in_plane(0.994, 0, 0, speed), 1e-10};
}

Published pleiades() {
    const std::vector<double> start{3, 3,  -1, -3,    2, -2,   2,    //
                                    3, -3, 2,  0,     0, -4,   4,    //
                                    0, 0,  0,  0,     0, 1.75, -1.5, //
                                    0, 0,  0,  -1.25, 1, 0,    0};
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
    for (std::size_t i = 0; i < start.size(); ++i) {
        figures.push_back({i, end[i % stars][i / stars]});
    }
    return {Problem::second_order("Pleiades", cluster, start, 3),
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
        {Problem::rigid("B5", euler_body, {.spin = {0, 1, 1}}, 20),
         source,
         {{10, -0.9396570798729192}, {11, -0.3421177754000779}, {12, 0.7414126596199957}},
         4e-15},
        {Problem::rigid("E4", fall_with_drag, {.position = {0, 30, 0}}, 20),
         source,
         {{1, 33.95091444646555}, {4, 0.2767822659672869}},
         4e-13},
    };
}

} // namespace verify::problems
