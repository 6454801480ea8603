"""How a sheet lies in a raster: its edges, which way is up, how crooked it is, and at what resolution."""
