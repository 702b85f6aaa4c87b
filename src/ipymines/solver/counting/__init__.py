"""Counting the layouts that fit a position, which gives each cell's exact chance of a mine."""

from ipymines.solver.counting._conflict import conflict_in
from ipymines.solver.counting._estimate import estimate, survey_or_estimate
from ipymines.solver.counting._frontier import Frontier
from ipymines.solver.counting._knowledge import Knowledge
from ipymines.solver.counting._layouts import layouts
from ipymines.solver.counting._links import Links
from ipymines.solver.counting._odds import Counter, Odds, Part, odds
from ipymines.solver.counting._outcomes import outcomes
from ipymines.solver.counting._probabilities import (
    chances,
    checked_position,
    lattice_chances,
    probabilities,
)
from ipymines.solver.counting._risks import Risks
from ipymines.solver.counting._survey import Survey
from ipymines.solver.counting._sweep import Budget, Clue, Sweep, Tally
