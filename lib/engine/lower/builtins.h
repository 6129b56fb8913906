/* The families of built-in functions that are lowered here and not by the translator: those that it
 * gets wrong, and those so common that its time for them matters. */
#ifndef OCFE_LOWER_BUILTINS_H
#define OCFE_LOWER_BUILTINS_H

#include "lower/lowering.h"

typedef enum number_kind {
    NUMBER_SIGNED,
    NUMBER_UNSIGNED,
    NUMBER_FLOAT
} number_kind;

/* One overload, as its mangled name describes it. */
typedef struct builtin {
    LLVMValueRef function;
    char name[64];
    const char *parameters; /* still mangled */
    number_kind kind;       /* of the first parameter, its lanes, or what it points to */
} builtin;

/* Each gives false, and changes nothing, for a built-in of another family. */
bool lower_work_item_function(lowering *self, const builtin *callee);
bool lower_math_function(lowering *self, const builtin *callee);
bool lower_relational_function(lowering *self, const builtin *callee);
bool lower_conversion(lowering *self, const builtin *callee);
bool lower_vector_access(lowering *self, const builtin *callee);
bool lower_image_access(lowering *self, const builtin *callee);
bool lower_image_block(lowering *self, const builtin *callee);
bool lower_ndrange(lowering *self, const builtin *callee);
bool lower_null_handle(lowering *self, const builtin *callee);
bool lower_atomic_function(lowering *self, const builtin *callee);
bool lower_broadcast(lowering *self, const builtin *callee);
bool lower_avc_conversion(lowering *self, const builtin *callee);
bool lower_barrier(lowering *self, const builtin *callee);

/* Makes each fence, order and scope in the calls of a built-in a constant that the device takes. */
void pin_memory_arguments(lowering *self, LLVMValueRef function, const char *name);
void lower_samplers(lowering *self);

/* `function` may be any value, or NULL. */
bool gives_spec_constant(LLVMValueRef function);
void lower_spec_constants(lowering *self);

#endif
