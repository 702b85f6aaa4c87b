"""Libraries that come with the extra "data", loaded when they are first needed."""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def needed(module: str, feature: str) -> ModuleType:
    """Import a module, or say which extra is missing."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(
            f"{feature} needs {module.partition('.')[0]}, which comes with ipymines' extra 'data'. "
            'In the project\'s folder, run: pip install ".[data]"'
        ) from error


def table_of(columns: dict[str, Any], feature: str = "to_frame") -> "pd.DataFrame":
    """Return a DataFrame of these columns."""
    frame: pd.DataFrame = needed("pandas", feature).DataFrame(columns)
    return frame
