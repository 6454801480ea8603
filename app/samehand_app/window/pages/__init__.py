"""The two page views, with their overlays and tools."""
