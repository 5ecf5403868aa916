import gc
import os
import subprocess
import sys

import pytest

from borneout.progress import progress

# The child dies as its bar is drawn.
KILLED_WHILE_DRAWING = """
import os, signal, sys, time
from borneout.progress import progress

class Deadly:
    def isatty(self):
        return True

    def write(self, text):
        if text:
            os.kill(os.getpid(), signal.SIGKILL)

with progress("Before"):
    pass
if (child := os.fork()) == 0:
    sys.stderr = Deadly()
    with progress("Indexing") as advance:
        while True:
            time.sleep(0.1)
            advance(1)
assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL
with progress("After"):
    print("went on")
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_killed_worker_does_not_stop_its_parent():
    done = subprocess.run([sys.executable, "-c", KILLED_WHILE_DRAWING], capture_output=True, text=True, timeout=60)
    assert done.stdout == "went on\n", done.stderr


def test_an_interruption_while_a_bar_is_made_leaves_no_traceback(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    complaints = []
    gc.collect()
    monkeypatch.setattr("sys.unraisablehook", complaints.append)
    monkeypatch.setattr("tqdm.tqdm._get_free_pos", interrupt)
    with pytest.raises(KeyboardInterrupt), progress("Checking"):
        pass
    gc.collect()
    assert complaints == []
