PATIENCE = 240
"""Seconds that any wait may take. It only ends a test that hangs: none passes or fails by its speed."""
