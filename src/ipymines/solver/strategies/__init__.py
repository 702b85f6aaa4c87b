"""Playing well: opening what is proven safe, and choosing a guess when nothing is."""

from ipymines.solver.strategies._player import STRATEGIES, Player, best_first_click, safest_of
from ipymines.solver.strategies._rounds import rounds
