#pragma once

#include "verify/model/model_file.hpp"
#include "verify/study/truth.hpp"

namespace verify::model_study {

/// Solves the model with the reference, and chooses the part of its interval on which methods can
/// be judged. Throws std::runtime_error if there is none.
Truth establish(const ModelFile& file);

} // namespace verify::model_study
