/* Compiles and links through the public API. */
#ifndef OCFE_TEST_SPIRV_OBJECTS_H
#define OCFE_TEST_SPIRV_OBJECTS_H

#include "assemble.h"
#include "support/build.h"

/* Frees the result, which must be a success, and gives its output. */
buffer take_binary(ocfe_result *result);
buffer compile_object(const char *source, const char *options, const ocfe_device *device);

/* Frees the objects, which messages call "first", "second" and "third". */
ocfe_result *link_objects(const char *options, const ocfe_device *device, buffer *objects,
                          size_t count);
#define LINK(options, ...)                                                                         \
    link_objects((options), NULL, (buffer[]){__VA_ARGS__},                                         \
                 sizeof((buffer[]){__VA_ARGS__}) / sizeof(buffer))

/* Frees the result, which must be a link error that says `text`. */
void expect_link_error(ocfe_result *result, const char *text);

/* Frees the module. On both runtimes, its kernel "k" must turn {1, 2, 3, 4} into `expected`. */
void expect_run(buffer module, const int expected[4]);

/* Frees the SPIR-V, which must be usable. */
ocfe_module *reflect_binary(buffer spirv);

/* How often `text` occurs in the module's assembly. */
size_t count_in_assembly(const buffer *module, const char *text);

#endif
