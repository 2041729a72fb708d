// A name as the text spells it, and the search for the nearest one.
#pragma once

#include "model/text/characters.hpp"

namespace math_engine::model {

struct Name {
    const char* letters = nullptr;
    std::uint32_t length = 0;
    std::uint32_t primes = 0; ///< They follow the letters, in any of their spellings.

    /// Up to a zero.
    static constexpr Name of(const char* letters) {
        Name name{letters};
        while (letters[name.length] != 0) {
            ++name.length;
        }
        return name;
    }

    [[nodiscard]] std::size_t size() const { return std::size_t{length} + primes; }
    char operator[](std::size_t i) const { return i < length ? letters[i] : '\''; }

    /// Whether it is this lower-case word, in any case.
    [[nodiscard]] bool is(const char* word) const {
        std::size_t i = 0;
        while (i < size() && word[i] != 0 && lower_case((*this)[i]) == word[i]) {
            ++i;
        }
        return i == size() && word[i] == 0;
    }
};

enum class Spelling : bool { exact, any_case };

inline char spelt(char letter, Spelling spelling) {
    return spelling == Spelling::exact ? letter : lower_case(letter);
}

inline bool same(const Name& a, const Name& b, Spelling spelling) {
    if (a.size() != b.size()) {
        return false;
    }
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (spelt(a[i], spelling) != spelt(b[i], spelling)) {
            return false;
        }
    }
    return true;
}

/// The first of the names offered that takes the fewest edits to become the wanted one.
class Nearest {
  public:
    explicit Nearest(const Name& wanted) : wanted_(wanted) {}

    void offer(const Name& name);

    Name best;

  private:
    Name wanted_;
    std::size_t distance_ = SIZE_MAX;
};

} // namespace math_engine::model
