"""Every limit of the core. docs/limits.md states them, and a test keeps the two in step."""

FILE_BYTES = 2_000_000
TABLE_DEPTH = 32
RULESET_VALUES = 500_000
EXTENDS_DEPTH = 20
TABLE_ENTRIES = 20_000
RULES = 1_000  # Inputs, modifiers or refusals.
BANDS = 100
TEXT = 5_000
MISTAKES = 2_000
# A rule's size is its text's length and 100 more. This bounds all of them, times the attacks or the weapons.
RULE_WORK = 50_000_000
NUMBER = 10**9
DECIMALS = 30
FORMULA_LENGTH = 1_000
FORMULA_DEPTH = 50
DICE = 100
SIDES = 1_000
EXPLOSIONS = 20
ATTACKS = 10_000
STRETCHES = 5_000
ROLLS_IN_A_HOOK = 200
REPEATS = 10_000  # Passes of one loop, or throws of one sum.
ROLLED_STEPS = 500_000  # In one rolled action.
SAMPLES = 1_000_000
SAMPLED_ATTACKS = 20_000_000
# Work is counted in steps of about one addition of two small weights.
WORK = 150_000_000
STATES = 100_000
OUTCOMES = 2_000_000
DISTRIBUTION_BYTES = 100_000_000
