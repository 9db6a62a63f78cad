"""The density job: build a HAL space from a network, keep it, and look into it.

space = open_space(workspace)               # the one on the nodes, or name another
space.measure(["elephant", "tusk"])         # NCount, ARC, BSD, neutral density, nearest words
space.distances([("elephant", "tusk")])
space.record                                # corpus, settings, threshold and version

for trial in trial_spaces(workspace, plans):    # from `make_plan`; never stored
    trial.measure(words)
"""

from lexnet.density.building import trial_spaces
from lexnet.density.catalog import open_space
from lexnet.density.plan import Plan, make_plan
from lexnet.density.record import SpaceRecord
from lexnet.density.space import Neighbor, Space, Status, WordMeasures
from lexnet.hal.settings import PRESETS, Settings

__all__ = [
    "PRESETS",
    "Neighbor",
    "Plan",
    "Settings",
    "Space",
    "SpaceRecord",
    "Status",
    "WordMeasures",
    "make_plan",
    "open_space",
    "trial_spaces",
]
