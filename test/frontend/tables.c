/* The tables of built-ins and of extensions are strings that the compiler does not check. */
#include "builtin_declarations/catalogue.h"
#include "builtin_declarations/pattern.h"
#include "support/text.h"

#include <regex.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define WORD "[A-Za-z_][A-Za-z0-9_]*"
#define TYPE                                                                                       \
    "(const )?(volatile )?(~?(private|global|local|constant|generic) " WORD "\\*|" WORD "( " WORD  \
    ")?)"

static regex_t name_form, signature_form, other_term_form;

static bool matches(const regex_t *form, const char *text)
{
    return regexec(form, text, 0, NULL, 0) == 0;
}

static bool is_known_spirv(const char *name)
{
    if (!starts_with(name, "SPV_"))
        return false;
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++) {
        const char *found = row->spirv ? strstr(row->spirv, name) : NULL;
        if (found && strcspn(found, " ") == strlen(name))
            return true;
    }
    return false;
}

/* A stray operator or bracket leaves a term that is empty or unknown. */
static bool has_known_terms(requirement whole, bool only_extensions)
{
    if (whole.kind == REQUIREMENT_TERM) {
        char term[256];
        (void)snprintf(term, sizeof term, "%.*s", (int)whole.length, whole.text);
        return requirement_extension(whole) ||
               (!only_extensions && (is_known_spirv(term) || matches(&other_term_form, term)));
    }
    for (requirement part; requirement_take(&whole, &part);)
        if (!has_known_terms(part, only_extensions))
            return false;
    return true;
}

typedef struct row_check {
    const builtin_row *row;
    bool is_sound;
} row_check;

static void check_pattern(row_check *check, const char *pattern, const pattern_choices *choices,
                          pattern_fn check_text)
{
    if (pattern && !pattern_expand(pattern, strlen(pattern), choices, check_text, check))
        check->is_sound = false;
}

static void check_needs(void *context, const char *needs, size_t length,
                        const pattern_choices *choices)
{
    (void)length;
    (void)choices;
    ((row_check *)context)->is_sound &= has_known_terms(requirement_read(needs), true);
}

static void check_definition(void *context, const char *text, size_t length,
                             const pattern_choices *choices)
{
    (void)length;
    row_check *check = context;
    if (check->row->kind == BUILTIN_FUNCTION)
        check->is_sound &= matches(&signature_form, text);
    check_pattern(check, check->row->condition.needs, choices, check_needs);
}

static void check_name(void *context, const char *name, size_t length,
                       const pattern_choices *choices)
{
    (void)length;
    row_check *check = context;
    check->is_sound &= matches(&name_form, name);
    check_pattern(check, check->row->definition, choices, check_definition);
}

static bool is_sound(const builtin_row *row)
{
    const requirement pragmas = requirement_read(row->condition.pragma);
    row_check check = {row, pragmas.kind != REQUIREMENT_ANY && has_known_terms(pragmas, true) &&
                                has_known_terms(requirement_read(row->native_when), false)};
    char names[512];
    (void)snprintf(names, sizeof names, "%s", row->names);
    for (char *rest = names, *name; (name = strsep(&rest, " "));)
        check_pattern(&check, name, &(pattern_choices){0}, check_name);
    return check.is_sound;
}

static void every_row_is_well_formed(void **state)
{
    (void)state;
    for (const builtin_table *const *table = builtin_tables; *table; table++)
        for (const builtin_row *row = (*table)->rows; row < (*table)->rows + (*table)->count; row++)
            if (!is_sound(row))
                fail_msg("the row {\"%s\", \"%s\"} is malformed", row->names, row->definition);
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        if (!has_known_terms(requirement_read(row->depends_on), false))
            fail_msg("%s depends on the malformed %s", row->name, row->depends_on);
}

static void malformed_rows_are_noticed(void **state)
{
    (void)state;
    static const char *const definitions[] = {"<reel>(int)",      "<real(int)",   "int({int,long)",
                                              "int(int",          "int(int,int)", "int(int*)",
                                              "int({<real>,int})"};
    for (size_t i = 0; i < COUNT_OF(definitions); i++)
        assert_false(is_sound(&(builtin_row){"f", .definition = definitions[i]}));
    static const char *const needs[] = {"cl_khr_fp61",
                                        "cl_khr_fp16+",
                                        "|cl_khr_fp16",
                                        "(cl_khr_fp16",
                                        "cl_khr_fp16)",
                                        "cl_khr_fp16+()",
                                        "cl_khr_fp16 | cl_khr_fp64",
                                        "2.0"};
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        assert_false(is_sound(&(builtin_row){"f", "int()", .condition = {.needs = needs[i]}}));
    assert_false(is_sound(&(builtin_row){"f{a,b}}", .definition = "int()"}));
    assert_false(is_sound(&(builtin_row){"f", "int()", .native_when = "SPV_KHR_subgroup_rot"}));
    assert_true(is_sound(&(builtin_row){
        "f", "<real>(int)", .condition = {.needs = "(cl_khr_fp16|cl_khr_fp64)+cl_khr_icd"}}));
}

static void expect_known(const builtin *user, const builtin_type *type)
{
    if (!type->named ||
        (type->space == BUILTIN_NO_POINTER && strchr(type->spelling, ' ') && !type->access))
        fail_msg("%s names the unknown type %s", user->name, type->spelling);
}

static void every_type_is_known(void **state)
{
    (void)state;
    catalogue *names = catalogue_create();
    for (size_t i = 0; i < catalogue_name_count(names); i++) {
        const char *name = catalogue_name_at(names, i);
        const builtin *found = catalogue_find(names, name, strlen(name));
        if (found->element)
            expect_known(found, found->element);
        for (size_t m = 0; m < found->member_count; m++)
            expect_known(found, found->members[m].type);
        for (size_t o = 0; o < found->overload_count; o++)
            for (size_t t = 0; t < found->overloads[o].type_count; t++)
                expect_known(found, found->overloads[o].types[t]);
    }
    catalogue_free(names);
}

static int compile_forms(void **state)
{
    (void)state;
    const int flags = REG_EXTENDED | REG_NOSUB;
    return regcomp(&name_form, "^" WORD "$", flags) ||
           regcomp(&signature_form, "^" TYPE "\\((" TYPE "(, " TYPE ")*)?\\)$", flags) ||
           regcomp(&other_term_form, "^((SPIR-V_)?[1-6]\\.[0-9]|EMBEDDED_PROFILE|" NEVER ")$",
                   flags);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_well_formed),
        cmocka_unit_test(malformed_rows_are_noticed),
        cmocka_unit_test(every_type_is_known),
    };
    return cmocka_run_group_tests(tests, compile_forms, NULL);
}
