/* OpenCL C's scalars and vectors, as the host computes them. */
#ifndef OCFE_TEST_DIFFERENTIAL_VALUES_H
#define OCFE_TEST_DIFFERENTIAL_VALUES_H

#include <stdbool.h>
#include <stddef.h>

typedef __int128 int128;
typedef unsigned __int128 uint128;

/* In order of rank, and each unsigned type follows its signed one. */
typedef enum scalar {
    BOOL,
    CHAR,
    UCHAR,
    SHORT,
    USHORT,
    INT,
    UINT,
    LONG,
    ULONG,
    LONG_LONG,
    ULONG_LONG,
    FLOAT,
    DOUBLE
} scalar;

enum {
    MOST_LANES = 16,
    MOST_VALUE_BYTES = MOST_LANES * sizeof(double)
};

typedef struct type {
    scalar element;
    unsigned width; /* 1 for a scalar */
} type;

/* The member that the type does not use is zero. */
typedef struct lane {
    int128 integer;
    double real;
} lane;

typedef struct value {
    type type;
    lane lanes[MOST_LANES];
} value;

typedef enum rounding {
    ROUND_DEFAULT,
    ROUND_TO_EVEN,
    ROUND_TO_ZERO,
    ROUND_UP,
    ROUND_DOWN,
    ROUNDING_COUNT
} rounding;

const char *scalar_name(scalar element);
unsigned scalar_bits(scalar element);
bool is_real(scalar element);
bool is_signed(scalar element);
/* Whether there are vectors and built-in functions of it. */
bool is_vectorisable(scalar element);
scalar signed_of(scalar element); /* the integer of the same size */
scalar unsigned_of(scalar element);
scalar promoted(scalar element);
scalar common_scalar(scalar first, scalar second); /* the usual arithmetic conversions */
size_t type_size(type of);

lane wrapped(scalar element, int128 integer);
lane saturated(scalar element, int128 integer);
lane rounded(scalar element, double real);
/* What a comparison of operands that are `width` lanes wide gives. */
lane truth(bool holds, unsigned width);
bool is_true(lane of);
bool has_top_bit(scalar element, lane of);

/* A scalar stands for each lane. */
lane lane_at(const value *of, unsigned index);
/* False if a lane is subnormal, which a device may flush to zero. */
bool is_portable(const value *of);
bool has_nan(const value *of);

/* These give false if the result is not specified. A scalar may be converted to a vector. */
bool convert(const value *from, type to, bool saturates, rounding mode, value *result);
bool reinterpret(const value *from, type to, value *result);

void value_store(const value *of, void *bytes);
value value_load(type of, const void *bytes);
/* Bit for bit, but that all NaNs are alike. */
bool values_agree(const value *first, const value *second);

#endif
