"""The commands besides the default one. Each has a module of its name."""

COMMANDS = {
    "serve": "run the game as a web page, with a shared leaderboard",
    "site": "build a site with the game and the lessons, which needs no server",
    "grade": "mark a folder of notebooks",
}
