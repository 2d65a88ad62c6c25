"""The gallery's games put to icepool and dyce as an expert would.

Independent parts are kept apart, a die is graded before it meets another, and weights are in lowest terms.
"""

from benchmarks.peers import d


def chance(peer, ways, of):
    return peer.of({0: of - ways, 1: ways})


def wasted_damage(peer, attacks, models):
    """Hits, wounds, unsaved and slain, for a drilled unit's thumpers against models of health 3."""
    # Of 36: a critical 7, another hit 14. Then wounds on 3+, and saves on 5+.
    hit, wound, unsaved = chance(peer, 21, 36), chance(peer, 49, 108), chance(peer, 49, 162)
    points = peer.mix(dict(unsaved.items()), lambda through: d(peer, 3) if through else 0)
    taken = peer.walk(lambda taken, more: min(taken + more, taken // 3 * 3 + 3, 3 * models), 0, points, attacks)
    return [attacks @ hit, attacks @ wound, attacks @ unsaved, taken // 3]


def racks(peer, count):
    """Hits, damage, engine damage and cockpit hits, for racks of 20 that need a 6."""
    column = [5, 5, 8, 8, 11, 11, 14, 14, 17, 17, 20]
    hit, cluster = chance(peer, 26, 36), peer.each(2 @ d(peer, 6), lambda total: column[total - 2])
    landed = dict(peer.mix(dict(hit.items()), lambda hits: cluster if hits else 0).items())

    def struck(place):
        return peer.mix(landed, lambda rockets: rockets @ place if rockets else 0)

    one = [hit, peer.of(landed), struck(chance(peer, 9, 36)), struck(chance(peer, 1, 36))]
    return [count @ each for each in one]


def exploding_shots(peer, shots):
    """Hits, raises and wounds, for a hero with a d8 and a coilgun against toughness 5."""
    six, eight, ten = (peer.explode(d(peer, sides), 20) for sides in (6, 8, 10))
    skilled, wild = (peer.each(die, lambda total: min(2, total // 4)) for die in (eight, six))
    grade = peer.mix(dict(skilled.items()), lambda first: peer.each(wild, lambda second: max(first, second)))

    # Past 13, more damage makes no difference.
    def capped(die):
        return peer.each(die, lambda total: min(13, total))

    plain = capped(capped(ten) + capped(six))
    wounds = [0, *(peer.each(die, lambda total: min(3, (total - 1) // 4)) for die in (plain, plain + capped(six)))]
    one = [
        peer.each(grade, lambda each: int(each >= 1)),
        peer.each(grade, lambda each: int(each == 2)),
        peer.mix(dict(grade.items()), wounds.__getitem__),
    ]
    return [shots @ each for each in one]


def opposed_pools(peer, pool, dodge, armour):
    """Damage, for a breacher."""
    success = chance(peer, 4, 10)
    net, soaked = pool @ success - dodge @ success, armour @ success
    through = peer.each(peer.each(net, lambda each: 5 + each if each > 0 else 0) - soaked, lambda left: max(0, left))
    return [through]


def criticals(peer, shots):
    """Hits and damage, for a bolt-thrower with advantage that needs a 10."""
    natural, dice = peer.highest(2, d(peer, 20), 1), 2 @ d(peer, 6)
    grade = peer.each(natural, lambda face: (face >= 10) + (face >= 19))
    damage = peer.mix(dict(grade.items()), [0, dice + 2, 2 @ dice + 2].__getitem__)
    return [shots @ peer.each(grade, lambda each: int(each > 0)), shots @ damage]


def face_to_face(peer, burst, reply, number, reflex):
    """Each side's hits. Only the other side's best success matters to them."""

    def survivors(count, own, other_count, other):
        successes = peer.each(d(peer, 20), lambda face: face if face <= other else 0)
        best = peer.highest(other_count, successes, 1)
        return peer.mix(dict(best.items()), lambda top: count @ chance(peer, own - top, 20) if top < own else 0)

    return [survivors(burst, number, reply, reflex), survivors(reply, reflex, burst, number)]
