/* The shortcuts in front of Clang's functions, so that a test can see each one run, or do without.
 */
#ifndef OCFE_CXX_SHORTCUTS_H
#define OCFE_CXX_SHORTCUTS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clang_shortcut {
    const char *name;
    uint64_t calls;
    bool is_bypassed; /* Clang's calls go straight on, as if they had been inlined */
    struct clang_shortcut *next;
} clang_shortcut;

clang_shortcut *clang_first_shortcut(void);

#ifdef __cplusplus
}
#endif

#endif
