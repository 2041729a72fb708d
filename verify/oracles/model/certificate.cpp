#include "verify/oracles/model/certificate.hpp"

#include <cmath>

namespace verify::model {
namespace {

math_engine_status_t keep_row(std::uint32_t event, const Enclosure* row, std::size_t count,
                              void* certificate) {
    Certificate& kept = *static_cast<Certificate*>(certificate);
    if (event == MATH_ENGINE_CERTIFIED_SAMPLE) {
        kept.samples.emplace_back(row, row + count);
    } else {
        kept.events.push_back({event, {row, row + count}});
    }
    return abi::ok;
}

} // namespace

Ball ball_of(const Engine& engine, std::string_view decimal) {
    Ball ball{NAN, NAN, NAN};
    ENGINE_FUNCTION(engine, math_engine_ball_f64_from_decimal)
    (decimal.data(), decimal.size(), &ball);
    return ball;
}

CertifiedRun::CertifiedRun(const Compiled& compiled, std::uint32_t precision) : model_(&compiled) {
    ENGINE_FUNCTION(*compiled.engine, math_engine_certified_request_f64_init)
    (compiled.words.data(), compiled.words.size(), &request);
    request.precision = precision;
}

void CertifiedRun::set(std::string_view name, const Ball& value) {
    settings_.push_back({model_->find(name).value(), value});
}

Certificate CertifiedRun::solve() const {
    const Engine& engine = *model_->engine;
    Certificate certificate;
    auto posed = request;
    posed.settings = settings_.data();
    posed.setting_count = settings_.size();
    posed.sample_times = sample_times.data();
    posed.sample_count = sample_times.size();
    posed.on_row = keep_row;
    posed.user_data = &certificate;

    std::size_t room = 1;
    ENGINE_FUNCTION(engine, math_engine_certified_workspace_count_f64)(&posed, &room);
    std::vector<double> workspace(room, NAN);
    CertifiedRow end(1 + model_->info.state_count + model_->info.output_count,
                     {NAN, NAN, NAN, NAN});
    certificate.last = end;
    certificate.status = ENGINE_FUNCTION(engine, math_engine_certified_solve_f64)(
        &posed, &context, workspace.data(), room, certificate.last.data(), end.data(),
        &certificate.result);
    if (certificate.status == abi::ok) {
        certificate.last = end;
    }
    return certificate;
}

} // namespace verify::model
