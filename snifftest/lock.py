"""Guards what a loaded model changes as it reads: its interpreter and its memory of words."""

import os
from threading import Lock

LOCK = Lock()

if hasattr(os, "register_at_fork"):  # A fork waits too, or the child would find it held for good.
    os.register_at_fork(before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release)
