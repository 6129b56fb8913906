"""Runs CLBlast's single-precision GEMM once for each line of input, and prints the seconds it took."""

import ctypes
import sys
import time

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

SIZE = 1024
ROW_MAJOR, NO_TRANSPOSE = 101, 111

clblast = ctypes.CDLL("libclblast.so.1")
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
a, b = np.random.default_rng(6).random((2, SIZE, SIZE), dtype=np.float32)
matrices = [cl_array.to_device(queue, matrix) for matrix in (a, b, np.zeros_like(a))]
size = ctypes.c_size_t(SIZE)
in_a, in_b, out = ((ctypes.c_void_p(m.data.int_ptr), ctypes.c_size_t(0), size) for m in matrices)


def time_gemm():
    start = time.perf_counter()
    status = clblast.CLBlastSgemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, size, size, size,
                                  ctypes.c_float(1), *in_a, *in_b, ctypes.c_float(0), *out,
                                  ctypes.byref(ctypes.c_void_p(queue.int_ptr)), None)
    queue.finish()
    assert status == 0, status
    return time.perf_counter() - start


time_gemm()
np.testing.assert_allclose(matrices[2].get(), a @ b, rtol=1e-4)
for _ in sys.stdin:
    print(time_gemm(), flush=True)
