"""The workbench as static files for any web host. The same Python answers there, in the browser."""

from rangeband_publish.pyodide import PYODIDE
from rangeband_publish.site import Site, publish

__all__ = ["PYODIDE", "Site", "publish"]
