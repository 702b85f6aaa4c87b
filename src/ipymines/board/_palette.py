"""The colours of still pictures and plots: the light theme of the file that the canvas uses too."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def palette() -> dict[str, Any]:
    """Return the colours by name. `js/art/palette.ts` says what each one is for."""
    file = Path(__file__).with_name("palette.json")
    colours = json.loads(file.read_bytes())
    return {**colours["everyTheme"], **colours["themes"]["light"]}
