"""What a position proves. Nothing here is ever shown the layout of a game in play."""

from ipymines.solver.counting import layouts, outcomes, probabilities
from ipymines.solver.hints import Hint, hint

__all__ = ["Hint", "hint", "layouts", "outcomes", "probabilities"]
