/* Turns floating-point traps on before main, as a simulator's debug build does. */
#include <fenv.h>
#include <stdlib.h>

__attribute__((constructor)) static void turn_traps_on(void) {
    if (feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) == -1) {
        _Exit(NO_TRAPS);
    }
}
