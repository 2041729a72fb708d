// Holds each row of a trajectory against the true solution, which is found as the rows come.
#pragma once

#include "verify/audit/outcome.hpp"
#include "verify/check/sheet.hpp"
#include "verify/model/model_file.hpp"

namespace verify::audit {

/// The model's own end time is not used. Throws sheets::BadFile if the times turn back.
Outcome judge_trajectory(sheets::Sheet& sheet, const ModelFile& file,
                         std::optional<double> tolerance, double work,
                         const sheets::Sheet::Notify& complain);

} // namespace verify::audit
