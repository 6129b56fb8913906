/* vload, vstore and their forms for half. */
#include "lower/builtins.h"

#include <spirv/unified1/OpenCL.std.h>
#include <stdlib.h>
#include <string.h>

typedef struct access {
    const char *name;
    recipe scalar, vector, scalar_rounded, vector_rounded;
} access;

#define EXTENDED(name, letters)                                                                    \
    {                                                                                              \
        .op = SpvOpExtInst, .operands = letters, .literals = { OpenCLstd_##name }                  \
    }

/* A load's last literal is its width, and a store's is its rounding mode. Longer names come first.
 */
static const access accesses[] = {
    {"vload_half", .scalar = EXTENDED(Vload_half, "x0h1"),
     .vector = EXTENDED(Vload_halfn, "x0h1l")},
    {"vloada_half", .scalar = EXTENDED(Vload_half, "x0h1"),
     .vector = EXTENDED(Vloada_halfn, "x0h1l")},
    {"vload", .vector = EXTENDED(Vloadn, "x0r1l")},
    {"vstore_half", EXTENDED(Vstore_half, "x01h2"), EXTENDED(Vstore_halfn, "x01h2"),
     EXTENDED(Vstore_half_r, "x01h2l"), EXTENDED(Vstore_halfn_r, "x01h2l")},
    {"vstorea_half", EXTENDED(Vstore_half, "x01h2"), EXTENDED(Vstorea_halfn, "x01h2"),
     EXTENDED(Vstore_half_r, "x01h2l"), EXTENDED(Vstorea_halfn_r, "x01h2l")},
    {"vstore", .vector = EXTENDED(Vstoren, "x01a2")},
};

static recipe access_recipe(const access *family, const char *suffix)
{
    char *rounding = NULL;
    const uint32_t width = (uint32_t)strtoul(suffix, &rounding, 10);
    if (!*rounding) {
        recipe plain = width ? family->vector : family->scalar;
        plain.literals[1] = width;
        return plain;
    }
    /* The last letters of _rte, _rtz, _rtp and _rtn, in the order of SpvFPRoundingMode. */
    recipe rounded = width ? family->vector_rounded : family->scalar_rounded;
    rounded.literals[1] = (uint32_t)strcspn("ezpn", rounding + strlen(rounding) - 1);
    return rounded;
}

bool lower_vector_access(lowering *self, const builtin *callee)
{
    for (size_t i = 0; i < COUNT_OF(accesses); i++) {
        if (!starts_with(callee->name, accesses[i].name))
            continue;
        const recipe found = access_recipe(&accesses[i], callee->name + strlen(accesses[i].name));
        if (found.op != SpvOpNop)
            make_stand_in(self, callee->function, found);
        return found.op != SpvOpNop;
    }
    return false;
}
