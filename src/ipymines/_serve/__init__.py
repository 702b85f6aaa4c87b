"""`ipymines serve`: the game as a web page, with a leaderboard that its visitors share."""
