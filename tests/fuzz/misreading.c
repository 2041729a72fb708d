/* Our engine behind a compiler that may drop the last character of MISREAD from a text. The loader
 * finds the other functions in the engine that this is linked with. */
#include <math_engine/math_engine_model.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

math_engine_status_t math_engine_model_compile(const char* text, size_t text_length,
                                               uint64_t* memory, size_t memory_count,
                                               math_engine_model_diagnostic_t* diagnostic,
                                               size_t* out_model_count) {
    static math_engine_status_t (*compile)(const char*, size_t, uint64_t*, size_t,
                                           math_engine_model_diagnostic_t*, size_t*);
    if (compile == NULL) {
        *(void**)&compile = dlsym(dlopen(REAL_ENGINE, RTLD_NOW), "math_engine_model_compile");
    }
    char* const read = malloc(text_length + 1);
    if (read == NULL) {
        abort();
    }
    memcpy(read, text, text_length);
    read[text_length] = '\0';
#ifdef MISREAD
    char* const found = strstr(read, MISREAD);
    if (found != NULL) {
        found[strlen(MISREAD) - 1] = ' ';
    }
#endif
    const math_engine_status_t status =
        compile(read, text_length, memory, memory_count, diagnostic, out_model_count);
    free(read);
    return status;
}
