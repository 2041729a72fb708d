#include "bench/harness/race.hpp"
#include "bench/integrators/solvers.hpp"

#include <arkode/arkode_erkstep.h>
#include <nvector/nvector_serial.h>

#include <memory>

// This file uses the names of SUNDIALS 7.1, which deprecates the older ones.
#if SUNDIALS_VERSION_MAJOR < 7
#define SUN_COMM_NULL nullptr
#endif
#if 100 * SUNDIALS_VERSION_MAJOR + SUNDIALS_VERSION_MINOR < 701
#define ARKodeEvolve ERKStepEvolve
#define ARKodeFree ERKStepFree
#define ARKodeSStolerances ERKStepSStolerances
#define ARKodeSetMaxNumSteps ERKStepSetMaxNumSteps
#define ARKodeSetStopTime ERKStepSetStopTime
#define ARKodeSetUserData ERKStepSetUserData
#endif

namespace bench {
namespace {

class ErkStep {
  public:
    explicit ErkStep(const Task& task) : task_(task), answer_{task.start, 0} {
        SUNContext_Create(SUN_COMM_NULL, &context_);
        y_ = N_VMake_Serial(static_cast<sunindextype>(task.start.size()), answer_.end.data(),
                            context_);
        memory_ = ERKStepCreate(rates, 0, y_, context_);
        ERKStepSetTableNum(memory_, ARKODE_DORMAND_PRINCE_7_4_5);
        ARKodeSetUserData(memory_, this);
        ARKodeSetMaxNumSteps(memory_, -1);
    }

    ErkStep(const ErkStep&) = delete;
    ErkStep& operator=(const ErkStep&) = delete;

    ~ErkStep() {
        ARKodeFree(&memory_);
        N_VDestroy(y_);
        SUNContext_Free(&context_);
    }

    Answer solve(double tolerance) {
        std::copy(task_.start.begin(), task_.start.end(), answer_.end.begin());
        answer_.evaluations = 0;
        ERKStepReInit(memory_, rates, 0, y_);
        ARKodeSStolerances(memory_, tolerance, tolerance);
        ARKodeSetStopTime(memory_, task_.duration);
        double time = 0;
        require(ARKodeEvolve(memory_, task_.duration, y_, &time, ARK_NORMAL) >= 0,
                "SUNDIALS failed");
        return answer_;
    }

  private:
    static int rates(double /*time*/, N_Vector y, N_Vector out, void* data) {
        auto& self = *static_cast<ErkStep*>(data);
        ++self.answer_.evaluations;
        self.task_.force.for_peers(NV_DATA_S(y), NV_DATA_S(out));
        return 0;
    }

    Task task_;
    Answer answer_;
    SUNContext context_ = nullptr;
    N_Vector y_ = nullptr;
    void* memory_ = nullptr;
};

} // namespace

Solver sundials_dormand_prince(const Task& task) {
    return std::bind_front(&ErkStep::solve, std::make_shared<ErkStep>(task));
}

} // namespace bench
