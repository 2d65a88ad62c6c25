"""Maps of a scene, for any game that implements the `map_*` hooks. Charts and the workbench draw them."""

from rangeband_maps.maps import Map, map_of, scene_data, scene_inputs, table_top
from rangeband_maps.shapes import Area, Circle, Line, Shape, Spared, TableTop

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
