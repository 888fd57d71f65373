"""Compiles the engine's kernels to WebAssembly, by giving numba's own LLVM code another target.

It runs as a process of its own, because numba reads its settings once: `python -m static_site.kernels FOLDER`.
It leaves kernels.so there, and kernels.json, which tells `python/jit.py` how to call each kernel.
"""

import importlib
import json
import os
import pkgutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from static_site import PACKAGE

_TRIPLE, _FEATURES = "wasm32-unknown-emscripten", "+simd128,+mutable-globals,+bulk-memory,+sign-ext"
_LANES = 4  # Numbers in one WebAssembly vector.
_SLOT = 8  # Bytes that each argument takes in the block that a kernel is called with.
_TRAINING_ONLY = ("learning",)


def main(folder: Path) -> None:
    # Code for no particular processor, and an empty cache, because numba keeps no LLVM code for what it loads.
    os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_LOOP_VECTORIZE="0")
    os.environ["GINREPLAY_CACHE"] = str(folder / "cache")
    from ginreplay.engine.kernels import layers

    layers.COMPARED_AT_ONCE = _LANES
    _use_every_kernel()
    signatures, objects = {}, []
    for name, kernel in _kernels().items():
        if len(kernel.overloads) != 1:
            sys.exit(f"{name} was called with {len(kernel.overloads)} sets of types, and the site needs exactly one")
        [compiled] = kernel.overloads.values()
        arguments, result = compiled.signature.args, compiled.signature.return_type
        signatures[name] = {"arguments": [_describe(each) for each in arguments], "result": _describe(result)}
        objects.append(folder / f"{name}.o")
        objects[-1].write_bytes(_retarget(name, kernel.inspect_llvm(arguments), compiled.fndesc.mangled_name))
    link = ["wasm-ld", "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all"]
    subprocess.run([sys.executable, "-m", "ziglang", *link, "-o", folder / "kernels.so", *objects], check=True)
    (folder / "kernels.json").write_text(json.dumps(signatures))


def _use_every_kernel() -> None:
    """numba compiles a kernel at its first call, for the types of that call."""
    import numpy as np

    import ginreplay
    from ginreplay.video.finder import find_marks

    find_marks(np.zeros((32, 32, 3), np.uint8))
    hand = "2d 3d 4d 8h 8s 8c Js Qs Ks Ac 9h"
    nearly_all = " ".join(map(str, ginreplay.Position(ginreplay.parse_cards(hand)).unseen[2:]))
    for options in ("", "--score 90-90", "--set gin_bonus=40 --score 90-90", f"--discards '{nearly_all}'"):
        for rollouts in (0, 2):
            ginreplay.evaluate(f"{hand} {options}", rollouts=rollouts)
    list(ginreplay.review(PACKAGE.parent / "sample_logs" / "full-match.txt"))


def _kernels() -> dict[str, Any]:
    """The functions that Python calls, by the names that they have in the library."""
    from ginreplay.engine import kernels
    from ginreplay.engine.kernels.jit import KERNELS

    for module in pkgutil.iter_modules(kernels.__path__):
        importlib.import_module(f"{kernels.__name__}.{module.name}")
    homes = {kernel: kernel.__module__.rpartition(".")[2] for kernel in KERNELS}
    return {f"{home}_{kernel.__name__}": kernel for kernel, home in homes.items() if home not in _TRAINING_ONLY}


def _describe(kind: Any) -> Any:
    """A numba type as JSON: a `struct` letter for a number, a list for a tuple, and an object for an array."""
    from numba import types
    from numba.np.numpy_support import as_dtype

    if isinstance(kind, types.Array):
        return {"dtype": as_dtype(kind.dtype).str, "dimensions": kind.ndim, "contiguous": kind.layout == "C"}
    if isinstance(kind, types.BaseTuple):
        return [_describe(part) for part in kind]
    return {types.int64: "q", types.float64: "d", types.float32: "f", types.boolean: "?", types.none: None}[kind]


def _retarget(name: str, code: str, compiled_name: str) -> bytes:
    """An object file that exports only this kernel."""
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(features=_FEATURES, opt=3, reloc="pic", codemodel="default")
    types = [str(argument.type) for argument in llvm.parse_assembly(code).get_function(compiled_name).arguments]
    module = llvm.parse_assembly(code + _entry(name, compiled_name, types))
    for value in [*module.functions, *module.global_variables]:
        if value.name != name and not value.is_declaration:
            value.linkage = "internal"  # So that numba's wrapper for Python is dropped.
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    compiled: bytes = machine.emit_object(module)
    return compiled


def _entry(name: str, compiled_name: str, types: list[str]) -> str:
    """A function that reads the kernel's arguments from one block, since ctypes is slow to pass them one by one."""
    lines = [f"define i32 @{name}(ptr %block) {{"]
    for index, kind in enumerate(types):
        lines.append(f"%place{index} = getelementptr i8, ptr %block, i32 {index * _SLOT}")
        lines.append(f"%argument{index} = load {kind}, ptr %place{index}")
    arguments = ", ".join(f"{kind} %argument{index}" for index, kind in enumerate(types))
    return "\n".join([*lines, f'%status = call i32 @"{compiled_name}"({arguments})', "ret i32 %status", "}"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
