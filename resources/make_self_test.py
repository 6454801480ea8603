"""Makes the scans and the known values of `samehand --self-test`.

Run it after a change to the ink, a method or a calibration. Scans that exist are kept.
"""

import json

import pillow_heif
from PIL import Image

from samehand.self_test import KNOWN_VALUES, SAMPLES, SCANS, measure_values
from samehand.simulation.synthetic import synthetic_page

OPTIONS = {"tif": {"compression": "group4"}, "jp2": {"quality_layers": [40], "irreversible": True}}


def main() -> None:
    pillow_heif.register_heif_opener()
    SAMPLES.mkdir(exist_ok=True)
    for writer, name in enumerate(SCANS):
        if (SAMPLES / name).exists():
            continue
        image = Image.fromarray(synthetic_page(writer, 0, 120 if writer < 2 else 60).pixels)
        if name.endswith((".tif", ".pdf")):
            image = image.convert("1", dither=Image.Dither.NONE)
        image.save(SAMPLES / name, dpi=(300, 300), **OPTIONS.get(name.partition(".")[2], {}))
    values = {name: float(f"{value:.5g}") for name, value in measure_values().items()}
    KNOWN_VALUES.write_text(json.dumps(values, indent=1) + "\n")


if __name__ == "__main__":
    main()
