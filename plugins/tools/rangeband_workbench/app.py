"""The Flask application: the page, its assets, and one route for every question."""

import mimetypes
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

import rangeband as rb
from rangeband_workbench import limits
from rangeband_workbench.answers import ANSWERS
from rangeband_workbench.answers.form import offered
from rangeband_workbench.guard import guard
from rangeband_workbench.mistakes import failure
from rangeband_workbench.patience import patience
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import Shelf


def create_app(shelf: Shelf) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and browsers are strict.
    app = Flask(__package__)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/rulesets")
    def rulesets() -> dict[str, Any]:
        return offered(shelf)

    @app.post("/api/<name>")
    def answer(name: str) -> dict[str, Any]:
        """A mistake or a refusal is an answer like any other: only a request that the page never sends is a 4xx."""
        if name not in ANSWERS:
            abort(404)
        try:
            with patience(request.environ.get("waitress.client_disconnected", bool)):
                return ANSWERS[name](shelf, _question())
        except rb.RangebandError as error:
            return failure(error)

    @app.errorhandler(HTTPException)
    def rejected(error: HTTPException) -> tuple[dict[str, Any], int]:
        too_large = f"The request is past the workbench's limit of {limits.REQUEST_BYTES:,} bytes."
        return {"error": too_large if error.code == 413 else error.description}, error.code or 500

    return app


def _question() -> Question:
    try:
        return Question(**request.get_json())
    except (TypeError, RecursionError):
        abort(400, "This is not a question that the workbench's page asks.")
