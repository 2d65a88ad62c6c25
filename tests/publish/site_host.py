"""A published site for the workbench's own browser tests, which each begin in a fresh profile."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from helpers import PROGRAM
from publish.static_host import PlainHandler, hosted, npm_pyodide

# Compiling Python afresh would double each test's time, so one profile's bytecode is handed on to the next.
# They then start as a returning player's browser does. The tests in this folder make true first visits.
HAND_ON = b"""{
    const address = new URL("../../bytecode", import.meta.url);
    const cache = await caches.open(`rangeband:${new URL("..", address).pathname}`);
    if (!(await cache.match(address))) await cache.add(address);
    const { put } = Cache.prototype;
    Cache.prototype.put = async function (url, response) {
        if (url.href === address.href) await fetch(url, { method: "PUT", body: await response.clone().blob() });
        return put.call(this, url, response);
    };
}
"""


class HandingOn(PlainHandler):
    def do_GET(self):
        if self.path.endswith("/bytecode"):
            self.reply(self.server.bytecode)
        elif self.path.endswith("/site/worker.js"):
            self.reply(HAND_ON + Path(self.translate_path(self.path)).read_bytes())
        else:
            super().do_GET()

    def do_PUT(self):
        length = int(self.headers["Content-Length"])
        if len(sent := self.rfile.read(length)) == length:
            self.server.bytecode = max(self.server.bytecode, sent, key=len)
        self.reply(b"")

    def reply(self, content):
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(self.path))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def publishing(folder, *arguments):
    """Runs `rangeband publish` in a folder, and gives the site's address, which is in a sub-folder of its host."""
    command = [*PROGRAM, "publish", "www/club", "--pyodide", npm_pyodide(), *arguments]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with hosted(folder / "www", HandingOn) as host:
        host.bytecode = b""
        yield f"{host.address}club/"
