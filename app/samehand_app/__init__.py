"""The command line, the window and the reports."""

import os

# Our matrices are small, and OpenBLAS's idle threads spin: on a busy machine they made an edit four times
# slower. Batches use processes instead. This must be set before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
