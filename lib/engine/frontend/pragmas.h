/* Follows `#pragma OPENCL EXTENSION` directives, in the order in which the preprocessor meets
 * them, and keeps what the extension report needs. */
#ifndef OCFE_FRONTEND_PRAGMAS_H
#define OCFE_FRONTEND_PRAGMAS_H

#include "cxx/clang.h"
#include "device/device.h"
#include "options/language.h"

#define FLAG_MALFORMED "malformed-extension-pragma"
#define FLAG_UNSUPPORTED "unsupported-extension"
#define FLAG_ENABLE_ALL "enable-all-extensions"
#define FLAG_BASIC_SUBSET "basic-subset"
#define FLAG_DOUBLE_LITERAL "double-literal"
#define FLAG_UNNEEDED "unneeded-extension-pragma"

typedef struct tracked_directive {
    clang_location location;
    const char *name;
    bool enable;
    bool applied;
} tracked_directive;

typedef struct tracked_extension {
    const char *name;
    bool enabled;
    bool used;
    clang_location first_use;
    buffer flips; /* uint32_t: the directives that changed `enabled` */
} tracked_extension;

/* Fill in the first four members and zero the rest. */
typedef struct tracker {
    const ocfe_device *device;
    uint32_t language;
    uint32_t cxx_version;
    bool strict;
    bool has_ended;    /* then whatever has ever been enabled counts as enabled */
    buffer directives; /* tracked_directive */
    buffer extensions; /* tracked_extension: those that were enabled or used */
} tracker;

/* What there is to say about a directive. */
typedef struct pragma_finding {
    const char *flag; /* NULL: nothing */
    bool is_error;    /* whatever the warning options say */
    clang_location location;
    buffer message;
    clang_fixit fixit; /* if it has a text */
} pragma_finding;

/* `tokens` follow "EXTENSION"; their texts must outlive the tracker. Free the finding's message. */
pragma_finding tracker_apply(tracker *self, clang_location location, const clang_token *tokens,
                             size_t count);

/* The name is the first `length` bytes. */
bool tracker_is_enabled(const tracker *self, const char *name, size_t length);
/* How often a pragma has changed what some text means, or whether it is allowed. */
uint32_t tracker_changes_of_meaning(const tracker *self);
/* `name` must outlive the tracker. */
void tracker_note_use(tracker *self, const char *name, clang_location location);
/* NULL if it was neither enabled nor used. */
const tracked_extension *tracker_find(const tracker *self, const char *name, size_t length);

void tracker_free(tracker *self);

#endif
