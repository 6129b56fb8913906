/* vload, vstore and their forms for half. */
#include "lower/builtins.h"

#include <spirv/unified1/OpenCL.std.h>
#include <stdlib.h>
#include <string.h>

/* The instructions of OpenCL.std for a family of functions; 0 where it has none. */
typedef struct access {
    const char *name;
    recipe_step pointer;
    uint32_t scalar, vector, scalar_rounded, vector_rounded;
} access;

/* Longer names come first. */
static const access accesses[] = {
    {"vload_half", USE_HALF_POINTER, OpenCLstd_Vload_half, .vector = OpenCLstd_Vload_halfn},
    {"vloada_half", USE_HALF_POINTER, OpenCLstd_Vload_half, .vector = OpenCLstd_Vloada_halfn},
    {"vload", USE_RESULT_POINTER, .vector = OpenCLstd_Vloadn},
    {"vstore_half", USE_HALF_POINTER, OpenCLstd_Vstore_half, OpenCLstd_Vstore_halfn,
     OpenCLstd_Vstore_half_r, OpenCLstd_Vstore_halfn_r},
    {"vstorea_half", USE_HALF_POINTER, OpenCLstd_Vstore_half, OpenCLstd_Vstorea_halfn,
     OpenCLstd_Vstore_half_r, OpenCLstd_Vstorea_halfn_r},
    {"vstore", USE_DATA_POINTER, .vector = OpenCLstd_Vstoren},
};

static SpvFPRoundingMode rounding_mode(const char *suffix)
{
    if (strcmp(suffix, "_rte") == 0)
        return SpvFPRoundingModeRTE;
    if (strcmp(suffix, "_rtz") == 0)
        return SpvFPRoundingModeRTZ;
    return strcmp(suffix, "_rtp") == 0 ? SpvFPRoundingModeRTP : SpvFPRoundingModeRTN;
}

static bool lower_access(lowering *self, const builtin *callee, const access *family)
{
    char *rounding = NULL;
    const uint32_t width = (uint32_t)strtoul(callee->name + strlen(family->name), &rounding, 10);
    const uint32_t plain = width ? family->vector : family->scalar;
    const uint32_t rounded = width ? family->vector_rounded : family->scalar_rounded;
    const uint32_t instruction = *rounding ? rounded : plain;
    if (!instruction)
        return false;
    /* A load takes an offset and a pointer, and a store takes its data before those. */
    const bool is_load = starts_with(family->name, "vload");
    recipe found = {SpvOpExtInst, .operands = {{USE_OPENCL_STD, instruction}, {USE_ARGUMENT, 0}}};
    if (!is_load)
        recipe_append(&found, USE_ARGUMENT, 1);
    recipe_append(&found, family->pointer, is_load ? 1 : 2);
    if (*rounding)
        recipe_append(&found, USE_LITERAL, rounding_mode(rounding));
    else if (is_load && width)
        recipe_append(&found, USE_LITERAL, width);
    make_stand_in(self, callee->function, found);
    return true;
}

bool lower_vector_access(lowering *self, const builtin *callee)
{
    for (size_t i = 0; i < COUNT_OF(accesses); i++)
        if (starts_with(callee->name, accesses[i].name))
            return lower_access(self, callee, &accesses[i]);
    return false;
}
