/* Built-ins that ocfe supplies itself. They are written in OpenCL C, in the folder cl, and each
 * overload that a program imports is compiled to a small object of its own. Its symbol spells its
 * prototype, "__ocfe:name:result:parameter:...", which is all that the source is made from. */
#ifndef OCFE_BUILTIN_LIBRARY_LIBRARY_H
#define OCFE_BUILTIN_LIBRARY_LIBRARY_H

#include "support/buffer.h"

#include <ocfe/ocfe.h>

/* All that the objects depend on. */
typedef struct library_target {
    const ocfe_device *device;
    uint32_t max_spirv_version; /* 0: the device's */
    bool finite_math;
} library_target;

/* What cl/sub_group_pace.cl defines. */
#define PACE_SYMBOL "__ocfe:sub_group_pace:uint"
/* What async_work_group_copy_fence calls, in cl/barriers.cl. Stored objects have this name. */
#define COPY_FENCE_FUNCTION "ocfe_copy_fence"

/* Whether an undefined function is the library's to define. */
bool library_defines(const char *symbol);

/* Writes the object for one of the few symbols that OpenCL C cannot define; false for others. */
bool library_write_primitive(const char *symbol, const library_target *target, buffer *spirv);

/* Writes OpenCL C 3.0 that defines `symbol`, with the help of the headers below. False if the
 * library has no such function. */
bool library_write_source(const char *symbol, const library_target *target, buffer *source);

/* The files of the folder cl, which the build embeds. */
extern const ocfe_header library_headers[];
extern const size_t library_header_count;

#endif
