"""Builds a program through pyopencl's cache of binaries in the folder given, and prints who compiled
it and whether the binary came from the cache."""

import logging
import sys
import warnings

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

SOURCE = """
kernel void is_ocfe(global int *answer)
{
#ifdef cl_ocfe_complex_algorithms
    *answer = 1;
#endif
}
"""

# pyopencl only warns when a driver refuses a cached binary.
warnings.filterwarnings("error", message=".*caching failed")

messages = []
logger = logging.getLogger("pyopencl.cache")
logger.setLevel(logging.DEBUG)
logger.addFilter(lambda record: messages.append(record.getMessage()))

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
answer = cl_array.to_device(queue, np.zeros(1, np.int32))
program = cl.Program(context, SOURCE).build(cache_dir=sys.argv[1])
program.is_ocfe(queue, (1,), None, answer.data)
print("ocfe" if answer.get()[0] else "driver",
      "hit" if any("cache hit" in message for message in messages) else "miss")
