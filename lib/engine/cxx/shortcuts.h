/* The shortcuts through Clang, so that a test can see each one run, or do without it. */
#ifndef OCFE_CXX_SHORTCUTS_H
#define OCFE_CXX_SHORTCUTS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clang_shortcut {
    const char *name;
    bool wraps_clang; /* so it runs only where Clang is linked in */
    bool has_run;
    bool is_bypassed;
    struct clang_shortcut *next;
} clang_shortcut;

clang_shortcut *clang_first_shortcut(void);

#ifdef __cplusplus
}
#endif

#endif
