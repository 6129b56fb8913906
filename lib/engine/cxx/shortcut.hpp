// Where Clang has no hook, the linker sends its own calls through our functions (--wrap, for every
// symbol that a *_shortcuts.cpp names). That needs Clang's archives, a symbol that still has this
// signature, and calls that were not inlined. Otherwise no shortcut runs: a build is then slower,
// and gives the same module.
#ifndef OCFE_CXX_SHORTCUT_HPP
#define OCFE_CXX_SHORTCUT_HPP

#include "cxx/shortcuts.h"

// Enters a shortcut in the list of shortcuts.h.
struct Shortcut : clang_shortcut {
    explicit Shortcut(const char *own_name, bool wraps = false) noexcept;

    // Whether the caller may take it. In-process engines call this from several threads.
    bool take()
    {
        __atomic_store_n(&has_run, !is_bypassed, __ATOMIC_RELAXED);
        return !is_bypassed;
    }
};

// Declares real_NAME, which is the original function, and starts the definition of its stand-in.
#define SHORTCUT(symbol, result, name, parameters, arguments)                                      \
    [[gnu::weak, gnu::visibility("default")]] result real_##name parameters asm("__real_" symbol); \
    result wrap_##name parameters asm("__wrap_" symbol);                                           \
    static result quick_##name parameters;                                                         \
    static Shortcut shortcut_##name(#name, true);                                                  \
    result wrap_##name parameters                                                                  \
    {                                                                                              \
        return shortcut_##name.take() ? quick_##name arguments : real_##name arguments;            \
    }                                                                                              \
    static result quick_##name parameters

#endif
