"""Ships the classroom's curves: python resources/make_population.py STUDY.json...

Each file is the `study.json` of a `samehand study` with the experiment `amounts`, on real writers.
"""

import sys
from pathlib import Path

import msgspec

from samehand.classroom.population import SHIPPED, populations_of
from samehand.experiments.values import Study

populations = populations_of(
    msgspec.json.decode(Path(name).read_bytes(), type=Study) for name in sys.argv[1:]
)
if not populations:
    sys.exit(__doc__)
SHIPPED.write_bytes(msgspec.json.encode(populations) + b"\n")
for each in populations:
    methods = " ".join(dict.fromkeys(curve.method for curve in each.curves))
    print(f"{each.corpus}, {each.kind}, {each.split}, {each.writers} writers: {methods}")
