"""Read-only arrays that cannot be made writable again."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_Scalar = TypeVar("_Scalar", bound=np.generic)


class Loan:
    """Lends an array's memory for reading.

    Every array made from a loan, and every slice of such an array, keeps the loan alive. So a
    weak reference to it tells the owner whether anyone can still see the memory.
    """

    def __init__(self, array: NDArray[Any]) -> None:
        self._array = array
        interface = array.__array_interface__
        self.__array_interface__ = {**interface, "data": (interface["data"][0], True)}


def frozen(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """Return a read-only array over the same memory."""
    return np.asarray(Loan(array))
