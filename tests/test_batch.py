import subprocess
import sys

from tests.patience import PATIENCE

BATCH = f"""
import time
from samehand.batch import in_parallel

def job(item):
    print("started", flush=True)
    time.sleep({2 * PATIENCE})

list(in_parallel(job, range(8), "Working", workers=2))
"""


def test_the_workers_end_when_their_batch_is_killed():
    batch = subprocess.Popen([sys.executable, "-c", BATCH], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert b"started" in batch.stdout.readline()
    batch.kill()
    batch.communicate(timeout=PATIENCE)  # The pipe stays open for as long as any worker lives.
