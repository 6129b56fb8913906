// The list of shortcuts.
#include "cxx/shortcut.hpp"

static clang_shortcut *first;

Shortcut::Shortcut(const char *own_name, bool wraps) noexcept
    : clang_shortcut{own_name, wraps, false, false, first}
{
    first = this;
}

clang_shortcut *clang_first_shortcut(void)
{
    return first;
}
