#include "verify/oracles/motion/caller.hpp"

namespace verify {

using abi::Role;

Caller::Caller(abi::Function function, const std::vector<std::string>& of_context)
    : function_(std::move(function)) {
    if (function_.has("context")) {
        function_.set_word("context.max_evaluations", 1);
    }
    Place next = sizeof(abi::Word);
    for (const abi::Argument& argument : function_.arguments) {
        const bool output = argument.role == Role::output;
        const bool twin = std::ranges::count(function_.arguments, argument.structure,
                                             &abi::Argument::structure) > 1;
        for (const abi::Number& number : argument.layout->numbers) {
            const std::string named =
                std::string(argument.name) + (number.path.empty() ? "" : ".") + number.path;
            const std::string& name = twin || number.field.empty() ? named : number.path;
            const bool copied =
                argument.structure == "motion_state_f64" &&
                (number.field == "orientation" || number.field.starts_with("angular"));
            if (!output && (named == "frame_id" || number.path == "frame_id")) {
                frames_.push_back(next + number.offset);
            } else if (!output && argument.name != "context" &&
                       number.rule.kind == abi::Kind::real && number.rule.most != 0) {
                fields.push_back(
                    {name, number.rule, copied ? number.rule.initial : number.example, copied});
                values_.push_back(next + number.offset);
            }
        }
        if (next + argument.bytes.size() > memory_.size() ||
            argument.bytes.size() > sizeof Answer::bytes) {
            throw std::length_error("the arguments of " + function_.symbol() + " outgrow a Caller");
        }
        // Garbage reads as neither zero nor a likely result, so that a field left unwritten shows.
        const std::span place = std::span(memory_).subspan(next, argument.bytes.size());
        std::ranges::fill(place, std::byte{0x7a});
        std::copy_n(argument.bytes.begin(), output ? 4 * argument.checked : place.size(),
                    place.begin());
        arguments_.push_back(next);
        next += place.size();
    }
    const auto place_of = [&](std::string_view path) {
        return arguments_[function_.index_of(path)] + function_.number(path).offset;
    };
    for (const abi::Argument& argument : function_.arguments) {
        insides_.push_back(argument.inside.empty() ? 0 : place_of(argument.inside));
    }
    if (function_.has("context")) {
        mode_ = place_of("context.mode");
        for (const std::string& name : of_context) {
            const abi::Number& number = function_.number("context." + name);
            fields.push_back({name, number.rule, number.example, true});
            values_.push_back(place_of("context." + name));
        }
    }
}

Answer Caller::operator()(const Engine& engine, const Question& question,
                          Placement placement) const {
    if (question.values.size() != values_.size()) {
        throw std::invalid_argument("the case needs " + std::to_string(values_.size()) + " values");
    }
    alignas(abi::Word) std::array memory = memory_;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        std::memcpy(&memory[values_[i]], &question.values[i], sizeof(double));
    }
    for (const Place at : frames_) {
        std::memcpy(&memory[at], &question.frame, sizeof question.frame);
    }
    std::memcpy(&memory[mode_], &question.mode, sizeof question.mode);

    std::array<abi::Word, 16> words{};
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
        const abi::Argument& argument = function_.arguments[i];
        Place at = arguments_[i];
        // Where there is room for one of two, the frame's last bit says which.
        if (placement == Placement::inside_result && insides_[i] != 0 &&
            (insides_[0] != insides_[1] || i == question.frame % 2)) {
            std::memcpy(&memory[insides_[i]], &memory[at], argument.bytes.size());
            at = insides_[i];
        }
        words.at(i) = argument.role == Role::value
                          ? abi::read(memory, at, argument.layout->numbers[0].rule)
                          : reinterpret_cast<abi::Word>(&memory[at]);
    }

    const abi::Argument& last = function_.arguments.back();
    const std::span output = std::span(memory).subspan(arguments_.back(), last.bytes.size());
    Answer answer;
    std::ranges::copy(output, answer.bytes.begin());
    answer.status = function_.invoke(engine, words.data());
    answer.untouched = std::equal(output.begin(), output.end(), answer.bytes.begin());
    std::ranges::copy(output, answer.bytes.begin());
    return answer;
}

} // namespace verify
