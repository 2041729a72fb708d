/**
 * @file
 * @brief The whole public interface in one include.
 */
#ifndef MATH_ENGINE_MATH_ENGINE_H
#define MATH_ENGINE_MATH_ENGINE_H

#include "math_engine_batch.h"
#include "math_engine_certified.h"
#include "math_engine_core.h"
#include "math_engine_cyclic.h"
#include "math_engine_dynamics.h"
#include "math_engine_ensemble.h"
#include "math_engine_forces.h"
#include "math_engine_inertial.h"
#include "math_engine_model.h"
#include "math_engine_motion.h"
#include "math_engine_ode.h"
#include "math_engine_trajectory.h"

#endif
