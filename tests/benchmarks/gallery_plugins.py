"""The gallery's games as someone would write them in Python, from docs/hooks.md. Each is handed its numbers."""

from pathlib import Path

import attrs

import rangeband as rb


def load(plugin):
    return rb.load_ruleset(Path(__file__).with_name("empty.toml"), [plugin])


class Game:
    """`attacks` equal attacks, with no weapons or bands."""

    attacks = 1
    measures = ()
    concludes_from = ()

    @rb.hookimpl
    def declare(self):
        measures = {name: rb.Measure(name.capitalize()) for name in self.measures}
        return rb.Declaration(measures=measures, concludes_from=self.concludes_from)

    @rb.hookimpl
    def plan(self):
        return rb.Action([rb.Attack()] * self.attacks)

    @rb.hookimpl
    def set_up(self):
        return rb.Setup(None, None)


@attrs.frozen
class WastedDamage(Game):
    attacks: int
    models: int
    measures = ("wounds", "unsaved", "slain")

    def concludes_from(self, rules):
        return {"slain": ["unsaved"]}

    @rb.hookimpl
    def roll(self, dice):
        face = dice.total("d6r1", "the hit")
        return rb.Outcome(face >= 4, detail=face == 6)

    @rb.hookimpl
    def damage(self, detail, dice):
        wounds = detail or dice.at_least("d6", 3, "the wound")
        unsaved = wounds and dice.at_most("d6", 4, "the save")
        return rb.Effect({"wounds": int(wounds), "unsaved": int(unsaved)})

    @rb.hookimpl
    def conclude(self, totals):
        return rb.Effect(then=rb.Repeat(self.deal, (0, 0), totals["unsaved"], then=self.slain))

    def slain(self, state):
        return rb.Effect({"slain": state[0]})

    def deal(self, state, dice):
        slain, hurt = state
        hurt += dice.total("d3", "damage")
        return (min(self.models, slain + 1), 0) if hurt >= 3 else (slain, hurt)


@attrs.frozen
class Racks(Game):
    attacks: int
    measures = ("damage", "engine", "cockpit")
    column = (5, 5, 8, 8, 11, 11, 14, 14, 17, 17, 20)

    @rb.hookimpl
    def roll(self, dice):
        return rb.Outcome(dice.at_least("2d6", 6, "the attack"))

    @rb.hookimpl
    def damage(self, dice):
        landed = dice.read("2d6", lambda total: self.column[total - 2], "the rockets that land")
        engine, cockpit = dice.sum("2d6", landed, "where they land", score=self.place)
        return rb.Effect({"damage": landed, "engine": engine, "cockpit": cockpit})

    @staticmethod
    def place(total):
        return int(total in (8, 9)), int(total == 12)


@attrs.frozen
class ExplodingShots(Game):
    attacks: int
    measures = ("raises", "wounds")

    @rb.hookimpl
    def roll(self, dice):
        grade = max(dice.read(die, lambda total: min(2, total // 4), "the attack") for die in ("d8!", "d6!"))
        return rb.Outcome(grade >= 1, {"raises": int(grade == 2)}, detail=grade == 2)

    @rb.hookimpl
    def damage(self, detail, dice):
        notation = "d10!+2d6!" if detail else "d10!+d6!"
        return rb.Effect({"wounds": dice.read(notation, lambda total: min(3, (total - 1) // 4), "damage")})


@attrs.frozen
class OpposedPools(Game):
    pool: int
    dodge: int
    armour: int
    measures = ("damage",)

    @rb.hookimpl
    def roll(self, dice):
        rolls = {"the attack": f"{self.pool}d10>=7", "the dodge": f"{self.dodge}d10>=7"}
        net = dice.judge(rolls, lambda successes, dodged: max(0, successes - dodged))
        return rb.Outcome(net > 0, detail=net)

    @rb.hookimpl
    def damage(self, detail, dice):
        through = dice.read(f"{self.armour}d10>=7", lambda soaked: max(0, 5 + detail - soaked), "armour")
        return rb.Effect({"damage": through})


@attrs.frozen
class Criticals(Game):
    attacks: int
    measures = ("damage",)

    @rb.hookimpl
    def roll(self, dice):
        hit, critical = dice.read("2d20kh1", lambda face: (face >= 10, face >= 19), "the attack")
        return rb.Outcome(hit, detail=critical)

    @rb.hookimpl
    def damage(self, detail, dice):
        return rb.Effect({"damage": dice.total("4d6+2" if detail else "2d6+2", "damage")})


@attrs.frozen
class FaceToFace(Game):
    burst: int
    reply: int
    number: int
    reflex: int
    measures = ("hits_back",)

    @rb.hookimpl
    def roll(self, dice):
        pools = {"the burst": (self.burst, "d20"), "the reply": (self.reply, "d20")}
        hits, hits_back, _, _ = dice.by_face(pools, self.cancel, (0, 0, False, False))
        return rb.Outcome(hits > 0, {"hits": hits, "hits_back": hits_back})

    def cancel(self, state, face, ours, theirs):
        hits, hits_back, we_scored, they_scored = state
        good = ours if face <= self.number else 0
        bad = theirs if face <= self.reflex else 0
        we_scored, they_scored = we_scored or good > 0, they_scored or bad > 0
        return hits + (0 if they_scored else good), hits_back + (0 if we_scored else bad), we_scored, they_scored
