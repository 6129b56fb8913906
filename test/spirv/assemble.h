/* Modules as other producers would write them. */
#ifndef OCFE_TEST_SPIRV_ASSEMBLE_H
#define OCFE_TEST_SPIRV_ASSEMBLE_H

#include "support/buffer.h"

/* How a 64-bit object starts. */
#define PREAMBLE                                                                                   \
    "OpCapability Addresses OpCapability Linkage OpCapability Kernel OpCapability Int8 "           \
    "OpCapability Int64 OpMemoryModel Physical64 OpenCL "

#define COMMON_TYPES                                                                               \
    "%void = OpTypeVoid %char = OpTypeInt 8 0 %int = OpTypeInt 32 0 %long = OpTypeInt 64 0 "       \
    "%float = OpTypeFloat 32 %pchar = OpTypePointer CrossWorkgroup %char "                         \
    "%pint = OpTypePointer CrossWorkgroup %int %pfloat = OpTypePointer CrossWorkgroup %float "

/* SPIR-V 1.`minor`. Ends the program if the text is wrong. */
buffer assemble(unsigned minor, const char *text);

#endif
