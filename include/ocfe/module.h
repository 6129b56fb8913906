/* Reflection and specialisation of SPIR-V modules. Include <ocfe/ocfe.h>, not this file. */
#ifndef OCFE_MODULE_H
#define OCFE_MODULE_H

#include <ocfe/base.h>

#endif
