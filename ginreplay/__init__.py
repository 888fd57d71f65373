"""Review games of solo gin rummy."""
