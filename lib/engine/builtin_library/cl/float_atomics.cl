/* cl_ext_float_atomics, by compare-and-exchange on the integer that holds the number. */
#if IS(ARG1, global)
#define SPACE global
#elif IS(ARG1, local)
#define SPACE local
#else
#define SPACE generic
#endif

#if IS(ARG1, atomic_double)
typedef double number;
typedef ulong word;
typedef atomic_ulong atomic_word;
#define NUMBER_IN(bits, shift) as_double(bits)
#define WITH_NUMBER(bits, shift, x) as_ulong(x)
#else
typedef uint word;
typedef atomic_uint atomic_word;
#if IS(ARG1, atomic_float)
typedef float number;
#define NUMBER_IN(bits, shift) as_float(bits)
#define WITH_NUMBER(bits, shift, x) as_uint(x)
#else
typedef half number;
#define NUMBER_IN(bits, shift) as_half((ushort)((bits) >> (shift)))
#define WITH_NUMBER(bits, shift, x) bitselect(bits, (uint)as_ushort(x) << (shift), 0xFFFFU << (shift))
#endif
#endif

HELPER number updated(number old, number operand)
{
#if NAMED(add)
    return old + operand;
#elif NAMED(sub)
    return old - operand;
#elif NAMED(min)
    return fmin(old, operand);
#elif NAMED(max)
    return fmax(old, operand);
#else
    return operand;
#endif
}

HELPER number operate(ARG1 object, number operand, memory_order order, memory_scope scope)
{
    const uint offset = sizeof(number) < sizeof(word) ? (uintptr_t)object % sizeof(word) : 0;
    volatile SPACE atomic_word *holder =
        (volatile SPACE atomic_word *)((volatile SPACE uchar *)object - offset);
#if NAMED(load)
    return NUMBER_IN(atomic_load_explicit(holder, order, scope), 8 * offset);
#else
    word seen = atomic_load_explicit(holder, memory_order_relaxed, scope);
    word wanted;
    do
        wanted = WITH_NUMBER(seen, 8 * offset, updated(NUMBER_IN(seen, 8 * offset), operand));
    while (!atomic_compare_exchange_strong_explicit(holder, &seen, wanted, order,
                                                    memory_order_relaxed, scope));
    return NUMBER_IN(seen, 8 * offset);
#endif
}

#if NAMED(load)
#define PARAMETERS ARG1 object
#define operand 0
#else
#define PARAMETERS ARG1 object, number operand
#endif

#if !NAMED(explicit)
#define order memory_order_seq_cst
#define scope memory_scope_device
RESULT FUNCTION(PARAMETERS)
#elif ARITY == 3 - NAMED(load)
#define scope memory_scope_device
RESULT FUNCTION(PARAMETERS, memory_order order)
#else
RESULT FUNCTION(PARAMETERS, memory_order order, memory_scope scope)
#endif
{
#if NAMED(store)
    operate(object, operand, order, scope);
#else
    return operate(object, operand, order, scope);
#endif
}
