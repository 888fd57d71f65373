"""Everything that a user sees: the terminal, JSON, the report page and the full-screen table."""
