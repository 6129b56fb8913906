/* The translator lowers AVC motion estimation, and adds conversions between its phases by itself.
 * Translator 19 leaves those undefined if the source calls the same ones (test/frontend/builtins.c
 * does), so the source's go round it. */
#include "lower/builtins.h"

#include <string.h>

#define PREFIX "intel_sub_group_avc_"

static const struct {
    const char *name;
    SpvOp op;
} conversions[] = {
    {"ime_convert_to_mce_payload", SpvOpSubgroupAvcImeConvertToMcePayloadINTEL},
    {"mce_convert_to_ime_payload", SpvOpSubgroupAvcMceConvertToImePayloadINTEL},
    {"ime_convert_to_mce_result", SpvOpSubgroupAvcImeConvertToMceResultINTEL},
    {"mce_convert_to_ime_result", SpvOpSubgroupAvcMceConvertToImeResultINTEL},
    {"ref_convert_to_mce_payload", SpvOpSubgroupAvcRefConvertToMcePayloadINTEL},
    {"mce_convert_to_ref_payload", SpvOpSubgroupAvcMceConvertToRefPayloadINTEL},
    {"ref_convert_to_mce_result", SpvOpSubgroupAvcRefConvertToMceResultINTEL},
    {"mce_convert_to_ref_result", SpvOpSubgroupAvcMceConvertToRefResultINTEL},
    {"sic_convert_to_mce_payload", SpvOpSubgroupAvcSicConvertToMcePayloadINTEL},
    {"mce_convert_to_sic_payload", SpvOpSubgroupAvcMceConvertToSicPayloadINTEL},
    {"sic_convert_to_mce_result", SpvOpSubgroupAvcSicConvertToMceResultINTEL},
    {"mce_convert_to_sic_result", SpvOpSubgroupAvcMceConvertToSicResultINTEL},
};

bool lower_avc_conversion(lowering *self, const builtin *callee)
{
    if (!starts_with(callee->name, PREFIX))
        return false;
    for (size_t i = 0; i < COUNT_OF(conversions); i++) {
        if (strcmp(callee->name + strlen(PREFIX), conversions[i].name) == 0) {
            make_stand_in(self, callee->function, plain_recipe(conversions[i].op, 1));
            return true;
        }
    }
    return false;
}
