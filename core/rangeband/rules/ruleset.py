from rangeband.ruleset import Ruleset as Ruleset
