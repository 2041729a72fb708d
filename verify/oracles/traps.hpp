// Floating-point traps, as a simulator's debug build turns them on. Few processors but x86 have
// any.
#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <cfenv>
#include <csignal>
#include <dlfcn.h>
#include <ucontext.h>
#endif
#endif

namespace verify::traps {

#if defined(__x86_64__)

inline constexpr unsigned masks = _MM_MASK_MASK & ~_MM_MASK_INEXACT;
inline thread_local volatile bool wanted, sprung_by_engine, sprung_by_callback;

inline bool are_on() {
    return (_mm_getcsr() & masks) == 0;
}

// A trap is no crash: it is noted, and the thread goes on with traps off.
#ifdef _WIN32

inline LONG note(EXCEPTION_POINTERS* exception) {
    CONTEXT& context = *exception->ContextRecord;
    const DWORD code = exception->ExceptionRecord->ExceptionCode;
    const bool is_trap =
        (code >= STATUS_FLOAT_DENORMAL_OPERAND && code <= STATUS_FLOAT_UNDERFLOW) ||
        code == STATUS_FLOAT_MULTIPLE_FAULTS || code == STATUS_FLOAT_MULTIPLE_TRAPS;
    if (!wanted || !is_trap) {
        return EXCEPTION_CONTINUE_SEARCH;
    }
    void* file = nullptr;
    RtlPcToFileHeader(exception->ExceptionRecord->ExceptionAddress, &file);
    (file == GetModuleHandle(nullptr) ? sprung_by_callback : sprung_by_engine) = true;
    context.MxCsr |= masks;
    context.FltSave.MxCsr |= masks;
    return EXCEPTION_CONTINUE_EXECUTION;
}

inline int install() {
    return AddVectoredExceptionHandler(1, note) != nullptr ? 0 : -1;
}

#else

inline void note(int signal, siginfo_t* info, void* context) {
    if (!wanted || info->si_code == FPE_INTDIV) {
        std::signal(signal, SIG_DFL); // The instruction runs again, and ends the process.
        return;
    }
    const auto file_of = [](const void* address) {
        Dl_info found{};
        return dladdr(address, &found) != 0 ? found.dli_fbase : nullptr;
    };
    // Callbacks use libm. An engine that traps there is found out by leaving the traps off.
    const void* const file = file_of(info->si_addr);
    const bool is_ours = file == file_of(reinterpret_cast<void*>(note)) ||
                         file == file_of(reinterpret_cast<void*>(std::feclearexcept));
    (is_ours ? sprung_by_callback : sprung_by_engine) = true;
    static_cast<ucontext_t*>(context)->uc_mcontext.fpregs->mxcsr |= masks;
}

inline int install() {
    struct sigaction action {};
    action.sa_sigaction = note;
    action.sa_flags = SA_SIGINFO;
    return sigaction(SIGFPE, &action, nullptr);
}

#endif

/// Calls the engine with traps on all but an inexact result. It must spring none, and leave them
/// on.
template <class Call>
bool are_respected_by(Call call) {
    [[maybe_unused]] static const int installed = install();
    const unsigned before = _mm_getcsr();
    sprung_by_engine = false;
    sprung_by_callback = false;
    wanted = true;
    _mm_setcsr(before & ~masks);
    call();
    const bool left_on = are_on();
    _mm_setcsr(before);
    wanted = false;
    return left_on && !sprung_by_engine;
}

/// For a callback: the engine's caller has traps on, and yet they are off.
inline bool are_withheld() {
    return wanted && !sprung_by_callback && !are_on();
}

#else

inline bool are_on() {
    return false;
}

template <class Call>
bool are_respected_by(Call call) {
    call();
    return true;
}

inline bool are_withheld() {
    return false;
}

#endif

} // namespace verify::traps
