"""The packages and the optional C; everything else is in setup.cfg."""

import compileall
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, find_packages, setup

# One build serves every Python from 3.10 on, but a free-threaded Python has no such stable ABI.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


def extension(folder: Path) -> Extension:
    """The C in `norvig/engines/kernel/` becomes `norvig.engines._kernel`, and so on."""
    return Extension(
        ".".join([*folder.parent.parts, f"_{folder.name}"]),
        sources=sorted(path.as_posix() for path in folder.glob("*.c")),
        depends=sorted(path.as_posix() for path in Path("norvig").glob("*/*/*.h")),
        define_macros=[("Py_LIMITED_API", "0x030A0000")] if STABLE_ABI else [],
        extra_compile_args=["-O3"],
        py_limited_api=STABLE_ABI,
        optional=True,  # without a compiler, the install goes on and Python does the work
    )


# pip compiles a package to bytecode, unless the install is editable. Where Python may not save
# bytecode itself, as in many containers, every command would then take twice as long to start.
if "editable_wheel" in sys.argv:
    compileall.compile_dir("norvig", quiet=1)

setup(
    packages=[*find_packages(include=["norvig", "norvig.*"]), "norvig.puzzles"],
    package_dir={"norvig": "norvig", "norvig.puzzles": "puzzles"},
    ext_modules=[extension(path.parent) for path in sorted(Path("norvig").glob("*/*/module.c"))],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if STABLE_ABI else {},
)
