// The list of shortcuts.
#include "cxx/shortcut.hpp"

static clang_shortcut *first;

Shortcut::Shortcut(const char *own_name) noexcept : clang_shortcut{own_name, 0, false, first}
{
    first = this;
}

clang_shortcut *clang_first_shortcut(void)
{
    return first;
}
