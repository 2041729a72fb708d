// Any call with any number of faults at once, under the rules that every function keeps.
#include "fuzz/edited_call.hpp"

namespace {

void require_strings(math_engine_status_t status) {
    verify::Violations violations;
    for (const char* text : {math_engine_status_name(status), math_engine_version_string(),
                             math_engine_build_info()}) {
        violations.holds("strings", text != nullptr && std::strlen(text) != 0);
    }
    fuzz::require_none(violations, [&] { return "status " + std::to_string(status); });
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    require_strings(fuzz::Reader(data, size).take<math_engine_status_t>());

    fuzz::Reader reader(data, size);
    fuzz::EditedCall edited(reader.pick(verify::contract::catalogue()));
    while (reader.has_more()) {
        const std::size_t choice = reader.below(8);
        if (choice == 0) {
            edited.change_storage(reader);
        } else {
            edited.change_number(reader, choice > 2);
        }
    }
    edited.judge();
    return 0;
}
