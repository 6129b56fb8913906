/* A program that carries a kernel, and does not link libocfe. */
#define _GNU_SOURCE
#include "embedded.spv.h"

#include <string.h>

int main(void)
{
    return !memmem(embedded_spv, sizeof embedded_spv, "embedded", sizeof "embedded");
}
