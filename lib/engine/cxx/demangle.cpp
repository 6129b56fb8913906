#include "cxx/demangle.h"

#include <llvm/Demangle/Demangle.h>

#include <cstring>

char *demangle(const char *symbol, size_t length)
{
    return strdup(llvm::demangle(std::string(symbol, length)).c_str());
}
