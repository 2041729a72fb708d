// A call of the catalogue, as a fuzzer's bytes change it.
#pragma once

#include "fuzz/subject.hpp"
#include "verify/oracles/contract/edit.hpp"
#include "verify/oracles/contract/judge.hpp"

namespace fuzz {

using namespace verify::contract;

class EditedCall {
  public:
    explicit EditedCall(const Call& valid) : call(valid), valid_(valid) {}

    /// Gives one number new bits. With `lawfully`, only bits that its own rule accepts.
    void change_number(Reader& reader, bool lawfully) {
        const std::vector<Edit> numbers = number_edits(call);
        if (numbers.empty()) {
            return;
        }
        Edit edit = reader.pick(numbers);
        const Rule& rule = number_of(edit, call).rule;
        if (rule.kind == Kind::address || reader.below(4) == 0) {
            edit.word = reader.pick(probes(edit, call));
        } else if (rule.kind == Kind::real) {
            edit.word = std::bit_cast<Word>(reader.real(std::bit_cast<double>(edit.word)));
        } else {
            edit.word = reader.below(2) == 0 ? reader.take<std::uint8_t>() : reader.take<Word>();
        }
        if (!lawfully || rule.verdict(edit.word) == ok) {
            make(edit);
        }
    }

    void change_storage(Reader& reader) { make(reader.pick(storage_edits(call))); }

    std::optional<Outcome> judge() const {
        static const std::vector<verify::Claim> claims = [] {
            std::vector<verify::Claim> all = general_claims();
            all.push_back(unassigned_claim());
            return all;
        }();
        verify::Violations violations(claims, tiers());
        auto outcome = verify::contract::judge(engine(), call, violations);
        require_none(violations, [&] { return story(); });
        return outcome;
    }

    Call call;

  private:
    void make(const Edit& edit) {
        apply(edit, call);
        edits_.push_back(edit);
    }

    std::string story() const {
        const Script& script = call.script;
        std::string text =
            std::string(call.name) + ", call " + std::to_string(&valid_ - catalogue().data()) +
            " of the catalogue, mishap " + std::to_string(static_cast<int>(script.mishap)) +
            " from turn " + std::to_string(script.first) + ", stiffness and number" +
            hexadecimal(std::array{script.stiffness, script.number});
        for (const Edit& edit : edits_) {
            text += "\n  " + describe(edit, valid_);
        }
        return text;
    }

    const Call& valid_;
    std::vector<Edit> edits_;
};

} // namespace fuzz
