// Every function under the general rules, and the cyclic ones against their oracle and relations.
#include "tests/properties/generators.hpp"
#include "verify/oracles/contract/edit.hpp"
#include "verify/oracles/contract/judge.hpp"
#include "verify/oracles/cyclic_call.hpp"

namespace properties {
namespace {

using namespace verify;
using namespace verify::contract;

void make(const Edit& edit, Call& call) {
    RC_LOG() << describe(edit, call) << '\n';
    apply(edit, call);
}

void change_a_number(Call& call, Reach reach) {
    const std::vector<Edit> edits = number_edits(call);
    if (!edits.empty()) {
        Edit edit = draw_from("number", edits);
        edit.word = number_of(edit, call).rule.kind == Kind::real
                        ? std::bit_cast<Word>(draw("value", reach))
                        : draw_from("probe", probes(edit, call));
        make(edit, call);
    }
}

void keeps_the_general_rules(std::string_view function) {
    Call call = *draw_from("mode or method", calls_of(function));
    const Reach reach = draw_reach(Reach::any_bits);
    for (std::size_t left = draw_index("changes", 6); left != 0; --left) {
        change_a_number(call, reach);
    }
    if (draw_index("change storage", 4) == 3) {
        make(draw_from("storage", storage_edits(call)), call);
    }
    Violations violations;
    judge(Engine::linked(), call, violations);
    require_none(violations);
}

/// For a cyclic study that takes any bits. Its last two fields are the ends of the world.
void study_holds(const Study& study) {
    const Reach reach = draw_reach(Reach::any_bits);
    Input input;
    for (const std::string& field : study.fields) {
        input.push_back(draw(field, reach));
    }
    if (reach != Reach::any_bits) {
        std::sort(input.end() - 2, input.end());
    }
    RC_ASSERT(violations(study, Engine::linked(), input) == "");
}

} // namespace

void add_contract_properties() {
    for (const Call& call : catalogue()) {
        if (calls_of(call.name).front() == &call) {
            add_property("GeneralRules", std::string(call.name),
                         [&call] { keeps_the_general_rules(call.name); });
        }
    }
    for (const Study& study : all_studies()) {
        if (study.id.starts_with("cyclic.") &&
            (study.id.ends_with(".invalid") || study.id.find(".property_") != std::string::npos)) {
            std::string name = study.id.substr(study.id.find('.') + 1);
            std::ranges::replace(name, '.', '_');
            add_property("Cyclic", name, [&study] { study_holds(study); });
        }
    }
}

} // namespace properties

/// The studies register themselves before this runs, in no known order.
int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    properties::add_contract_properties();
    return RUN_ALL_TESTS();
}
