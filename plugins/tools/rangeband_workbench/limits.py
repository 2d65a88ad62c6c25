"""Every limit of the workbench. They are tighter than the command line's, since a person waits on each answer."""

REQUEST_BYTES = 16_000_000
REQUESTS = 64  # At once. Any more wait for one of those to end.
TEXT = 200_000  # Characters in a house rule, a roster or a scene file.
SECONDS = 3  # Processor time in one request's hooks.
WORK = 20_000_000
SAMPLES = 10_000
SAMPLED_ATTACKS = 200_000
CELLS = 2_000
COLUMNS = 120  # Numbers that a chart runs across, unless the user lists more.
ENTRIES = 100  # Of a table, listed at once.
FIGURES = 200
GAME_BYTES = 8_000_000  # A game that is past this is played on in a terminal.
GAMES_REMEMBERED = 8  # Texts that the page need not send again.
FIGHT_WORK = 500_000
