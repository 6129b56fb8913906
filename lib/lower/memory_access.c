/* Vector loads and stores, and the common forms of image reads and writes. */
#include "lower/builtins.h"

#include <spirv/unified1/OpenCL.std.h>
#include <stdlib.h>
#include <string.h>

enum {
    IMAGE_SIGN_VERSION = 140
};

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

/* Only SPIR-V 1.4 can say whether the texels of an image are signed. */
static uint32_t sign_operand(const lowering *self, const char *suffix)
{
    if (!target_spirv_version(self->target, IMAGE_SIGN_VERSION))
        return 0;
    if (strcmp(suffix, "ui") == 0)
        return SpvImageOperandsZeroExtendMask;
    return strcmp(suffix, "i") == 0 ? SpvImageOperandsSignExtendMask : 0;
}

bool lower_image_access(lowering *self, const builtin *callee)
{
    const bool is_read = starts_with(callee->name, "read_image");
    if ((!is_read && !starts_with(callee->name, "write_image")) ||
        strstr(callee->parameters, "depth") || strstr(callee->parameters, "msaa"))
        return false;
    const bool is_sampled = strstr(callee->parameters, "ocl_sampler") != NULL;
    /* More arguments choose a mipmap level. */
    if (LLVMCountParams(callee->function) != (is_read && !is_sampled ? 2U : 3U))
        return false;
    const uint32_t sign = sign_operand(self, strstr(callee->name, "image") + strlen("image"));
    recipe found = {.literals = {sign}, .version = sign ? IMAGE_SIGN_VERSION : 0};
    if (is_sampled) {
        found.op = SpvOpImageSampleExplicitLod;
        found.literals[0] |= SpvImageOperandsLodMask;
        strcpy(found.operands, "i2lz");
    } else {
        found.op = is_read ? SpvOpImageRead : SpvOpImageWrite;
        strcat(strcpy(found.operands, is_read ? "01" : "012"), sign ? "l" : "");
    }
    make_stand_in(self, callee->function, found);
    return true;
}
