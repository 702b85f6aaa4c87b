"""Checking the knowledge-based agent of an introductory AI course, with the solver as oracle."""

from ipymines.teach.agents._check import check_agent
