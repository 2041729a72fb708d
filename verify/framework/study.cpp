#include "verify/framework/study.hpp"

#include "verify/framework/hash.hpp"
#include "verify/framework/token.hpp"

#include <algorithm>
#include <set>

namespace verify {
namespace {

std::vector<Registration::AddStudies>& registrations() {
    static std::vector<Registration::AddStudies> list;
    return list;
}

void require_new_id(std::set<std::string>& taken, const std::string& id) {
    if (id.empty() || id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") != id.npos) {
        throw std::logic_error("the id '" + id + "' is not made of a-z, 0-9, '_' and '.'");
    }
    if (!taken.insert(id).second) {
        throw std::logic_error("the id '" + id + "' is used twice");
    }
}

void complete(Study& study) {
    if (!study.judge || study.claims.empty()) {
        throw std::logic_error("the study '" + study.id + "' needs a judge and a claim");
    }
    if (study.subject.empty()) {
        study.subject = study.id;
    }
    if (!study.draw) {
        study.fields = {"case"};
        study.draw = [](Random&, std::uint64_t index) { return Input{static_cast<double>(index)}; };
    }
}

std::vector<Study> collect_studies() {
    std::vector<Study> studies;
    for (const auto add_studies : registrations()) {
        add_studies(studies);
    }
    std::set<std::string> study_ids;
    for (Study& study : studies) {
        require_new_id(study_ids, study.id);
        std::set<std::string> claim_ids;
        for (const Claim& claim : study.claims) {
            require_new_id(claim_ids, study.id + '.' + claim.id);
        }
        complete(study);
    }
    std::sort(studies.begin(), studies.end(),
              [](const Study& a, const Study& b) { return a.id < b.id; });
    return studies;
}

} // namespace

Registration::Registration(AddStudies add_studies) noexcept {
    registrations().push_back(add_studies);
}

const std::vector<Study>& all_studies() {
    static const std::vector<Study> studies = collect_studies();
    return studies;
}

const Study& find_study(std::string_view id) {
    for (const Study& study : all_studies()) {
        if (study.id == id) {
            return study;
        }
    }
    throw std::runtime_error("there is no study '" + std::string(id) + "'");
}

Input draw_case(const Study& study, std::uint64_t seed, std::uint64_t index) {
    Random random(mix(mix(hash_of(study.id) ^ seed) + index));
    return study.draw(random, index);
}

std::string violations(const Study& study, const Engine& engine, const Input& input, Tiers tiers) {
    Violations found(study.claims, tiers);
    try {
        study.judge(engine, input, found);
    } catch (const MissingFunction&) {
        if (tiers == Tiers::both) {
            throw;
        }
    }
    if (found.text().empty()) {
        return "";
    }
    return found.text() + replay_command(encode({study.id, input}), engine.path(), tiers);
}

} // namespace verify
