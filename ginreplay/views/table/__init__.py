"""The full-screen table of `play` and `drill`. Importing its modules imports Textual."""
