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

/// The bytes of a name as a clean file has them. That of an output may hold any substitute.
class Letters {
  public:
    static constexpr int none = -1;

    explicit Letters(const Name& name, Spelling spelling)
        : next_(name.letters), end_(next_ + name.length), primes_(name.primes),
          spelling_(spelling) {}

    int next() {
        if (next_ == end_) {
            return primes_-- > 0 ? '\'' : none;
        }
        const Character character = decode(next_, end_);
        if (const char32_t meant = plain(character.code); meant != character.code) {
            next_ += character.bytes;
            return static_cast<int>(meant);
        }
        const char byte = *next_++;
        return static_cast<unsigned char>(spelling_ == Spelling::exact ? byte : lower_case(byte));
    }

  private:
    const char* next_;
    const char* end_;
    std::uint32_t primes_;
    Spelling spelling_;
};

template <class Visit>
void for_each_letter(const Name& name, Spelling spelling, const Visit& visit) {
    Letters letters(name, spelling);
    for (int letter = letters.next(); letter != Letters::none; letter = letters.next()) {
        visit(static_cast<unsigned char>(letter));
    }
}

inline bool same(const Name& a, const Name& b, Spelling spelling) {
    for (Letters these(a, spelling), those(b, spelling);;) {
        const int letter = these.next();
        if (letter != those.next()) {
            return false;
        }
        if (letter == Letters::none) {
            return true;
        }
    }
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
