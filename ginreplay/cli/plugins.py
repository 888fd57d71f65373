from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from ginreplay.advisors.scaffold import write_plugin
from ginreplay.cli.command import as_command
from ginreplay.cli.options import Plugins, RunWithJson, parsed
from ginreplay.shell import command_line
from ginreplay.views.plugins import plugin_json, plugins_view
from ginreplay.views.terminal import Pasteable, text

app = typer.Typer(
    rich_markup_mode=None,
    help="List the plugins, or start a new one.\n\n\b\nExample:\n  ginreplay plugins list",
)


@app.command("list")
@as_command
def list_plugins(run: RunWithJson, plugins: Plugins) -> None:
    """Show each plugin with its advisors, or why it failed.

    \b
    Example:
      ginreplay plugins list --plugins-dir plugins
    """
    for plugin in plugins:
        if plugin.failure:
            run.report(plugin.failure)
    if run.json:
        run.document({"plugins": list(map(plugin_json, plugins))})
    else:
        run.show(plugins_view(plugins))


@app.command()
@as_command
def new(run: RunWithJson, name: Annotated[str, Argument(metavar="NAME", help="Such as low-cards.")]) -> None:
    """Write a working plugin package into ./NAME.

    \b
    Example:
      ginreplay plugins new low-cards
    """
    files = parsed("NAME", lambda name: write_plugin(name, Path()), name)
    if run.json:
        run.document({"files": list(map(str, files))})
        return
    steps = [["pip", "install", "-e", f"./{name}[test]"], ["pytest", name], ["ginreplay", "arena", name]]
    run.show([text(f"Wrote {', '.join(map(str, files))}. Next:")])
    run.show(Pasteable(f"  {command_line(step)}") for step in steps)
