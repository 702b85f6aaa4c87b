"""What a position proves. Nothing here is ever shown the layout of a game in play."""

from ipymines.solver._hints import Hint, hint
from ipymines.solver._probabilities import probabilities

__all__ = ["Hint", "hint", "probabilities"]
