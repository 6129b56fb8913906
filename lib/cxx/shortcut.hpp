// Where Clang has no hook, the linker sends its own calls through our functions (--wrap, for every
// symbol that a *_shortcuts.cpp names). That needs Clang's archives, and a symbol that still has
// this signature. Otherwise the weak references stay null and no shortcut runs: a build is then
// slower, and gives the same module.
#ifndef OCFE_CXX_SHORTCUT_HPP
#define OCFE_CXX_SHORTCUT_HPP

// Declares real_NAME, which is the original function, and starts the definition of its stand-in.
#define SHORTCUT(symbol, result, name, parameters)                                                 \
    [[gnu::weak, gnu::visibility("default")]] result real_##name parameters asm("__real_" symbol); \
    result wrap_##name parameters asm("__wrap_" symbol);                                           \
    result wrap_##name parameters

#endif
