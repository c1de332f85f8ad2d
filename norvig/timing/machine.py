"""What a timing ran on, without which it cannot be compared with another."""

from __future__ import annotations

import platform
import re
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from .. import __version__, engines


def machine() -> dict[str, str]:
    """The processor, the versions of Python and norvig, and the kernel's vector instructions."""
    return {
        "cpu": _cpu(),
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "version": __version__,
        "simd_backend": engines.kernel().backend if engines.is_installed("native") else "none",
    }


@cache
def _cpu() -> str:
    """The processor's model. `platform.processor()` gives that only on Windows."""
    with suppress(OSError, subprocess.CalledProcessError):
        if sys.platform == "darwin":
            command = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(command, text=True).strip()
        if model := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M):
            return model[1]
    return platform.processor() or platform.machine()
