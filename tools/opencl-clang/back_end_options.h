/* Options that Intel's driver gives to its front end and its back end alike, and that only the back
 * end acts on. */
#ifndef OCFE_OPENCL_CLANG_BACK_END_OPTIONS_H
#define OCFE_OPENCL_CLANG_BACK_END_OPTIONS_H

#include "text.h"

/* Where an option has its value. */
typedef enum option_form {
    FORM_FLAG, /* it has none */
    FORM_JOINED,
    FORM_SEPARATE,
    FORM_JOINED_OR_SEPARATE
} option_form;

bool is_back_end_option(span word, option_form *form);

#endif
