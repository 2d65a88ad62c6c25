"""Edits made for the user keep the rest of the text, however it is laid out."""

import tomllib
from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from rangeband_workbench.editing import with_key, with_value

LAYOUTS = [
    "# Ours\n[units.a]\nx = 1 # One\n\n[units.b]\nx = 2\ny.z = 3\n",
    "# Ours\nunits.a.x = 1 # One\nunits.b.x = 2\nunits.b.y.z = 3\n",
    "# Ours\nunits = { a = { x = 1 }, b = { x = 2, y.z = 3 } } # One\n",
    "# Ours\n[units]\na.x = 1 # One\nb = { x = 2, y = { z = 3 } }\n",
    "# Ours\n[units.a]\nx = 1 # One\n[other]\nw = 0\n[units.b.y]\nz = 3\n[units.b]\nx = 2",
    "# Ours\n[units]\na.x = 1 # One\nb.x = 2\nb.y.z = 3\n\n[[examples]]\nname = 'e'\n",
]
PATHS = [("title",), ("units", "a", "w"), ("units", "b", "x"), ("units", "b", "y", "z"), ("units", "b", "y", "v")]
PATHS += [("units", "c d", "x"), ("units", "a", "y", "z"), ("bands", "far", "modifier")]


@given(st.sampled_from(LAYOUTS), st.lists(st.tuples(st.sampled_from(PATHS), st.integers() | st.text()), max_size=5))
def test_values_are_set_in_any_layout(text, edits):
    wanted = tomllib.loads(text)
    for (*path, key), value in edits:
        text = with_value(text, [*path, key], value)
        reduce(lambda table, step: table.setdefault(step, {}), path, wanted)[key] = value
    assert tomllib.loads(text) == wanted
    assert "# Ours" in text
    assert "# One" in text


@given(st.sampled_from(LAYOUTS))
def test_a_renamed_entry_keeps_its_place_and_a_removed_one_goes(text):
    renamed = with_key(text, ["units", "a"], "Big Joe")
    assert list(tomllib.loads(renamed)["units"].items()) == [("Big Joe", {"x": 1}), ("b", {"x": 2, "y": {"z": 3}})]
    assert "# One" in renamed
    assert tomllib.loads(with_value(text, ["units", "b"], None))["units"] == {"a": {"x": 1}}
