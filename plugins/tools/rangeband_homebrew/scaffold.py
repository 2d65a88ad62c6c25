"""Starting points: a commented house rule, and a plugin package."""

import os
import re
import textwrap
from importlib import resources
from importlib.util import find_spec
from pathlib import Path
from string import Template

import rangeband as rb

_PLUGIN_FILES = {
    "pyproject.toml": "pyproject.txt",
    "README.md": "readme.txt",
    "$package/__init__.py": "plugin.txt",
    "$package/$name.toml": "plugin_ruleset.txt",
    "tests/test_$package.py": "plugin_tests.txt",
}


def _filled(template: str, **values: str) -> str:
    return Template(resources.files(__package__).joinpath("templates", template).read_text("utf-8")).substitute(values)


def ruleset_template(base: rb.Ruleset, extends: str | None = None) -> str:
    """A house rule that changes nothing yet. Each line that begins `# ` works once that mark is gone."""
    taken = {*base.inputs, *base.data["modifiers"]}
    rain = next(name for number in range(len(taken) + 1) if (name := f"rain{number or ''}") not in taken)
    inputs = base.examples[0].inputs if base.examples else _a_shot(base)
    return _filled(
        "ruleset.txt",
        extends=rb.toml_value(extends or base.name),
        weapon=_new_weapon(base) if base.weapons else "",
        rain=rain,
        rule=_new_modifier(base, rain) if base.subjects else _filled("ruleset_refusal.txt", rain=rain),
        inputs=rb.toml_value(inputs),
    )


def _a_shot(base: rb.Ruleset) -> dict[str, str]:
    inputs = {}
    if base.weapons:
        inputs["weapon"] = next(iter(base.weapons))
    if base.has_range:
        inputs["distance"] = f"1 {base.units.default}"
    return inputs


def _new_weapon(base: rb.Ruleset) -> str:
    name, values = next(iter(base.data["weapons"].items()))
    return _filled(
        "ruleset_weapon.txt",
        weapon=rb.toml_value(name),
        new_weapon=rb.toml_key("weapons", f"my-{name}"),
        values="\n".join(f"# {rb.toml_key(key)} = {rb.toml_value(value)}" for key, value in values.items()),
    )


def _new_modifier(base: rb.Ruleset, rain: str) -> str:
    main = next(iter(base.subjects.values()))
    low_is_better = main.low_is_better(base) if callable(main.low_is_better) else main.low_is_better
    stock = ["range", *base.data["modifiers"]] if base.has_range else list(base.data["modifiers"])
    advice = f"Switch a stock modifier off, or change it. They are: {', '.join(dict.fromkeys(stock))}."
    return _filled(
        "ruleset_modifier.txt",
        rain=rain,
        main=" ".join(main.label.lower().split()),
        penalty="1" if low_is_better else "-1",
        advice=textwrap.fill(advice, 80, initial_indent="## ", subsequent_indent="## ", break_on_hyphens=False),
        stock=rb.toml_key(stock[0]),
    )


def new_ruleset(file: str | os.PathLike[str], extends: str) -> None:
    """Write `ruleset_template` to a new file."""
    if not os.fspath(file).lower().endswith(".toml"):
        raise rb.InputError(f"{file}: a ruleset's name must end in .toml")
    if Path(file).name == "rangeband.toml":
        raise rb.InputError(f"{file}: that name is for the file that chooses a ruleset, so choose another")
    base = rb.load_ruleset(extends)
    path = rb.relative_path(base.name, Path(file).parent) if base.layers[-1].own else None
    rb.write_file(file, ruleset_template(base, path))


def new_plugin(folder: str | os.PathLike[str]) -> str:
    """Write a package that holds a small game, named after its folder. Returns the name of its ruleset."""
    root = Path(folder)
    name = re.sub(r"[\s_.]+", "-", root.resolve().name.lower()).removeprefix("rangeband-")
    if not re.fullmatch(r"[a-z]([a-z0-9-]*[a-z0-9])?", name):
        raise rb.InputError(f"{folder}: begin its name with a letter, and use only plain letters, digits and hyphens")
    package = f"rangeband_{name.replace('-', '_')}"
    taken = [*rb.installed("rangeband.plugins"), *rb.installed("rangeband.rulesets")]
    if rb.find_name(name, taken) or find_spec(package):
        raise rb.InputError(f"{folder}: the name {name!r} is already installed, so choose another")
    try:
        if root.exists() and any(entry.name not in (".git", ".venv") for entry in root.iterdir()):
            raise rb.InputError(f"{folder} already exists and is not empty, and was left as it is")
        for target, template in _PLUGIN_FILES.items():
            path = root / Template(target).substitute(name=name, package=package)
            path.parent.mkdir(parents=True, exist_ok=True)
            rb.write_file(path, _filled(template, name=name, package=package))
    except OSError as error:
        raise rb.InputError(f"{folder}: {error.strerror}") from None
    return name
