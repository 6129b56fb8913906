/* The built-in tables, looked up by name. A name's rows are expanded when it is first asked for,
 * and kept: nothing here depends on a device or a program. */
#ifndef OCFE_BUILTIN_DECLARATIONS_CATALOGUE_H
#define OCFE_BUILTIN_DECLARATIONS_CATALOGUE_H

#include "builtin_declarations/rows.h"

typedef struct catalogue catalogue;

typedef enum builtin_space {
    BUILTIN_NO_POINTER,
    BUILTIN_PRIVATE,
    BUILTIN_GLOBAL,
    BUILTIN_LOCAL,
    BUILTIN_CONSTANT,
    BUILTIN_GENERIC
} builtin_space;

typedef struct builtin builtin;

/* A type as a definition spells it: a name, a pointer to one, or an image with its access. */
typedef struct builtin_type {
    uint32_t index; /* types count up from 0 */
    const char *spelling;
    const builtin *named;
    const builtin *access; /* of an image */
    builtin_space space;
    bool is_const, is_volatile;
    bool without_generic; /* only where there is no generic address space */
} builtin_type;

typedef struct builtin_member {
    const builtin_type *type;
    const char *name;
    uint32_t length; /* 0: not an array */
} builtin_member;

typedef struct builtin_overload {
    const builtin *owner;
    const builtin_row *row;
    builtin_condition condition;
    const builtin_type *const *types; /* the result, then the parameters */
    size_t type_count;
} builtin_overload;

struct builtin {
    uint32_t index; /* names count up from 0 */
    const char *name;
    builtin_kind kind;

    /* Functions. */
    const builtin_overload *overloads;
    size_t overload_count;

    /* Everything else. */
    builtin_condition condition;
    const char *definition;      /* of a macro: all that follows "#define " */
    const builtin_type *element; /* of a derived type; an enumerator's type */
    uint32_t number;             /* a vector's lanes; an enumerator's value */
    const builtin_member *members;
    size_t member_count;
};

catalogue *catalogue_create(void);
void catalogue_free(catalogue *self);

/* NULL if the name is not built in. */
const builtin *catalogue_find(catalogue *self, const char *name, size_t length);

size_t catalogue_name_count(const catalogue *self);
const char *catalogue_name_at(const catalogue *self, size_t index);

/* The words of Clang's own whose uses the front end must hear of. */
const char *const *catalogue_keywords(const catalogue *self, size_t *count);

/* Whether some built-in needs the extension, so that its use can be seen. */
bool catalogue_mentions(const char *extension);

#endif
