"""What the server refuses, and the limits of a request."""

import json
import socket
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import rangeband as rb
from helpers import rules, run, shot
from rangeband_workbench import Shelf, limits
from rangeband_workbench.answers import answer

RIFLE = {"ruleset": "mechwarrior", "inputs": shot("weapon=rifle distance=100m")}
NEVER_ASKED = RIFLE | {"house": "extends = 'mechwarrior' # So that no answer is remembered."}


def post(address, body, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", "/api/odds", body, {"Content-Type": "application/json", **headers})
    status = connection.getresponse().status
    connection.close()
    return status


def test_the_server_is_on_loopback_and_answers_only_its_own_page(served):
    body = json.dumps(RIFLE)
    assert urlsplit(served).hostname == "127.0.0.1"
    assert post(served, body, Origin=served.rstrip("/")) == 200
    assert post(served, body, Host="example.com") == 400
    assert post(served, body, Origin="http://example.com") == 403
    assert post(served, " " * limits.REQUEST_BYTES + body) == 413


@pytest.mark.parametrize("path", ["/", "/js/main.js"])
def test_a_foreign_host_or_origin_gets_nothing(client, path):
    assert client.get(path, buffered=True).status_code == 200
    for host in ("example.com", "localhost.example.com", "127.0.0.1.example.com"):
        assert client.get(path, headers={"Host": host}).status_code == 400
    for origin in ("http://example.com", "null", "http://localhost:81"):
        assert client.get(path, headers={"Origin": origin}).status_code == 403


def test_the_policy_allows_no_inline_script_and_no_other_site(client):
    page = client.get("/", buffered=True).headers["Content-Security-Policy"]
    assert {source for rule in page.split("; ") for source in rule.split()[1:]} == {"'self'", "'none'"}
    assert "frame-ancestors 'none'" in page


def test_no_question_reads_a_file_loads_code_or_writes(ask, tmp_path):
    Path("mine.toml").write_text("extends = 'simple'")
    Path("mine.py").write_text("open('ran', 'w')")
    for path in ("mine.toml", str(tmp_path / "mine.toml")):
        assert "unknown ruleset" in ask("form", ruleset=path)["error"]
        assert "unknown ruleset" in ask("shot", house=f"extends = '{path}'")["error"]
        roster = f"ruleset = '{path}'\n[units.a]"
        assert "unknown ruleset" in ask("cards", ruleset="fma", text=roster)["mistakes"][0]["message"]
    assert "error" in ask("shot", house="extends = 'simple'\nsheets.weapons.file = 'mine.toml'")
    assert "unknown plugin" in ask("shot", house="extends = 'simple'\nplugins = ['mine.py']")["error"]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["mine.py", "mine.toml"]


@pytest.mark.parametrize("body", ["", "[1]", '{"inputs": {"a": 1}}', '{"house": null}', '{"x": 1}', "[" * 5000])
def test_a_malformed_question_is_a_400(client, body):
    assert client.post("/api/odds", data=body, content_type="application/json").status_code == 400


def test_a_plain_form_post_is_refused(client):
    assert client.post("/api/odds", data=json.dumps(RIFLE), content_type="text/plain").status_code == 415


def test_long_text_and_a_crowd_are_refused(ask):
    assert "200,000 characters" in ask("house", house="#" * (limits.TEXT + 1))["error"]
    cells = "name\tlong\tdamage\n" + "".join(f"gun {number}\t90\td6\n" for number in range(4000))
    pasted = ask("paste", house="extends = 'simple'", cells=cells, table="weapons", unit="m")
    assert "4,000 rows would take" in pasted["error"]
    crowd = [{"name": f"{number}", "at": [5, number]} for number in range(limits.FIGURES + 1)]
    assert "limit of 200" in ask("scene", ruleset="fma", inputs={"weapon": "saw"}, scene={"figures": crowd})["error"]


def test_a_request_stops_at_its_time_limit_and_leaves_the_rules_sound(client, ask, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SECONDS", -1)
        assert "takes longer" in client.post("/api/odds", json=NEVER_ASKED).json["error"]
    wanted = rules("mechwarrior").odds(RIFLE["inputs"]).probability("hits >= 1")
    assert ask("odds", **RIFLE)["report"]["sections"][0][0]["detail"] == str(wanted)


def test_a_request_that_the_page_has_dropped_stops(client):
    dropped = {"waitress.client_disconnected": lambda: True}
    assert "takes longer" in client.post("/api/odds", json=NEVER_ASKED, environ_base=dropped).json["error"]


def test_a_plugin_that_raises_is_named():
    class Faulty:
        @rb.hookimpl
        def modifiers(self):
            raise KeyError("wind")

    reply = answer(Shelf([rb.load_ruleset("mechwarrior", [Faulty()])]), "shot", RIFLE)
    assert reply["plugin_fault"]
    assert "plugin 'Faulty', hook modifiers" in reply["error"]


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run(f"serve --port {taken.getsockname()[1]}")
    assert ran.status == 2
    assert "--port 0 takes any free one" in ran.said


def test_a_named_ruleset_with_a_mistake_stops_the_command():
    Path("bad.toml").write_text("extends = 'fmaa'")
    ran = run("serve bad.toml")
    assert ran.status == 2
    assert "Did you mean 'fma'?" in ran.said


def test_a_missing_library_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "waitress.server", None)
    ran = run("serve")
    assert ran.status == 2
    assert 'pip install ".[workbench]"' in ran.said
