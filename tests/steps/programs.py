"""Random step programs, and a plain reading of docs/steps.md that plays them with no help from the product."""

from collections import Counter
from fractions import Fraction

MEASURES = {"hits": sum, "pain": sum, "worst": max, "least": min}
DICE = {"d2": [1, 2], "d3": [1, 2, 3], "odd": [0, 0, 5], "{size}": None, "d2-1": [0, 1]}
SYMBOLS = ["sun", "moon", "moon"]


class Writer:
    """Writes a game whose every step is labelled, so that none has to be read."""

    def __init__(self, rng):
        self.rng = rng
        self.count = 0

    def game(self, over_python):
        rng, names = self.rng, ["level", "weapon.power"]
        steps = {"plan": self.table(names, rng.choice([0, 0, 1]), ["pain"])}
        if rng.random() < 0.4:
            steps["plan"]["attacks"] = rng.choice([{"roll": "d2"}, {"roll": "d2-1"}, {"value": "2"}])
        names = [name for name in names if name != "pain"]
        if over_python:
            names += ["hit", "damage", "rolled('the attack')"]
        results = ["pain", "worst", "least", *(["damage"] if over_python else [])]
        steps["roll"] = self.table(names, rng.randint(1, 3), results)
        if not over_python or rng.random() < 0.3:
            endings = [{"hit": {"value": self.condition(names)}}, {"hits": {"value": f"min(2, {self.number(names)})"}}]
            steps["roll"] |= rng.choice(endings)
        if rng.random() < 0.3:
            steps["roll"]["luck"] = {"again": "not hit"}
        names = [name for name in names if name != "hit"] + ["hits"]
        steps["damage"] = self.table(names, rng.randint(0, 2), results)
        steps["conclude"] = self.table(["level", "weapon.power", "hits", *results], rng.choice([0, 1, 2]), results)
        return steps

    def table(self, names, size, results, depth=0):
        steps = {}
        for _ in range(size):
            self.count += 1
            name, kind = f"s{self.count}", self.rng.random()
            if kind < 0.15 and depth < 2:
                inner = self.table(list(names), self.rng.randint(1, 2), results, depth + 1)
                step = {"repeat": f"min(2, {self.number(names)})", "steps": inner}
            elif kind < 0.22 and steps:
                step = {"again": self.condition(names)}
            elif kind < 0.27 and not depth:
                worth = f"{self.rng.choice(results)} + ours * ({self.number([*names, 'face', 'theirs'])})"
                inner = {"add": {"sets": worth.split()[0], "value": worth}}
                step = {"pools": {"ours": "2d2", "theirs": {"roll": "d3"}}, "steps": inner}
            else:
                step, name = self.single(names, name, results, steps)
            if "again" not in step and self.rng.random() < 0.25:
                step["when"] = self.condition([each for each in names if each.partition(".")[0] != name])
            steps[name] = step | {"label": name}
        return steps

    def single(self, names, name, results, steps):
        rng = self.rng
        step = self.roll(names) if rng.random() < 0.55 else {"value": self.number(names)}
        if isinstance(step.get("score"), dict):
            names += [f"{name}.a", f"{name}.b"]
            return step, name
        earlier = [each for each in names if each[0] == "s" and "." not in each]
        choice = rng.random()
        if choice < 0.2 and earlier:
            return step | {"sets": rng.choice(earlier)}, name
        if choice < 0.6 and (free := [each for each in results if each not in steps]):
            name = rng.choice(free)
        names.append(name)
        return step, name

    def roll(self, names):
        rng, faced = self.rng, [*names, "face", "face"]
        if rng.random() < 0.15:
            step = {"roll": "sky", "score": "face == 'sun'", "times": rng.choice(["1", "2"])}
            return step | ({"reroll_if": "face == 'moon'"} if rng.random() < 0.3 else {})
        step = {"roll": rng.choice(list(DICE)).replace("{size}", "d{weapon.power}")}
        if rng.random() < 0.3:
            step["times"] = f"min(2, {self.number(names)})"
        if rng.random() < 0.3:
            step["reroll_if"] = rng.choice(["face == 1", f"face <= {self.number(names, 1)}"])
        if rng.random() < 0.4:
            step["score"] = rng.choice([self.number(faced), {"a": self.condition(faced), "b": self.number(faced)}])
        return step

    def number(self, names, depth=0):
        rng = self.rng
        if depth == 2 or rng.random() < 0.35:
            return rng.choice([*names[-4:], *names, "1", "2"])
        one, other = self.number(names, depth + 1), self.number(names, depth + 1)
        forms = ["({} + {})", "({} + {})", "({} - {})", "max({}, {})", "min({}, {})", "({} > {})"]
        return rng.choice([*forms, "(4 // {0} if {0} else {1})"]).format(one, other)

    def condition(self, names):
        return f"{self.number(names, 1)} {self.rng.choice(['>', '<=', '=='])} {self.rng.choice([0, 1, 2])}"


class TooManyWays(Exception):
    pass


def every_way(play, most):
    """The chance of each result of `play(throw)`, where `throw(faces)` gives one of them."""
    found, waiting = Counter(), [()]
    while waiting:
        if (most := most - 1) < 0:
            raise TooManyWays
        path, chance = list(waiting.pop()), Fraction(1)
        thrown = 0

        def throw(faces, path=path):
            nonlocal thrown, chance
            if thrown == len(path):
                waiting.extend((*path, side) for side in range(1, len(faces)))
                path.append(0)
            thrown, chance = thrown + 1, chance / len(faces)
            return faces[path[thrown - 1]]

        result = play(throw)
        found[result] += chance
    return found


class Player:
    """Plays one action. `own_roll` and `own_damage` are a Python game's, as functions of `throw`."""

    def __init__(self, steps, inputs, throw, own_roll=None, own_damage=None):
        self.steps, self.inputs, self.throw = steps, inputs, throw
        self.own_roll, self.own_damage = own_roll, own_damage
        self.measures = MEASURES | ({"damage": sum} if own_roll else {})

    def action(self):
        planned = self.table("plan", {"attacks": 1})
        reports = [self.reported(planned)]
        shared = {name: value for name, value in planned.items() if name not in self.measures}
        for _ in range(planned["attacks"]):
            names = self.table("roll", shared, self.own_roll)
            if names["hit"] > 0:
                names = self.table("damage", names, self.own_damage)
            reports.append(self.reported(names) | {"hits": max(0, names["hits"])})
        totals = {}
        for name, combine in self.measures.items():
            values = [report[name] for report in reports if name in report]
            totals[name] = combine(values) if values else 0
        concluded = self.table("conclude", totals)
        return {name: concluded[name] for name in self.measures}

    def reported(self, names):
        """A minimum or maximum counts once a step of its name has come up, or another has made it more than 0."""
        return {name: names[name] for name in self.measures if names.get(name) or f"named {name}" in names}

    def table(self, table, start, own=None):
        def begin():
            names = dict.fromkeys(self.measures, 0) | {"hit": 0} | start
            names |= {f"named {name}": 1 for name in _named(self.steps[table]) if name in self.measures}
            return own(self.throw, names) if own else names

        return self.run(list(self.steps[table].items()), begin, table)

    def run(self, steps, begin, table):
        names = begin()
        for place, (name, step) in enumerate(steps):
            target = step.get("sets", name)
            if "again" in step:
                if self.value(step["again"], names):
                    names = self.run(steps[:place], begin, table)
            elif "when" in step and not self.value(step["when"], names):
                keys = [f"{name}.{key}" for key in step["score"]] if isinstance(step.get("score"), dict) else [target]
                names = dict.fromkeys(keys, 0) | names
            elif "steps" in step:
                for extra in self.passes(step, names):
                    after = self.run(list(step["steps"].items()), lambda given=names | extra: dict(given), table)
                    names = {key: after[key] for key in names}
            else:
                names |= (
                    self.thrown(step, target, names) if "roll" in step else {target: self.value(step["value"], names)}
                )
                if table == "roll" and target == "hit":
                    names["hits"] = max(names["hits"], 1) if names["hit"] > 0 else 0
                elif table == "roll" and target == "hits":
                    names["hit"] = names["hits"] > 0
        return names

    def passes(self, step, names):
        if "repeat" in step:
            return [{}] * self.value(step["repeat"], names)
        ours, theirs = [self.throw([1, 2]) for _ in range(2)], [self.throw([1, 2, 3])]
        return [{"face": face, "ours": ours.count(face), "theirs": theirs.count(face)} for face in (3, 2, 1)]

    def thrown(self, step, name, names):
        sized = list(range(1, self.inputs["weapon.power"] + 1))
        faces = SYMBOLS if step["roll"] == "sky" else DICE.get(step["roll"]) or sized
        shown = [self.throw(faces) for _ in range(self.value(step.get("times", "1"), names))]
        again = step.get("reroll_if", "False")
        shown = [self.throw(faces) if self.value(again, names | {"face": face}) else face for face in shown]
        score = step.get("score", "face")
        scores = {f"{name}.{key}": each for key, each in score.items()} if isinstance(score, dict) else {name: score}
        return {key: sum(self.value(each, names | {"face": face}) for face in shown) for key, each in scores.items()}

    def value(self, formula, names):
        known = {key.replace(".", "_"): value for key, value in (self.inputs | names).items()}
        return eval(formula.replace(".", "_"), {"rolled": lambda _: names["natural"]}, known)


def _named(steps):
    for name, step in steps.items():
        if "steps" in step:
            yield from _named(step["steps"])
        else:
            yield name
