"""The page frame, caches and shared widgets."""
