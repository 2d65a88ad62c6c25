"""Maps of a scene, for any game that implements the `map_*` hooks. Charts and the workbench draw them."""

from rangeband_maps.maps import (
    Area,
    Circle,
    Line,
    Map,
    Shape,
    Spared,
    TableTop,
    map_of,
    scene_data,
    scene_inputs,
    table_top,
)

__all__ = [
    "Area",
    "Circle",
    "Line",
    "Map",
    "Shape",
    "Spared",
    "TableTop",
    "map_of",
    "scene_data",
    "scene_inputs",
    "table_top",
]
