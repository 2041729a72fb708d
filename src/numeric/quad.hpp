// Four doubles that belong together, in one register or two. Unlike lanes they may be reordered.
// Every operation gives the same bits at either width.
#pragma once

#include "numeric/lanes.hpp"

namespace math_engine {

template <class L>
class Quad {
  public:
    Quad() = default;

    Quad(double everywhere) : Quad(each([&](std::size_t) { return L(everywhere); })) {}

    Quad(double a, double b, double c, double d) {
        if constexpr (parts == 1) {
            parts_[0] = L(typename L::Doubles{a, b, c, d});
        } else {
            parts_[0] = L(typename L::Doubles{a, b});
            parts_[1] = L(typename L::Doubles{c, d});
        }
    }

    static Quad load(const double* from) {
        return each([&](std::size_t i) { return L::load(from + i * L::width); });
    }

    void store(double* to) const {
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].store(to + i * L::width);
        }
    }

    double operator[](std::size_t i) const { return parts_[i / L::width].doubles[i % L::width]; }

    template <std::size_t... Order>
    [[nodiscard]] Quad reordered() const {
        return {(*this)[Order]...};
    }

    [[nodiscard]] Quad with_last(double last) const {
        Quad changed = *this;
        // One blend. An assignment to the place would take the register apart, in seven cycles.
        typename L::Bits is_last{};
        is_last[L::width - 1] = 1;
        L& part = changed.parts_[parts - 1];
        part.doubles = is_last != 0 ? L(last).doubles : part.doubles;
        return changed;
    }

    /// The sum of the four, in all four places.
    [[nodiscard]] Quad summed() const {
        Quad pairs = *this + reordered<1, 0, 3, 2>();
        return pairs + pairs.template reordered<2, 3, 0, 1>();
    }

    [[nodiscard]] double sum() const { return summed()[0]; }

    [[nodiscard]] double largest() const {
        Quad halves = max(*this, reordered<2, 3, 0, 1>());
        return math_engine::max(halves[0], halves[1]);
    }

    /// False for NaN.
    [[nodiscard]] bool all_at_most(double limit) const {
        return all(parts_[0] <= L(limit) && parts_[parts - 1] <= L(limit));
    }

    /// Zero stays zero whatever finite number multiplies it.
    friend bool are_finite(const Quad& a, const Quad& b, const Quad& c, const Quad& d) {
        return (0.0 * a * b * c * d).all_at_most(0);
    }

    friend Quad operator+(const Quad& a, const Quad& b) {
        return each([&](std::size_t i) { return a.parts_[i] + b.parts_[i]; });
    }
    friend Quad operator-(const Quad& a, const Quad& b) {
        return each([&](std::size_t i) { return a.parts_[i] - b.parts_[i]; });
    }
    friend Quad operator*(const Quad& a, const Quad& b) {
        return each([&](std::size_t i) { return a.parts_[i] * b.parts_[i]; });
    }
    friend Quad operator/(const Quad& a, const Quad& b) {
        return each([&](std::size_t i) { return a.parts_[i] / b.parts_[i]; });
    }
    friend Quad max(const Quad& a, const Quad& b) {
        return each([&](std::size_t i) { return max(a.parts_[i], b.parts_[i]); });
    }
    friend Quad abs(const Quad& a) {
        return each([&](std::size_t i) { return abs(a.parts_[i]); });
    }

  private:
    static constexpr std::size_t parts = 4 / L::width;

    template <class Part>
    static Quad each(Part part) {
        Quad made;
        made.parts_[0] = part(0);
        if constexpr (parts == 2) {
            made.parts_[1] = part(1);
        }
        return made;
    }

    L parts_[parts];
};

} // namespace math_engine
