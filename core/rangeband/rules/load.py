from rangeband.load import *  # noqa: F403
