/* Compares what a C compiler makes of the headers with the released layout in pinned.inc. */
#include <math_engine/math_engine.h>

#include <stdio.h>

#define SIZE(type, size) {"size of " #type, (long long)sizeof(type), size},
/* Some fields are pointers, and their size is meant. NOLINTBEGIN(bugprone-sizeof-expression) */
#define FIELD(type, field, offset, size)                                                           \
    {"offset of " #type "." #field, (long long)offsetof(type, field), offset},                     \
        {"size of " #type "." #field, (long long)sizeof(((type*)0)->field), size},
/* NOLINTEND(bugprone-sizeof-expression) */
#define VALUE(name, value) {#name, name, value},

static const struct {
    const char* what;
    long long found;
    long long pinned;
} pins[] = {
#include "pinned.inc"
};

int main(void) {
    int changed = 0;
    for (size_t i = 0; i < sizeof pins / sizeof *pins; ++i) {
        if (pins[i].found != pins[i].pinned) {
            printf("%s is %lld, and was released as %lld\n", pins[i].what, pins[i].found,
                   pins[i].pinned);
            changed = 1;
        }
    }
    return changed;
}
