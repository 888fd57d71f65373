"""Moved to `views.model`."""

from ginreplay.views.model import review_schema

__all__ = ["review_schema"]
