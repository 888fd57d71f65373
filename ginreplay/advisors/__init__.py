"""Advisors and the plugins that bring them: the hooks, the built-ins, loading, and guarded calls."""
