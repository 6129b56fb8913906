"""Compares pyopencl's reductions and scans, and a scan written with ocfe's complex numbers, with
NumPy. Run it through the layer."""

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from pyopencl.scan import GenericScanKernel

PRODUCT_SCAN = """
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
kernel void scan(global cfloat *z)
{
    size_t i = get_global_id(0);
    z[i] = work_group_scan_inclusive_mul(z[i]);
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
random = np.random.default_rng(6)


def check(name, result, expected, tolerance=0):
    np.testing.assert_allclose(result.get(), expected, rtol=tolerance)
    print(f"  {name} agrees")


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
