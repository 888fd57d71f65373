"""The rules of solo gin rummy, in plain Python: no files and no printing."""
