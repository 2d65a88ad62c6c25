"""Serving the page, on the loopback address only."""

import logging
import socket

import rangeband as rb
from rangeband_workbench import limits
from rangeband_workbench.shelf import Shelf

PORT = 8765


class Workbench:
    """A server that already listens at `address`. Port 0 takes any that is free."""

    def __init__(self, shelf: Shelf, port: int = PORT) -> None:
        try:
            from waitress.server import create_server

            from rangeband_workbench.app import create_app
        except ModuleNotFoundError as error:
            how = 'In the rangeband folder, run: pip install ".[workbench]"'
            raise rb.PluginError(f"the workbench needs {error.name}.\n{how}") from None
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise rb.InputError(f"port {port}: {error.strerror}. --port 0 takes any free one.") from None
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A page's assets always queue for a moment.
        self._server = create_server(
            create_app(shelf),
            sockets=[listener],
            threads=limits.REQUESTS,
            # Twice the limit, so that a request only a little too large gets the application's explanation.
            max_request_body_size=2 * limits.REQUEST_BYTES,
            inbuf_overflow=4 * limits.REQUEST_BYTES,  # Or waitress would spool a large request to a file.
            outbuf_overflow=25 * limits.REQUEST_BYTES,
            channel_request_lookahead=1,  # Lets a request see that the page has dropped it.
        )

    def run(self) -> None:
        """Answer until Ctrl+C."""
        self._server.run()
