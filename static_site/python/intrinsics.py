"""Takes the place of the modules written in LLVM's language, in a browser. Their operations are already compiled in."""


def __getattr__(name: str) -> None:
    """Kernels still import the names."""
    if name.startswith("__"):
        raise AttributeError(name)
