// A call of the catalogue, as a fuzzer's bytes change it.
#pragma once

#include "fuzz/subject.hpp"
#include "verify/oracles/contract/edit.hpp"
#include "verify/oracles/contract/judge.hpp"
#include "verify/oracles/contract/resuming.hpp"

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

    void change_script(Reader& reader) {
        // A hundred substeps or so. Longer calls would take nearly all of the time.
        Script& script = call.script = {.patience = 1000};
        script.mishap =
            static_cast<Mishap>(reader.below(static_cast<int>(Mishap::calls_library) + 1));
        script.afflicts = reader.pick(callbacks).first;
        if (script.afflicts != Callback::stop && !call.has("outputs")) {
            script.afflicts = Callback::force;
        }
        script.first = reader.take<std::uint8_t>();
        script.last = script.first + reader.pick(std::array<Word, 4>{0, 1, 20, UINT32_MAX});
        script.code = reader.take<std::int8_t>() * 100;
        script.component = reader.take<std::uint8_t>();
        script.cancel_at = reader.take<std::uint8_t>();
        script.number = reader.real(1);
        script.stiffness = reader.real(script.stiffness);
        // The headers promise to catch an unwritten output of an acceleration callback alone.
        if (tiers() == verify::Tiers::contract_only &&
            (script.mishap == Mishap::skips || script.mishap == Mishap::silent) &&
            (script.afflicts != Callback::force ||
             !(call.has("acceleration") || call.has("load")))) {
            script.mishap = Mishap::writes;
        }
    }

    /// After a failure, goes on with callbacks that behave.
    std::optional<Outcome> judge_and_resume() {
        auto outcome = judge();
        if (outcome && outcome->status != ok && call.has("progress")) {
            call = resumed(call, *outcome);
            call.script = {.stiffness = call.script.stiffness,
                           .restitution = call.script.restitution,
                           .patience = call.script.patience};
            outcome = judge();
        }
        return outcome;
    }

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
