"""Only the optional C kernel; everything else is in setup.cfg."""

from glob import glob

from setuptools import Extension, setup

kernel = Extension(
    "norvig.engines._kernel",
    sources=sorted(glob("norvig/engines/kernel/*.c")),
    depends=sorted(glob("norvig/engines/kernel/*.h")),
    extra_compile_args=["-O3"],
    py_limited_api=True,
    optional=True,  # without a compiler, the install goes on and the Python engine does the work
)

setup(ext_modules=[kernel])
