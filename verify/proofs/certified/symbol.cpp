#include "verify/proofs/certified/symbol.hpp"

namespace verify::proofs::certified {
namespace {

std::vector<Term>& members_left() {
    static std::vector<Term> members;
    return members;
}

Term member_of(const math_engine::certified::Fine& constant) {
    Term centre = number(mpq_class(constant.mid.hi) + constant.mid.lo);
    if (constant.radius == 0) {
        return centre;
    }
    Term member = members_left().at(0);
    members_left().erase(members_left().begin());
    require(at_most(format("(- {} {})", member, centre), number(constant.radius)));
    return member;
}

Symbol apply(char operation, const Symbol& a, const Symbol& b) {
    return Symbol(format("({} {} {})", operation, a.member, b.member));
}

} // namespace

Centre operator/(const Centre& /*x*/, const Centre& /*y*/) {
    return Centre({Word::any(), 0.0});
}

Centre sqrt(const Centre& /*x*/) {
    Centre root(any_pair());
    assume(format("(and (>= guess 0.0) (= guess {}))", value_of(root)));
    return root;
}

void choose_members(std::vector<Term> members) {
    members_left() = std::move(members);
}

void require_inside(const Term& x, const Symbol& a, bool is_twin) {
    if (!a.radius.is_nan()) {
        require(at_most(format("(- {} {})", x, a.member), upper(a.radius, is_twin)));
    }
}

Symbol operator-(const Symbol& a) {
    return Symbol(format("(- {})", a.member));
}

Symbol operator+(const Symbol& a, const Symbol& b) {
    return apply('+', a, b);
}

Symbol operator-(const Symbol& a, const Symbol& b) {
    return apply('-', a, b);
}

Symbol operator*(const Symbol& a, const Symbol& b) {
    return apply('*', a, b);
}

Symbol operator/(const Symbol& a, const Symbol& b) {
    assume(format("(distinct {} 0.0)", b.member));
    return apply('/', a, b);
}

int sign_of(const Symbol& a) {
    if (!(a.least() > 0)) {
        return 0;
    }
    return decide(format("(< {} 0.0)", a.member)) ? -1 : 1;
}

} // namespace verify::proofs::certified

namespace proofs = verify::proofs::certified;

proofs::Symbol::Ball(const Term& x)
    : mid({Word::any(), 0.0}), member(proofs::named(x)), least_size(proofs::variable()) {}

proofs::Symbol::Ball(Centre centre, Word reach)
    : mid(std::move(centre)), radius(std::move(reach)), member(value_of(mid)),
      least_size(proofs::variable()) {}

proofs::Symbol::Ball(const Fine& constant) : Ball(proofs::member_of(constant)) {}

proofs::Word proofs::Symbol::most() const {
    Word bound = Word::any_size();
    proofs::assume(proofs::at_most(member, bound.term));
    return bound;
}

proofs::Word proofs::Symbol::least() const {
    proofs::assume(fmt::format("(<= {} {})", least_size, proofs::size_of(member)));
    return {least_size, false};
}
