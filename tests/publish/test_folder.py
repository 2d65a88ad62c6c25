"""publish replaces and removes only what it wrote."""

import json
import os
from pathlib import Path
from unittest import mock

import pytest

import rangeband as rb
from helpers import run
from publish.club import write
from rangeband_publish.folder import RECORD, digest, write_folder

SITE = Path("site")
FIRST = {"app-1/js/main.js": b"one\n", "index.html": b"first\n"}
SECOND = {"app-2/js/main.js": b"two\n", "index.html": b"second\n"}


def held(folder=SITE):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != RECORD)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_new_site_replaces_the_old_one_whole_and_leaves_other_files():
    write({"site/CNAME": "club", "site/.git/HEAD": "main"})
    write_folder(SITE, FIRST)
    write_folder(SITE, SECOND)
    assert held() == SECOND | {"CNAME": b"club", ".git/HEAD": b"main"}
    assert not (SITE / "app-1").exists()


def test_files_added_to_an_old_site_or_changed_in_it_are_not_removed():
    write_folder(SITE, FIRST)
    write({"site/app-1/js/main.js": "mine", "site/app-1/notes.txt": "mine"})
    write_folder(SITE, SECOND)
    assert held() == SECOND | {"app-1/js/main.js": b"mine", "app-1/notes.txt": b"mine"}


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("name", ["index.html", "app-2", "app-2/js/main.js", "app-2/js/main.js/inner", RECORD])
def test_what_is_in_the_way_stops_it_before_anything_is_written(name, published):
    if published:
        write_folder(SITE, FIRST)
    write({f"site/{name}": "mine"})
    before = held()
    with pytest.raises(rb.InputError, match="not written by publish, or changed since"):
        write_folder(SITE, SECOND)
    assert held() == before
    assert (SITE / name).read_text() == "mine"


@pytest.mark.parametrize(("link", "target"), [("index.html", "away/index.html"), ("app-2", "away"), (RECORD, "gone")])
def test_it_never_writes_through_a_link(link, target):
    write_folder(SITE, FIRST)
    write({"away/index.html": "first\n"})
    (SITE / link).unlink(missing_ok=True)
    (SITE / link).symlink_to(Path(target).absolute())
    with pytest.raises(rb.InputError, match=link):
        write_folder(SITE, SECOND)
    assert held(Path("away")) == {"index.html": b"first\n"}


def test_a_record_cannot_reach_outside_the_folder():
    write_folder(SITE, FIRST)
    write({"mine.txt": "mine"})
    record = json.loads((SITE / RECORD).read_text())
    [files] = record.values()
    files += [[name, digest(b"mine")] for name in ("../mine.txt", os.path.abspath("mine.txt"))]
    (SITE / RECORD).write_text(json.dumps(record))
    write_folder(SITE, SECOND)
    assert Path("mine.txt").read_text() == "mine"


def test_a_site_whose_line_ends_git_has_changed_is_still_its_own():
    write_folder(SITE, FIRST)
    (SITE / "index.html").write_bytes(b"first\r\n")
    write_folder(SITE, SECOND)
    assert held() == SECOND


@pytest.mark.parametrize("writes", range(4))
def test_a_run_that_is_cut_short_leaves_a_whole_site_and_can_be_run_again(writes):
    write_folder(SITE, FIRST)
    plan = [*[mock.DEFAULT] * writes, KeyboardInterrupt]
    with mock.patch.object(rb, "write_file", wraps=rb.write_file, side_effect=plan), pytest.raises(KeyboardInterrupt):
        write_folder(SITE, SECOND)
    assert FIRST.items() <= held().items() or SECOND.items() <= held().items()
    write_folder(SITE, SECOND)
    assert held() == SECOND


@pytest.mark.parametrize(("mine", "told"), [("site", "site is a file"), ("site/index.html", "index.html: not written")])
def test_the_command_says_what_is_in_the_way(mine, told):
    write({mine: "mine"})
    ran = run("publish site simple")
    assert (ran.status, told in ran.said) == (2, True)
    assert held(Path()) == {mine: b"mine"}
