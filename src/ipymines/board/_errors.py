"""The errors that ipymines raises."""


class MinesError(ValueError):
    """Bad input to ipymines. The call that raised it has changed nothing.

    Examples
    --------
    >>> from ipymines import Game, MinesError
    >>> try:
    ...     Game().reveal(9, 0)
    ... except MinesError as error:
    ...     print(error)
    row must be a whole number from 0 to 8, not 9
    """

    __module__ = "ipymines"
