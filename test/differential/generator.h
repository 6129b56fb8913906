/* What the parts of the generator share. It runs the kernel as it writes it: an expression comes
 * with its value, and an object with its contents. So a rule knows when it would be undefined or
 * inexact, gives false, and another is tried. Expressions have no side effects. */
#ifndef OCFE_TEST_DIFFERENTIAL_GENERATOR_H
#define OCFE_TEST_DIFFERENTIAL_GENERATOR_H

#include "differential/kernel.h"

#include <stdint.h>

enum {
    MOST_MEMBERS = 4,
    MOST_LEAVES = 40,
    MOST_OBJECTS = 64
};

typedef struct expression {
    const char *text; /* a primary or postfix expression, of exactly the value's type */
    value value;
} expression;

typedef enum shape_kind {
    LEAF,
    ARRAY,
    STRUCT,
    UNION
} shape_kind;

/* The type of an object. Its leaves are its scalars and vectors, in order. */
typedef struct shape {
    shape_kind kind;
    const char *name;
    type leaf;
    unsigned count;                            /* of elements or members */
    const struct shape *members[MOST_MEMBERS]; /* an array has one */
    size_t offsets[MOST_MEMBERS];
    unsigned active; /* the only member of a union that is used */
    unsigned leaf_count;
    size_t size, alignment;
    bool is_packed;
    bool has_bool;
    bool is_irregular;      /* it is or holds a union or a packed struct */
    bool needs_initialiser; /* leaving it out would zero another member than the active one */
} shape;

typedef enum address_space {
    PRIVATE,
    GLOBAL,
    LOCAL,
    CONSTANT,
    GENERIC
} address_space;

/* A variable or a part of one. Objects that alias share their leaves. */
typedef struct object {
    const char *text; /* an lvalue */
    const shape *shape;
    value *leaves;
    address_space space;
    bool is_const;
    bool has_no_address; /* that is an aligned pointer to its shape */
    size_t offset;       /* of a part, from the object that it was chosen from */
} object;

/* What the leaves of an expression may be. */
typedef enum operands {
    ANY_OPERANDS,
    LITERAL_OPERANDS, /* so that the compiler folds it */
    CONSTANT_EXPRESSION
} operands;

typedef struct scope {
    buffer code;
    object objects[MOST_OBJECTS];
    unsigned object_count;
} scope;

typedef struct generator {
    kernel kernel; /* its source has the declarations so far */
    const dialect *dialect;
    unsigned seed;
    uint64_t random;
    buffer allocations;
    unsigned name_count;
    scope *scope; /* the function that is being written */
    unsigned depth;
    operands operands;
    /* The code may run many times, so its text must not depend on any value, and it must be
     * defined for all of them. */
    bool repeats;
} generator;

#define PICK(self, choices) (choices)[below((self), COUNT_OF(choices))]

/* generator.c */
uint64_t random_bits(generator *self);
unsigned below(generator *self, size_t bound);
bool one_in(generator *self, unsigned odds);
/* What these give lasts until the kernel is finished. */
void *allocate(generator *self, size_t bytes);
__attribute__((format(printf, 2, 3))) const char *text(generator *self, const char *format, ...);
const char *new_name(generator *self, const char *stem);
/* A line of the current function, and one at file scope. */
__attribute__((format(printf, 2, 3))) void emit(generator *self, const char *format, ...);
__attribute__((format(printf, 2, 3))) void declare(generator *self, const char *format, ...);
/* Makes it one of the kernel's results. */
void check(generator *self, const expression *result);
/* Gives the first of some zeroed slots of `in`. */
size_t reserve_input(generator *self, size_t bytes);

/* literals.c */
const char *type_name(generator *self, type of);
scalar random_scalar(generator *self);
scalar random_integer(generator *self);
scalar random_element(generator *self); /* of a vector */
unsigned random_vector_width(generator *self);
type random_type(generator *self);
value random_value(generator *self, type of);
expression literal(generator *self, const value *of);

/* expressions.c. A rule gives any type of the wanted width, which is then converted. */
typedef bool expression_rule(generator *self, type wanted, expression *result);
expression random_expression(generator *self, type wanted);
expression expression_of(generator *self, type wanted, operands operands);
/* A scalar that can be assigned to `element`, of any type; `converted` is what that stores. */
expression random_convertible(generator *self, scalar element, value *converted);
bool may_saturate(const generator *self, const char *operands);
/* An integer of any type that is below `bound`. */
const char *random_index(generator *self, unsigned bound, unsigned *index);

/* operators.c */
expression_rule unary_operation, binary_operation, comparison, logical_operation, conditional;
/* Writes `target op= operand`. */
bool compound_assignment(generator *self, const object *target);

/* vectors.c */
expression_rule vector_literal, swizzle, indexed_lane, shuffle, lane_reduction;
/* As random_convertible, for a scalar that stands for each lane of a vector. */
expression random_widened(generator *self, scalar element, value *converted);
/* Assigns to some lanes of a vector. */
void assign_lanes(generator *self, const object *target);

/* builtins.c */
expression_rule builtin_call;

/* shapes.c */
const shape *leaf_shape(generator *self, type of);
const shape *array_shape(generator *self, const shape *element, unsigned count);
const shape *random_shape(generator *self);
const shape *random_record(generator *self);      /* a struct or a union */
bool is_used(const shape *whole, unsigned index); /* false for the other members of a union */
/* Its leaves are zero. */
object new_object(generator *self, const char *name, const shape *of, address_space space);
void add_object(generator *self, const object *added);
const object *random_object(generator *self);
/* Element or member `index`; the caller sets its text. */
object part_at(const object *whole, unsigned index);
object random_part(generator *self, const object *whole);
object random_leaf(generator *self, const object *whole);
expression read_leaf(const object *leaf);
void check_some_leaf(generator *self, const object *whole);
void copy_leaves(const object *to, const object *from);
const char *space_name(address_space space);

/* initialisers.c. These set the object's leaves. */
const char *random_initialiser(generator *self, const object *target, bool is_static);
const char *random_compound_literal(generator *self, const object *target, bool is_static);
const char *random_string(generator *self, const object *characters);
void fill_from_host(generator *self, const object *target, char *bytes);

/* declarations.c, statements.c, pointers.c and flow.c */
typedef bool statement_rule(generator *self);
statement_rule private_variable, static_variable, local_variable, buffer_variable, string_variable,
    literal_object, flexible_struct, punned_union;
statement_rule assignment, record_assignment, call_by_value, call_by_pointer;
statement_rule pointer_variable, pointer_table, vector_access;
statement_rule control_flow;
/* A type that can point to it. Its address space may become the generic one. */
const char *random_pointer_type(generator *self, object *pointee);

#endif
