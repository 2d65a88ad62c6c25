"""Keeping other sites out, and keeping users' text from ever running."""

from flask import Flask, Response, abort, request

from rangeband_workbench import limits

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask) -> None:
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=limits.REQUEST_BYTES)

    @app.before_request
    def refuse_other_origins() -> None:
        if request.origin not in (None, f"http://{request.host}"):
            abort(403, "The workbench answers only its own page.")

    @app.after_request
    def add_policy(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response
