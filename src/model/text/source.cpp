#include "model/text/source.hpp"

#include "core/checks.hpp"

namespace math_engine::model {
namespace {

/// Writes whole characters for as long as they fit before the closing zero.
class Writer {
  public:
    explicit Writer(Diagnostic& diagnostic)
        : next_(diagnostic.cause), end_(next_ + sizeof diagnostic.cause - 1) {}

    void write(const Phrase& phrase) {
        // Three such names and the longest sentence fit.
        constexpr std::ptrdiff_t longest_name = 40;
        const Name& text = phrase.text;
        const char* const end = text.letters + text.length;
        const char* at = text.letters;
        put("\"", phrase.is_quoted ? 1 : 0);
        while (at != end && (!phrase.is_quoted || at - text.letters < longest_name)) {
            const Character character = decode(at, end);
            const bool is_shown = is_printable(character.code);
            put(is_shown ? at : "?", is_shown ? character.bytes : 1);
            at += character.bytes;
        }
        put("...", at != end ? 3 : 0);
        put("'''", text.primes < 3 ? text.primes : 3);
        put("\"", phrase.is_quoted ? 1 : 0);
    }

  private:
    void put(const char* bytes, std::size_t count) {
        for (std::size_t i = 0; i < count && count - i <= static_cast<std::size_t>(end_ - next_);
             ++i) {
            *next_++ = bytes[i];
        }
    }

    char* next_;
    char* end_;
};

} // namespace

void Source::describe(const char* at, Sentence cause) const {
    if (diagnostic == nullptr) {
        return;
    }
    *diagnostic = versioned<Diagnostic>();
    diagnostic->line = diagnostic->column = 1;
    char32_t last = 0;
    for (const char* next = begin; next < at;) {
        const Character character = decode(next, end);
        if (plain(character.code) == '\n') {
            diagnostic->line += last == '\r' && character.code == '\n' ? 0 : 1;
            diagnostic->column = 1;
        } else if (character.code != 0xfeff) {
            ++diagnostic->column;
        }
        last = character.code;
        next += character.bytes;
    }
    Writer writer(*diagnostic);
    for (const Phrase& phrase : cause) {
        writer.write(phrase);
    }
}

} // namespace math_engine::model
