/* The inside of a device, for lib/shared/device alone. A device is built from a description,
 * completed with what that implies, checked, and then frozen. It is one block of fixed size, so the
 * generic device needs no allocation and the others need one.
 *
 * Each file below calls only those above it. */
#ifndef OCFE_DEVICE_MODEL_H
#define OCFE_DEVICE_MODEL_H

#include "device/device.h"
#include "support/text.h"

enum {
    MAX_NAMES = 512,       /* in one set */
    MAX_WORD_LENGTH = 127, /* of a name */
    MAX_NAME_BYTES = 16384 /* of the names that the table lacks, together */
};

#define FEATURE_PREFIX "__opencl_"
#define SPIRV_PREFIX "SPV_"
#define IL_PREFIX "SPIR-V_"

typedef struct name_set {
    size_t count;
    const char *items[MAX_NAMES]; /* sorted */
} name_set;

/* The versions 1.0 to 6.9, a bit each. */
typedef uint64_t version_set;

struct ocfe_device {
    device_traits traits;
    version_set languages;
    version_set spirv_versions;
    bool overflowed; /* a name did not fit */
    char label[MAX_WORD_LENGTH + 1];
    name_set listed;   /* the extensions and features of the device */
    name_set usable;   /* those of them that can be lowered for it */
    name_set withheld; /* ocfe's and Clang's extensions that it does not want */
    name_set spirv;
    name_set builtins; /* names, and prefixes that end with a star */
    size_t spelling_bytes;
    char spellings[MAX_NAME_BYTES];
    char text[2 * MAX_NAME_BYTES];
};

/* words.c */

typedef struct word {
    char text[MAX_WORD_LENGTH + 2]; /* a longer word is cut, to one character over the limit */
} word;

/* Reads the next word of a list that may be NULL, and moves `list` past it. */
bool next_word(const char **list, word *out);
/* "1.2", alone or before a space, gives 120; anything else gives 0. */
uint32_t read_version(const char *text);
version_set version_bit(uint32_t version);
version_set versions_up_to(uint32_t version);

bool set_has(const name_set *set, const char *name);
/* `name` must outlive the set. Gives false if the set is full. */
bool set_add(name_set *set, const char *name);
void set_remove(name_set *set, const char *name);

/* requirement.c */

typedef bool (*term_test)(const void *context, const char *term);
bool requirement_holds(requirement whole, term_test test, const void *context);
/* Tests a term against the device, with `names` as its extensions and features. */
bool term_holds(const ocfe_device *device, const name_set *names, const char *term);

/* driver.c */

device_driver infer_driver(const ocfe_device_info *info);
/* As a device file spells it. */
const char *driver_name(device_driver driver);
bool find_driver(const char *name, device_driver *driver);

/* text.c */

void device_write_text(ocfe_device *device);

/* builder.c */

__attribute__((format(printf, 2, 3))) ocfe_status device_refuse(ocfe_device_error *error,
                                                                const char *format, ...);
ocfe_status device_misuse(ocfe_device_error *error, const char *message);
ocfe_status device_out_of_memory(ocfe_device_error *error);
/* Starts a public constructor: gives an empty device in `*device`. */
ocfe_status builder_begin(ocfe_device **device, ocfe_device_error *error);
/* Ends one: frees the device unless `status` is OCFE_OK. */
ocfe_status builder_end(ocfe_device **device, ocfe_status status);
bool is_device_name(const char *name);
bool is_spirv_name(const char *name);
bool is_builtin_pattern(const char *pattern);
/* Whether a device has it without listing it, unless it withholds it. */
bool is_given_by_compiler(const char *name);
/* Whether only a driver can define the extension's functions. */
bool is_left_to_driver(const char *extension);
void builder_add(ocfe_device *device, name_set *set, const char *name);
void builder_add_all(ocfe_device *device, name_set *set, const char *list);
/* Adds the SPIR-V version and extensions that a row brings. */
void builder_add_spirv_of(ocfe_device *device, const ocfe_extension *row);
/* Whether the listed names meet `needs`. */
bool builder_meets(const ocfe_device *device, const char *needs);
/* Adds names that start with `prefix`, and what they need, until `needs` is met. */
void builder_satisfy(ocfe_device *device, const char *needs, const char *prefix);
/* Whether the dependencies of `name` are met. Those of names that change no kernel count only
 * with `api_too`. */
bool builder_supports(const ocfe_device *device, const char *name, bool api_too);
/* The SPIR-V extension without which `name` cannot be lowered, or NULL. */
const char *spirv_needed_by(const char *name);
/* Whether the device takes the SPIR-V that the extension becomes. */
bool builder_can_lower(const ocfe_device *device, const ocfe_extension *row);
/* Works out the usable names and the text. */
void builder_freeze(ocfe_device *device);

/* rules.c */

version_set languages_of_version(uint32_t version);
/* A feature that OpenCL C 2.0 has and the device lacks, or NULL. */
const char *missing_for_opencl_c_2(const ocfe_device *device);
/* Adds the extensions that OpenCL 3.1 demands, if the device is that new. */
void infer_core_extensions(ocfe_device *device);
/* Adds the features that the version, the profile and the extensions imply. */
void infer_features(ocfe_device *device);
/* Adds every feature that the device does not rule out. */
void allow_features(ocfe_device *device);
/* Refuses a device that contradicts itself, and freezes any other. */
ocfe_status builder_finish(ocfe_device *device, ocfe_device_error *error);

/* create.c */

/* Fills and finishes the device. A NULL `driver` is inferred. */
ocfe_status builder_describe(ocfe_device *device, const ocfe_device_info *info, const char *driver,
                             ocfe_device_error *error);

#endif
