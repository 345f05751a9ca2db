"""The export: writing one, loading one and verifying one."""
