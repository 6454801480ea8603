"""Ships the classroom's figures on real writers: python resources/make_population.py STUDY.json...

Each file is the `study.json` of a `samehand study` on real writers, with `amounts` and `pens`.
"""

import sys
from pathlib import Path

import msgspec

from samehand.classroom.population import SHIPPED, populations_of
from samehand.experiments.values import Study

populations = populations_of(
    msgspec.json.decode(Path(name).read_bytes(), type=Study) for name in sys.argv[1:]
)
if not populations or not populations[0].pens:
    sys.exit(__doc__)
SHIPPED.write_bytes(msgspec.json.encode(populations) + b"\n")
for each in populations:
    methods = " ".join(dict.fromkeys(curve.method for curve in each.curves))
    print(f"{each.corpus}, {each.kind}, {each.split}, {each.writers} writers: {methods}")
