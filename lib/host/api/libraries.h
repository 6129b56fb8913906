/* The shared libraries that the engine loads, which a distribution may upgrade under ocfe. */
#ifndef OCFE_API_LIBRARIES_H
#define OCFE_API_LIBRARIES_H

#include "protocol/digest.h"

/* Changes whenever one of them does. Starts no worker. */
digest libraries_identify(void);

#endif
