"""Replacing a file by way of a partial one, without letting more people read it."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import IO

_LONGEST_STEM = 50  # characters: with the ending, a name then fits the usual limit of 255 bytes
_ACL = "system.posix_acl_access"


def start_partial(path: str) -> tuple[str, IO[bytes]]:
    """The path of a new `NAME.XXXXXXXX.partial` that only its owner can read, and the open file.

    It stands beside the file that a link leads to, so that renaming it leaves the link.
    """
    import tempfile

    folder, name = os.path.split(os.path.realpath(path) if os.path.islink(path) else path)
    descriptor, made = tempfile.mkstemp(".partial", f"{name[:_LONGEST_STEM]}.", folder or ".")
    return os.path.join(folder, os.path.basename(made)), open(descriptor, "r+b")


def install(partial: str, path: str) -> None:
    """Give the file the partial one's contents. It keeps its owner, permissions and other names.

    A rename does that in one step. Where it would lose any of these, the contents are copied.
    """
    import shutil

    # Only root can give a file away. Windows cannot rename over a file that is open, nor Linux
    # over one that is mounted.
    with suppress(OSError):
        if os.stat(path).st_nlink == 1 and _take_on_access(partial, path):
            os.replace(partial, path)
            return
    shutil.copyfile(partial, path)
    os.remove(partial)


def _take_on_access(partial: str, path: str) -> bool:
    """Give the partial file the other's owner, group, ACL and mode. Says whether that was done."""
    if not hasattr(os, "listxattr"):  # only on Linux can Python see an ACL
        return False
    old, new = os.stat(path), os.stat(partial)
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        os.chown(partial, old.st_uid, old.st_gid)
    if _ACL in os.listxattr(partial):  # it came from the folder, and may let others in
        os.removexattr(partial, _ACL)
    for name in os.listxattr(path):
        os.setxattr(partial, name, os.getxattr(path, name))
    os.chmod(partial, old.st_mode)
    return True
