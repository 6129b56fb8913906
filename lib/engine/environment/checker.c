/* What the rules use to look at a module and to report. */
#include "environment/checker.h"

void demand(checker *self, bool holds, const char *rule)
{
    if (!holds && self->status == OCFE_OK)
        self->status = spirv_refuse(self->error, "%s", rule);
}

void demand_support(checker *self, const char *subject, const char *lacked)
{
    if (lacked && self->status == OCFE_OK)
        self->status =
            spirv_refuse(self->error, "%s needs %s, which the device lacks", subject, lacked);
}

void demand_name(checker *self, const char *subject, const char *name)
{
    demand_support(self, subject, device_has(self->device, name) ? NULL : name);
}

void demand_sub_groups(checker *self, const char *subject)
{
    if (!device_meets(self->device, SUB_GROUPS))
        demand_support(self, subject, "__opencl_c_subgroups");
}

number_type number_type_of(const checker *self, const uint32_t *type)
{
    uint32_t lanes = 1;
    if (spirv_is(type, SpvOpTypeVector)) {
        lanes = type[3];
        type = spirv_definition(&self->module, type[2]);
    }
    if (spirv_is(type, SpvOpTypeInt) || spirv_is(type, SpvOpTypeFloat))
        return (number_type){spirv_op(type), type[2], lanes};
    if (spirv_is(type, SpvOpTypeBool))
        return (number_type){SpvOpTypeBool, 1, lanes};
    return (number_type){type ? spirv_op(type) : SpvOpNop, 0, 0};
}

number_type type_of_value(const checker *self, uint32_t id)
{
    return number_type_of(self, spirv_type_of(&self->module, id));
}

bool is_integer(number_type type, uint32_t bits, uint32_t lanes)
{
    return type.op == SpvOpTypeInt && type.bits == bits && type.lanes == lanes;
}

bool read_constant(const checker *self, uint32_t id, uint32_t *value)
{
    uint64_t whole = 0;
    const bool is_constant = spirv_integer(&self->module, id, &whole);
    *value = (uint32_t)whole;
    return is_constant;
}
