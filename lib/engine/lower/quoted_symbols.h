/* Makes the symbols in a message readable. */
#ifndef OCFE_LOWER_QUOTED_SYMBOLS_H
#define OCFE_LOWER_QUOTED_SYMBOLS_H

#include "support/buffer.h"

/* Rewrites '_ZN4grid4sizeEi' as 'grid::size(int)'. */
void demangle_quoted_symbols(buffer *message);

#endif
