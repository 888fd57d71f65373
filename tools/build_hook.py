"""Compiles the translations for a wheel, or for an editable install."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, list[str]]) -> None:
        runpy.run_path(str(Path(self.root, "tools", "translations.py")))["compile_all"]()
        build_data["artifacts"] += ["ginreplay/locale/*/ginreplay.mo", "ginreplay/locale/*/browser.js"]
