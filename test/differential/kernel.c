/* Puts a kernel together from the rules for statements. */
#include "differential/generator.h"

#include <stdlib.h>
#include <string.h>

enum {
    STATEMENTS = 8
};

void kernel_write_prelude(const dialect *dialect, buffer *program)
{
    buffer_printf(program,
                  "#pragma OPENCL FP_CONTRACT %s\n"
                  /* The NAN of Intel's compiler is not a constant expression. */
                  "#undef NAN\n"
                  "#define NAN __builtin_nanf(\"\")\n"
                  "typedef struct { ulong16 bytes; } slot;\n"
                  "#define OUT(type, n) (*(global type *)(out + n))\n"
                  "#define IN(type, n) (*(global type *)(in + n))\n"
                  "#define PARAMETERS global slot *out, global slot *in, int zero\n"
                  "#define ARGUMENTS out, in, zero\n",
                  dialect->contraction ? "ON" : "OFF");
}

static bool checked_expression(generator *self)
{
    const operands leaves = one_in(self, 3) ? LITERAL_OPERANDS : ANY_OPERANDS;
    const expression result = expression_of(self, random_type(self), leaves);
    check(self, &result);
    return true;
}

static void write_statement(generator *self)
{
    static statement_rule *const rules[] = {
        checked_expression, checked_expression, checked_expression, checked_expression,
        checked_expression, checked_expression, checked_expression, checked_expression,
        private_variable,   private_variable,   static_variable,    local_variable,
        buffer_variable,    string_variable,    literal_object,     flexible_struct,
        punned_union,       punned_union,       assignment,         assignment,
        assignment,         record_assignment,  record_assignment,  call_by_value,
        call_by_pointer,    pointer_variable,   pointer_variable,   pointer_table,
        vector_access,      vector_access,      vector_access,      control_flow};
    while (!PICK(self, rules)(self))
        continue;
}

static object random_parameter(generator *self)
{
    const shape *of = one_in(self, 2) ? random_record(self) : leaf_shape(self, random_type(self));
    if (of->has_bool || (of->is_irregular && !self->dialect->irregular_arguments))
        return random_parameter(self);
    const object parameter = new_object(self, "argument", of, PRIVATE);
    fill_from_host(self, &parameter,
                   memset(buffer_extend(&self->kernel.argument, of->size), 0, of->size));
    return parameter;
}

kernel kernel_generate(unsigned seed, const dialect *dialect)
{
    scope body = {0};
    generator self = {.dialect = dialect, .seed = seed, .scope = &body};
    reserve_input(&self, SLOT_BYTES); /* a buffer cannot be empty */
    const object parameter = random_parameter(&self);
    add_object(&self, &parameter);
    for (unsigned i = 0; i < STATEMENTS; i++)
        write_statement(&self);
    for (unsigned i = 0; i < body.object_count; i++)
        check_some_leaf(&self, &body.objects[i]);
    declare(&self, "kernel void k_%u(PARAMETERS, %s argument) {\n%s}", seed, parameter.shape->name,
            buffer_text(&body.code));

    buffer_free(&body.code);
    for (size_t i = 0; i < BUFFER_COUNT(&self.allocations, void *); i++)
        free(BUFFER_ITEMS(&self.allocations, void *)[i]);
    buffer_free(&self.allocations);
    return self.kernel;
}

void kernel_free(kernel *self)
{
    buffer_free(&self->source);
    buffer_free(&self->input);
    buffer_free(&self->argument);
    buffer_free(&self->results);
}
