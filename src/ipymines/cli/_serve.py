"""`ipymines serve`: run the game as a web page."""

from ipymines._serve.options import parse
from ipymines.cli._extras import require


def run(arguments: list[str]) -> None:
    """Serve until the process is interrupted."""
    options = parse(arguments)
    require("voila", "Voila", extra="serve")

    from ipymines._serve.server import serve

    serve(options)
