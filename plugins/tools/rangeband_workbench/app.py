"""The Flask application: the page, and one route for every question."""

import mimetypes
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from rangeband_workbench import limits
from rangeband_workbench.answers import answer
from rangeband_workbench.guard import guard
from rangeband_workbench.question import NotAQuestion
from rangeband_workbench.shelf import Shelf
from rangeband_workbench.turns import Turns


def create_app(shelf: Shelf) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and browsers are strict.
    app = Flask(__package__, static_url_path="")
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app)
    turns = Turns()

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post("/api/<name>")
    def reply(name: str) -> dict[str, Any]:
        try:
            with turns.request(request.environ.get("waitress.client_disconnected", lambda: False)) as timer:
                return answer(shelf, name, request.get_json(), timer)
        except (NotAQuestion, RecursionError):
            abort(400, "This is not a question that the workbench's page asks.")

    @app.errorhandler(HTTPException)
    def rejected(error: HTTPException) -> tuple[dict[str, Any], int]:
        too_large = f"The request is past the workbench's limit of {limits.REQUEST_BYTES:,} bytes."
        return {"error": too_large if error.code == 413 else error.description}, error.code or 500

    return app
