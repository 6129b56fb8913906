/* Clang's preprocessor, parser and code generator for C callers. Clang starts out knowing no macro
 * and no declaration, reads no file and prints nothing: it asks and tells through `clang_events`.
 * Strings are lent for the length of a call unless a comment says otherwise. */
#ifndef OCFE_CXX_CLANG_H
#define OCFE_CXX_CLANG_H

#include <llvm-c/Types.h>
#include <ocfe/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Flags and what follows from them. Many units may use one, in turn. */
typedef struct clang_setup clang_setup;
/* One translation unit. */
typedef struct clang_unit clang_unit;
typedef struct clang_type clang_type;
typedef struct clang_decl clang_decl;
/* 0 is nowhere. */
typedef uint32_t clang_location;

typedef enum clang_file_kind {
    CLANG_FILE_ABSENT,
    CLANG_FILE_DIRECTORY,
    CLANG_FILE_TEXT
} clang_file_kind;

typedef struct clang_file {
    clang_file_kind kind;
    int error;        /* an errno value, if absent */
    const char *text; /* followed by a NUL; must outlive the unit */
    size_t length;
    uint64_t device, inode;
    int64_t modified;
} clang_file;

typedef struct clang_token {
    const char *text;
    clang_location location;
    clang_location end; /* 0 if a macro made the token */
    bool is_word;
} clang_token;

typedef struct clang_decls {
    clang_decl *const *items;
    size_t count;
} clang_decls;

/* The type of an argument, or what it points to, without its qualifiers and typedefs. */
typedef struct clang_operand {
    clang_type *element;
    uint32_t lanes; /* 0: not a vector */
    bool is_pointer;
    bool is_image;
} clang_operand;

typedef struct clang_fixit {
    clang_location begin, end;
    const char *text;
} clang_fixit;

/* The diagnostics that a caller can tell apart, each with its arguments. */
typedef enum clang_topic {
    CLANG_TOPIC_OTHER,
    CLANG_TOPIC_NEEDS_FP16,
    CLANG_TOPIC_FORBIDDEN_TYPE,    /* the type of the parameter or result */
    CLANG_TOPIC_VARIABLE_SPACE,    /* nothing, then the address spaces that are allowed */
    CLANG_TOPIC_POINTER_SPACE,     /* a conversion would change it */
    CLANG_TOPIC_UNRESOLVED_CALL,   /* the function's name */
    CLANG_TOPIC_UNAVAILABLE_CALL,  /* of a clang_function with a refusal */
    CLANG_TOPIC_UNKNOWN_NAME,      /* the name, for which Clang has no suggestion */
    CLANG_TOPIC_UNFOUND_NAME,      /* the name, if it is qualified or Clang suggests another */
    CLANG_TOPIC_UNKNOWN_ATTRIBUTE, /* its name */
    CLANG_TOPIC_FORMAT_MISMATCH    /* the type that the format wants, in quotes; the type given */
} clang_topic;

typedef struct clang_diagnostic {
    ocfe_severity severity;
    clang_location location;
    const char *message;
    const char *flag; /* without "-W"; may be NULL */
    const clang_fixit *fixits;
    size_t fixit_count;
    const void *ranges; /* what Clang would underline; may be NULL */
    clang_topic topic;
    const char *arguments[2]; /* a type is spelt without its typedefs and qualifiers */
} clang_diagnostic;

typedef struct clang_events {
    void *context;
    /* Clang opens what it expects to be a file, and only looks at the folders on the way. */
    clang_file (*find_file)(void *context, const char *path, bool opens);
    /* An identifier's first appearance. Answers as clang_define_macro expects, or NULL. */
    const char *(*find_macro)(void *context, const char *name, size_t length);
    /* The source names something that it has not declared. */
    clang_decls (*find_name)(void *context, const char *name, clang_location location);
    /* The same for the tag of an enumeration. Answers with the enumeration's type, or NULL. */
    clang_type *(*find_tag)(void *context, const char *name, clang_location location);
    /* The source declared a file-scope function. Answers with the overloads to put beside it. */
    clang_decls (*find_overloads)(void *context, const char *name);
    /* In C++, the name may be about to be looked up in the global namespace; with `is_certain` it
     * will be, and the source has not declared it there. Answers with all that it stands for. */
    clang_decls (*find_global)(void *context, const char *name, clang_location location,
                               bool is_certain);
    /* In C++, a call has these overloads among its candidates. May set to NULL the tags of those
     * that it cannot choose. */
    void (*drop_candidates)(void *context, const void **tags, size_t tag_count,
                            const clang_operand *arguments, size_t count);
    /* The source has ended, and its templates are about to be instantiated. */
    void (*source_ended)(void *context);
    /* The first call of a function from clang_declare_function. */
    void (*function_used)(void *context, const void *tag);
    /* A watched keyword, or a function or macro that Clang itself implements. */
    void (*word)(void *context, const char *name, clang_location location, bool follows_word);
    void (*number)(void *context, const char *text, size_t length, clang_location location);
    /* What follows `#pragma OPENCL EXTENSION`, unexpanded. */
    void (*pragma)(void *context, clang_location location, const clang_token *tokens, size_t count);
    /* The lexer enters a file, or is back in the one that included it. */
    void (*file_changed)(void *context, clang_location location, bool entered);
    void (*diagnostic)(void *context, const clang_diagnostic *diagnostic);
    /* Macros have made more than `max_macro_tokens`, and the source is cut off there. */
    void (*too_long)(void *context, clang_location location);
} clang_events;

typedef struct clang_input {
    const char *name;
    const char *text; /* followed by a NUL; must outlive the unit */
    size_t length;
    const char *prologue; /* directives to run before the text */
    const char *const *include_dirs;
    size_t include_dir_count;
    const char *const *warnings; /* without "-W" */
    size_t warning_count;
    bool no_warnings;
    bool colour;
    size_t max_macro_tokens; /* each counts as it is expanded, and again as it is parsed */
} clang_input;

/* `flags` are those of `clang -cc1`. NULL if Clang refuses them. */
clang_setup *clang_setup_create(const char *const *flags, size_t count);
void clang_setup_free(clang_setup *setup);
/* The #define lines that Clang would start with; lent for the life of the setup. */
const char *clang_setup_predefines(const clang_setup *setup);

clang_unit *clang_unit_create(clang_setup *setup, const clang_input *input,
                              const clang_events *events);
void clang_unit_free(clang_unit *unit);

/* Run at most one of these two on a unit. Text results are lent until the next call. */
void clang_parse(clang_unit *unit);
/* With `keeps_macros`, the text has the #define and #undef lines, and #line for its markers. */
const char *clang_preprocess(clang_unit *unit, bool keeps_macros, size_t *length);

/* During events */

/* During `find_name`: whether Clang only wants to know if the name before a bracket is a type. */
bool clang_asks_for_type(const clang_unit *unit);
/* During `find_name`: if the name is being called, parses the call's arguments now, with the events
 * that they give. False if that is not known or they are not valid. Lent until the next event. */
bool clang_parse_arguments(clang_unit *unit, const clang_operand **arguments, size_t *count);

/* Any number of keywords, and one ordinary identifier. */
void clang_watch_keyword(clang_unit *unit, const char *keyword);
/* `definition` is what follows "#define ", and must outlive the unit. A macro that is already
 * defined stays as it is. */
void clang_define_macro(clang_unit *unit, const char *definition);
void clang_enable_extension(clang_unit *unit, const char *name, bool enable);
/* Asks for a walk that lets as_type take complex values, and lists of events or queues hold 0. */
void clang_mend_after_parsing(clang_unit *unit);
/* Where the file-scope declaration that is being parsed starts. */
clang_location clang_declaration_start(const clang_unit *unit);

/* Locations and messages */

/* The file name is lent for the life of the unit. */
ocfe_position clang_position(const clang_unit *unit, clang_location location);
/* Where the text of a token stands, if a macro brought it to `location`. */
clang_location clang_spelling(const clang_unit *unit, clang_location location);
/* A line and column in the file that holds `inside`. */
clang_location clang_locate(const clang_unit *unit, clang_location inside, uint32_t line,
                            uint32_t column);
/* The diagnostic as Clang prints it, with its source line and caret. */
const char *clang_render(clang_unit *unit, const clang_diagnostic *diagnostic);
/* Gives more than `limit` once the distance passes it. */
unsigned clang_edit_distance(const char *from, const char *to, unsigned limit);

/* Types and declarations. None enters a scope: the source sees them through `find_name`. */

typedef enum clang_space {
    CLANG_SPACE_PRIVATE,
    CLANG_SPACE_GLOBAL,
    CLANG_SPACE_LOCAL,
    CLANG_SPACE_CONSTANT,
    CLANG_SPACE_GENERIC
} clang_space;

typedef struct clang_field {
    const char *name;
    clang_type *type;
} clang_field;

typedef struct clang_function {
    const char *name;
    clang_type *result;
    clang_type *const *parameters;
    size_t parameter_count;
    bool is_const, is_pure;
    bool is_printf;      /* variadic, with a format, and not overloadable */
    const char *refusal; /* if not NULL, calling it is an error for this reason */
    const char *symbol;  /* NULL: the mangled name */
    const void *tag;
} clang_function;

/* By the name that Clang prints, such as "unsigned int" or "__read_only image2d_t". */
clang_type *clang_basic_type(clang_unit *unit, const char *name);
clang_type *clang_canonical_type(clang_type *type);
clang_type *clang_vector_type(clang_unit *unit, clang_type *element, unsigned lanes);
clang_type *clang_array_type(clang_unit *unit, clang_type *element, unsigned length);
clang_type *clang_complex_type(clang_unit *unit, clang_type *element);
clang_type *clang_atomic_type(clang_unit *unit, clang_type *element);
clang_type *clang_pointer_type(clang_unit *unit, clang_type *element, clang_space space,
                               bool is_const, bool is_volatile);
clang_type *clang_struct_type(clang_unit *unit, const char *name, const clang_field *fields,
                              size_t count);
clang_type *clang_enum_type(clang_unit *unit, const char *name);
clang_decl *clang_declare_enumerator(clang_unit *unit, clang_type *enumeration, const char *name,
                                     unsigned value);
/* `*type` becomes the typedef's own type. */
clang_decl *clang_declare_typedef(clang_unit *unit, const char *name, clang_type **type);
clang_decl *clang_declare_function(clang_unit *unit, const clang_function *function);

/* After clang_parse */

typedef struct clang_visitor {
    void *context;
    /* A variable, parameter, result or value of the scalar type half. */
    void (*half_value)(void *context, clang_location location);
    /* An argument of a declared function is converted from complex to real, or the other way. */
    void (*argument_converted)(void *context, const void *tag, size_t index, bool to_complex,
                               clang_location location);
    /* Any other complex value becomes a real one with no cast. */
    void (*made_real)(void *context, clang_location location);
} clang_visitor;

void clang_visit(const clang_unit *unit, const clang_visitor *visitor);
/* An integer becomes a sampler. `terms` are the constants that | joins to make it. */
typedef void (*clang_sampler_visitor)(void *context, const uint32_t *terms, size_t count,
                                      clang_location location);
void clang_visit_samplers(const clang_unit *unit, clang_sampler_visitor visit, void *context);

/* The code that a variable in global or constant memory needs to have run. */
typedef struct clang_lifetime {
    bool needs_constructor;
    bool needs_destructor;
    bool is_in_function;
} clang_lifetime;

typedef void (*clang_lifetime_visitor)(void *context, const char *name, clang_lifetime lifetime,
                                       clang_location location);
void clang_visit_lifetimes(const clang_unit *unit, clang_lifetime_visitor visit, void *context);
/* Whether a pragma turned floating-point contraction off. */
bool clang_forbids_contraction(const clang_unit *unit);

/* IR for the kernels, the global variables and what they reach; with `exports`, for all that
 * another unit could name. Takes the code generation flags of `setup`. The module belongs to the
 * unit, and replaces the last one; NULL after an error. */
LLVMModuleRef clang_emit(clang_unit *unit, const clang_setup *setup, bool exports);

typedef enum clang_origin {
    CLANG_ORIGIN_SOURCE,    /* declared by the source alone */
    CLANG_ORIGIN_DECLARED,  /* from clang_declare_function */
    CLANG_ORIGIN_GENERATED, /* called by the code generator */
} clang_origin;

clang_origin clang_symbol_origin(const clang_unit *unit, const char *symbol);
/* If the source's own declaration of `symbol` repeats one from clang_declare_function, the tag of
 * that one; else NULL. */
const void *clang_redeclared_tag(const clang_unit *unit, const char *symbol);

#ifdef __cplusplus
}
#endif

#endif
