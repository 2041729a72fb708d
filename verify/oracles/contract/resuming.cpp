#include "verify/oracles/contract/resuming.hpp"

#include "verify/oracles/contract/staging.hpp"

namespace verify::contract {

Call with_budget(Call call, Word evaluations) {
    call.set_word("context.max_evaluations", evaluations);
    return call;
}

Call resumed(Call call, const Outcome& failure) {
    call.resumes = true;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        Argument& argument = call.arguments[i];
        if ((argument.role == Role::record && argument.name != "log") ||
            argument.role == Role::scratch) {
            const std::size_t size = size_in_memory(call, argument);
            argument.bytes = failure.after.arguments[i].bytes;
            argument.bytes.resize(size, std::byte{0xa5});
        }
    }
    return call;
}

std::string_view difference(const Outcome& one, const Outcome& other) {
    if (one.status != other.status) {
        return "the status";
    }
    if (one.after.has("log") && one.after.word("log.count") != other.after.word("log.count")) {
        return "log.count";
    }
    for (std::size_t i = 0; i < one.after.arguments.size(); ++i) {
        const Argument& a = one.after.arguments[i];
        const Bytes& b = other.after.arguments[i].bytes;
        // Of two arrays, one may have room to spare.
        Bytes common(a.bytes.begin(),
                     a.bytes.begin() + std::min(std::ssize(a.bytes), std::ssize(b)));
        if (a.name == "dense" && one.after.has("progress")) {
            common.resize(std::min(common.size(), one.after.word("progress.dense_count") * 8));
        }
        if (const Number* count = a.layout->find("evaluation_count")) {
            write(common, count->offset, count->rule, read(b, count->offset, count->rule));
        }
        const bool is_result = a.role == Role::output || (a.role == Role::record && a.checked == 0);
        if (is_result && !std::equal(common.begin(), common.end(), b.begin())) {
            return a.name;
        }
    }
    return {};
}

} // namespace verify::contract
