"""Kept results. A `Client` asks for one, which `job` finds in the store or computes."""
