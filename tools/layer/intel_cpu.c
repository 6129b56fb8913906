#include "intel_cpu.h"

#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    VERSION_WORD = 1,
    BOUND_WORD = 3,
    HEADER_WORDS = 5,
    ANNOTATION_VERSION = 0x10400,
    REGISTER_BITS = 512,
    STACK_ALIGNMENT = REGISTER_BITS / 8,
    FLOAT_TYPES = 3 * 6, /* three widths, as scalars and five vectors */
    WORDS_PER_KERNEL = 12,
    WORDS_PER_TYPE = 64
};

/* The function that stands for `mad` of one type. */
typedef struct wrapper {
    uint32_t type;
    uint32_t bits;
    uint32_t lanes;
    uint32_t signature;
    uint32_t function; /* 0 if the module has no such `mad` */
} wrapper;

typedef struct tuning {
    const uint32_t *first;
    const uint32_t *end;
    uint32_t *out;
    uint32_t old_bound;
    uint32_t bound;
    uint32_t opencl_set;
    wrapper wrappers[FLOAT_TYPES];
    size_t wrapper_count;
    uint32_t *anchors; /* by a kernel's id, that of its aligned variable */
    uint32_t anchor_type;
    uint32_t void_type;
} tuning;

#define EACH_INSTRUCTION(at, self)                                                                 \
    for (const uint32_t *at = (self)->first; (at) < (self)->end; (at) += *(at) >> SpvWordCountShift)
#define EACH_WRAPPER(item, self)                                                                   \
    for (wrapper *item = (self)->wrappers; (item) < (self)->wrappers + (self)->wrapper_count;      \
         (item)++)
#define WRITE(self, op, ...)                                                                       \
    write_instruction((self), (op), (const uint32_t[]){__VA_ARGS__},                               \
                      sizeof(const uint32_t[]){__VA_ARGS__} / sizeof(uint32_t))

static SpvOp op_of(const uint32_t *instruction)
{
    return (SpvOp)(*instruction & SpvOpCodeMask);
}

static void write_instruction(tuning *self, SpvOp op, const uint32_t *operands, size_t count)
{
    *self->out++ = (uint32_t)(count + 1) << SpvWordCountShift | op;
    self->out = mempcpy(self->out, operands, count * sizeof *operands);
}

static wrapper *wrapper_of(tuning *self, uint32_t type)
{
    EACH_WRAPPER (item, self) {
        if (item->type == type)
            return item;
    }
    return NULL;
}

static wrapper *wrapper_for_mad(tuning *self, const uint32_t *at)
{
    const bool is_mad = *at == (8U << SpvWordCountShift | SpvOpExtInst) &&
                        at[3] == self->opencl_set && at[4] == OpenCLstd_Mad;
    wrapper *item = is_mad ? wrapper_of(self, at[1]) : NULL;
    /* Vectors that fill a register gain nothing, and clpeak's double16 loses a quarter. Halves are
     * computed as floats. */
    return item && item->lanes * (item->bits == 64 ? 64 : 32) < REGISTER_BITS ? item : NULL;
}

static void note_type(tuning *self, const uint32_t *at)
{
    const bool has_room = self->wrapper_count < FLOAT_TYPES;
    if (op_of(at) == SpvOpTypeVoid)
        self->void_type = at[1];
    else if (op_of(at) == SpvOpTypeFloat && has_room)
        self->wrappers[self->wrapper_count++] = (wrapper){at[1], at[2], 1, 0, 0};
    else if (op_of(at) == SpvOpTypeVector && has_room && wrapper_of(self, at[2]))
        self->wrappers[self->wrapper_count++] =
            (wrapper){at[1], wrapper_of(self, at[2])->bits, at[3], 0, 0};
    else if (*at == (6U << SpvWordCountShift | SpvOpTypeFunction) && wrapper_of(self, at[2]) &&
             at[3] == at[2] && at[4] == at[2] && at[5] == at[2])
        wrapper_of(self, at[2])->signature = at[1];
}

/* Gives the number of kernels that get an aligned variable. */
static size_t survey(tuning *self, bool annotates)
{
    size_t kernels = 0;
    EACH_INSTRUCTION (at, self) {
        wrapper *used = wrapper_for_mad(self, at);
        if (used && !used->function)
            used->function = self->bound++;
        if (*at == (5U << SpvWordCountShift | SpvOpExtInstImport) &&
            memcmp(&at[2], "OpenCL.std", sizeof "OpenCL.std") == 0)
            self->opencl_set = at[1];
        if (op_of(at) == SpvOpEntryPoint && annotates && at[2] < self->old_bound &&
            !self->anchors[at[2]]) {
            self->anchors[at[2]] = self->bound++;
            kernels++;
        }
        note_type(self, at);
    }
    return kernels;
}

static void write_export(tuning *self, const wrapper *item)
{
    uint32_t operands[16] = {item->function, SpvDecorationLinkageAttributes};
    char *name = (char *)&operands[2];
    const int length = item->lanes > 1
                           ? sprintf(name, "spirv.llvm_fmuladd_v%uf%u", item->lanes, item->bits)
                           : sprintf(name, "spirv.llvm_fmuladd_f%u", item->bits);
    const size_t count = 2 + (size_t)length / sizeof *operands + 1;
    operands[count] = SpvLinkageTypeExport;
    write_instruction(self, SpvOpDecorate, operands, count + 1);
}

static void write_decorations(tuning *self)
{
    EACH_WRAPPER (item, self) {
        if (item->function)
            write_export(self, item);
    }
    for (uint32_t id = 0; id < self->old_bound; id++) {
        if (self->anchors[id]) {
            WRITE(self, SpvOpDecorate, self->anchors[id], SpvDecorationAlignment, STACK_ALIGNMENT);
            WRITE(self, SpvOpDecorateString, self->anchors[id], SpvDecorationUserSemantic, 'a');
        }
    }
}

static void write_types(tuning *self)
{
    EACH_WRAPPER (item, self) {
        if (item->function && !item->signature) {
            item->signature = self->bound++;
            WRITE(self, SpvOpTypeFunction, item->signature, item->type, item->type, item->type,
                  item->type);
        }
    }
    /* Of all types, a module with a kernel is sure to have only void. */
    if (self->void_type) {
        const uint32_t pointer = self->bound++;
        self->anchor_type = self->bound++;
        WRITE(self, SpvOpTypePointer, pointer, SpvStorageClassFunction, self->void_type);
        WRITE(self, SpvOpTypePointer, self->anchor_type, SpvStorageClassFunction, pointer);
    }
}

static void write_wrapper(tuning *self, const wrapper *item)
{
    const uint32_t a = self->bound;
    const uint32_t label = a + 3;
    const uint32_t result = a + 4;
    self->bound = result + 1;
    WRITE(self, SpvOpFunction, item->type, item->function, SpvFunctionControlInlineMask,
          item->signature);
    for (uint32_t parameter = a; parameter < label; parameter++)
        WRITE(self, SpvOpFunctionParameter, item->type, parameter);
    WRITE(self, SpvOpLabel, label);
    WRITE(self, SpvOpExtInst, item->type, result, self->opencl_set, OpenCLstd_Mad, a, a + 1, a + 2);
    WRITE(self, SpvOpReturnValue, result);
    *self->out++ = 1U << SpvWordCountShift | SpvOpFunctionEnd;
}

static void write_module(tuning *self)
{
    bool past_decorations = false;
    bool past_types = false;
    uint32_t anchor = 0;
    WRITE(self, SpvOpCapability, SpvCapabilityLinkage);
    EACH_INSTRUCTION (at, self) {
        const SpvOp op = op_of(at);
        if (!past_decorations && op >= SpvOpTypeVoid && op <= SpvOpTypeForwardPointer) {
            write_decorations(self);
            past_decorations = true;
        }
        if (!past_types && op == SpvOpFunction) {
            write_types(self);
            past_types = true;
        }
        const wrapper *called = wrapper_for_mad(self, at);
        if (called)
            WRITE(self, SpvOpFunctionCall, at[1], at[2], called->function, at[5], at[6], at[7]);
        else
            write_instruction(self, op, at + 1, (*at >> SpvWordCountShift) - 1);
        if (op == SpvOpFunction)
            anchor = self->anchors[at[2]];
        if (op == SpvOpLabel && anchor) {
            WRITE(self, SpvOpVariable, self->anchor_type, anchor, SpvStorageClassFunction);
            anchor = 0;
        }
    }
    EACH_WRAPPER (item, self) {
        if (item->function)
            write_wrapper(self, item);
    }
}

void *intel_cpu_tune(const ocfe_module *module, size_t *bytes)
{
    const uint32_t *words = ocfe_module_binary(module, bytes);
    const size_t count = *bytes / sizeof *words;
    tuning self = {.first = words + HEADER_WORDS,
                   .end = words + count,
                   .old_bound = words[BOUND_WORD],
                   .bound = words[BOUND_WORD],
                   .anchors = calloc(words[BOUND_WORD], sizeof *self.anchors)};
    if (!self.anchors)
        return NULL;
    const size_t kernels = survey(&self, words[VERSION_WORD] >= ANNOTATION_VERSION);
    uint32_t *tuned =
        calloc(count + kernels * WORDS_PER_KERNEL + (self.wrapper_count + 1) * WORDS_PER_TYPE,
               sizeof *tuned);
    if (tuned) {
        self.out = mempcpy(tuned, words, HEADER_WORDS * sizeof *words);
        write_module(&self);
        tuned[BOUND_WORD] = self.bound;
        *bytes = (size_t)(self.out - tuned) * sizeof *tuned;
    }
    free(self.anchors);
    return tuned;
}
