"""Every limit of the workbench. They are tighter than the command line's, since a person waits on each answer."""

REQUEST_BYTES = 1_000_000
TEXT = 200_000  # Characters in a house rule, a roster or a scene file.
SECONDS = 3  # Processor time in one request's hooks.
WORK = 20_000_000
SAMPLES = 10_000
SAMPLED_ATTACKS = 200_000
CELLS = 500
FIGURES = 200
