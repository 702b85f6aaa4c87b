"""Read-only arrays that cannot be made writable again."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Scalar = TypeVar("_Scalar", bound=np.generic)


def frozen(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """Return a read-only array over the same memory."""
    return np.asarray(array.data.toreadonly())
