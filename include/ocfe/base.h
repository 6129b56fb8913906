/* What every part of the ocfe API shares. Include <ocfe/ocfe.h>, not this file. */
#ifndef OCFE_BASE_H
#define OCFE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define OCFE_API extern "C" __attribute__((visibility("default")))
#else
#define OCFE_API __attribute__((visibility("default")))
#endif

/* Numbers are fixed and never reused. */
typedef enum ocfe_status {
    OCFE_OK = 0,
    OCFE_ERROR_ARGUMENT = 1,  /* the call itself is wrong, such as a missing pointer */
    OCFE_ERROR_OPTIONS = 2,   /* a build option is unknown, malformed or not for this device */
    OCFE_ERROR_SOURCE = 3,    /* the program has errors */
    OCFE_ERROR_LINK = 4,      /* the objects do not link */
    OCFE_ERROR_LIMIT = 5,     /* the build passed a size, time or memory limit */
    OCFE_ERROR_CANCELLED = 6, /* the build was cancelled */
    OCFE_ERROR_MEMORY = 7,    /* the host is out of memory */
    OCFE_ERROR_INTERNAL = 8,  /* the engine crashed or could not start */
    OCFE_ERROR_DEVICE = 9,    /* a device description is malformed or contradicts itself */
    OCFE_ERROR_MODULE = 10    /* the bytes are not a usable SPIR-V module */
} ocfe_status;

/* A place in the source. `file` is NULL when there is none; lines and byte columns start at 1. */
typedef struct ocfe_position {
    const char *file;
    uint32_t line;
    uint32_t column;
} ocfe_position;

#endif
