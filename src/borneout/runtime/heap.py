"""Keeping one layer's freed memory for the next."""

import ctypes
import platform

_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # From glibc's malloc.h.


def keep_freed_memory() -> None:
    """glibc hands large freed blocks back to the system, and faulting them in again takes a fifth of a pass."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, 32 << 20)  # The most that it allows.
        mallopt(_TRIM_THRESHOLD, 256 << 20)
        mallopt(_TOP_PAD, 64 << 20)  # Other threads' heaps are this large, and go back whole unless it is set.
