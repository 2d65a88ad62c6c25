"""The Flask application: the page, one route for every question, and no way in for any other site."""

import mimetypes
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from rangeband_workbench import limits
from rangeband_workbench.answers import answer
from rangeband_workbench.question import NotAQuestion
from rangeband_workbench.shelf import Shelf
from rangeband_workbench.turns import Turns

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(shelf: Shelf) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and browsers are strict.
    app = Flask(__package__, static_url_path="")
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=limits.REQUEST_BYTES)
    turns = Turns()

    @app.before_request
    def refuse_other_origins() -> None:
        if request.origin not in (None, f"http://{request.host}"):
            abort(403, "The workbench answers only its own page.")

    @app.after_request
    def add_policy(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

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
