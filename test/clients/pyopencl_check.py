"""Compares pyopencl's reductions, scans and random numbers, and a scan written with ocfe's complex
numbers, with NumPy. Run it through the layer."""

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from pyopencl.clrandom import PhiloxGenerator, ThreefryGenerator
from pyopencl.scan import GenericScanKernel

PRODUCT_SCAN = """
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
kernel void scan(global cfloat *z)
{
    size_t i = get_global_id(0);
    z[i] = work_group_scan_inclusive_mul(z[i]);
}
"""
WORD = 0xFFFFFFFF

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
random = np.random.default_rng(6)


def check(name, result, expected, tolerance=0, margin=0):
    np.testing.assert_allclose(result.get(), expected, rtol=tolerance, atol=margin)
    print(f"  {name} agrees")


def philox(counter, key):
    """Philox 4x32 with 10 rounds (Salmon and others, 2011), on arrays of uint64."""
    x, (k0, k1) = counter, key
    for _ in range(10):
        first, second = 0xD2511F53 * x[0], 0xCD9E8D57 * x[2]
        x = [(second >> 32) ^ x[1] ^ k0, second & WORD, (first >> 32) ^ x[3] ^ k1, first & WORD]
        k0, k1 = (k0 + 0x9E3779B9) & WORD, (k1 + 0xBB67AE85) & WORD
    return x


def threefry(counter, key):
    """Threefry 4x32 with 20 rounds, from the same paper."""
    rotations = [(10, 26), (11, 21), (13, 27), (23, 5), (6, 20), (17, 11), (25, 10), (18, 20)]
    keys = [*key, 0x1BD11BDA ^ key[0] ^ key[1] ^ key[2] ^ key[3]]
    x = [(counter[i] + keys[i]) & WORD for i in range(4)]
    for step in range(20):
        pairs = [(0, 3), (2, 1)] if step % 2 else [(0, 1), (2, 3)]
        for (a, b), bits in zip(pairs, rotations[step % 8]):
            x[a] = (x[a] + x[b]) & WORD
            x[b] = ((x[b] << bits | x[b] >> 32 - bits) & WORD) ^ x[a]
        if step % 4 == 3:
            injection = step // 4 + 1
            x = [(x[i] + keys[(injection + i) % 5]) & WORD for i in range(4)]
            x[3] = (x[3] + injection) & WORD
    return x


def check_generator(generator, reference, key):
    """With so few numbers, work-item i makes just one block of four, and has i as its first key."""
    counter, blocks = [1, 2, 3, 4], 8

    def draw(distribution, dtype, **bounds):
        source = generator(context, key=list(key), counter=list(counter))
        return getattr(source, distribution)(queue, 4 * blocks, dtype, **bounds)

    def for_each_item(words):
        return [np.full(blocks, word, np.uint64) for word in words]

    items = np.arange(blocks, dtype=np.uint64)
    bits = np.stack(reference(for_each_item(counter), [items, *for_each_item(key)]), axis=1).ravel()
    name = reference.__name__
    check(f"{name} integers", draw("uniform", np.int32, a=0, b=1 << 30), bits >> 2)
    check(f"{name} floats", draw("uniform", np.float32), bits / 2**32, 1e-6)
    radius, angle = np.sqrt(-2 * np.log(bits[::2] / 2**32)), 2 * np.pi * bits[1::2] / 2**32
    normal = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1).ravel()
    check(f"{name} normal floats", draw("normal", np.float32), normal, margin=1e-4)


check_generator(PhiloxGenerator, philox, [5])
check_generator(ThreefryGenerator, threefry, [5, 6, 7])

integers = random.integers(-1000, 1000, 100_003, dtype=np.int32)
reals = random.random(100_003)
device_integers = cl_array.to_device(queue, integers)
device_reals = cl_array.to_device(queue, reals)
check("sum", cl_array.sum(device_integers), integers.sum())
check("max", cl_array.max(device_reals), reals.max())
check("dot", cl_array.dot(device_reals, device_reals), reals.dot(reals), 1e-12)
check("cumsum", cl_array.cumsum(device_integers), integers.cumsum())

running_max = GenericScanKernel(context, np.float64, arguments="double *x",
                                input_expr="x[i]", scan_expr="max(a, b)", neutral="0",
                                output_statement="x[i] = item;")
running_max(device_reals)
check("running maximum", device_reals, np.maximum.accumulate(reals))

groups = np.exp(2j * np.pi * random.random((8, 100))).astype(np.complex64)
device_groups = cl_array.to_device(queue, groups)
cl.Program(context, PRODUCT_SCAN).build().scan(queue, (800,), (100,), device_groups.data)
check("complex product scan", device_groups, groups.cumprod(axis=1), 1e-4)
