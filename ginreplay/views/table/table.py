"""The table itself: its layout, its keys and mouse, and the thread on which the engine thinks."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from rich.align import Align
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table as Grid
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from ginreplay.engine import engine_for, engine_info
from ginreplay.game.cards import Card
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import DRAW, TAKE, IllegalMoveError, Move
from ginreplay.game.position import Position
from ginreplay.game.rules import Rules, Score
from ginreplay.verdicts.words import sentence
from ginreplay.views.table import felt
from ginreplay.views.terminal import TO_ASCII, text

_Result = TypeVar("_Result")

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


class Key(NamedTuple):
    """A key that works now. Those with a label are listed at the foot of the screen."""

    name: str
    label: str
    act: Callable[[], object]


class TableApp(App[None]):
    """A subclass says what is on the table, and what becomes of the move that the player picks."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    Screen { background: #14181c; color: #e6e6e6; }
    #heading, #keys { height: 1; padding: 0 1; background: #2a323a; }
    #felt { height: auto; background: #14503a; color: #f0f5f0; }
    #felt Static { height: auto; }
    #hand { padding-top: 1; }
    .warned #hand { padding-top: 0; }
    .warned #warning { display: block; }
    #warning { display: none; height: auto; padding: 0 1; background: #4a3c10; }
    #page { height: 1fr; padding: 0 1; scrollbar-size-vertical: 1; }
    #page.ascii { scrollbar-size-vertical: 0; }
    #notes { height: auto; max-width: 100; }
    #status { height: 1; padding: 0 1; color: #9aa5b0; }
    """

    def __init__(self, position: Position, ascii: bool = False) -> None:
        super().__init__()
        self.position = position
        self.chosen: Card | None = None
        self.notes: list[RenderableType] = []
        self.felt_hidden = False
        self.waiting = False
        """Whether a move is with the engine, so that no other can be picked."""
        self.can_cancel = True
        self._ascii = ascii
        self._clicked = position
        self._drawn: dict[str, object] = {}
        self._thread = ThreadPoolExecutor(1)
        self._jobs: list[Future[Any]] = []
        self._doing = self._engine_log = ""
        self._warnings: dict[Rules, str | None] = {}

    def heading(self) -> tuple[str, Score | None, str]:
        """Where play stands, the score, and a remark."""
        raise NotImplementedError

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def pick(self, move: Move) -> None:
        """The player wants to make this legal move."""
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        """Whether the engine is still at work, which may outlast the screen."""
        return not all(job.done() for job in self._jobs)

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        with Vertical(id="felt"):
            yield from (Static(id=part) for part in ("piles", "hand", "deadwood"))
        yield Static(id="warning")
        # A scroll bar is drawn in block characters.
        with VerticalScroll(id="page", classes="ascii" if self._ascii else "", can_focus=False):
            yield Static(id="notes")
        yield Static(id="status")
        yield Static(id="keys")

    def on_load(self) -> None:
        log = logging.getLogger("ginreplay")
        self._handlers, log.handlers = log.handlers, [_LogRelay(partial(self.call_later, self._show_log))]

    def on_unmount(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        logging.getLogger("ginreplay").handlers = self._handlers

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_key(self, event: events.Key) -> None:
        self._press(event.character.lower() if event.character and event.is_printable else event.key)

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1 and self._clicked is not self.position:
            return  # The first half of a double click made a move, and the second is not meant for the next hand.
        key, self._clicked = event.style.meta.get("key", ""), self.position
        self._press("enter" if self.chosen and key == self._key_of(self.chosen) else key)

    def action_help_quit(self) -> None:
        """Ctrl-C leaves at once: nothing is ever unsaved."""
        self.exit()

    def show_position(self, position: Position, *notes: RenderableType) -> None:
        """Put a position on the table, and forget whatever was asked about the last one."""
        self.position, self.felt_hidden = position, False
        self.chosen = position.hand[-1] if position.must_discard and not position.taken else None
        self.stop_thinking()
        self.say(*notes)
        if (rules := position.rules) not in self._warnings:
            self._warnings[rules] = None
            self._start(partial(_load_engine, rules), partial(self._loaded, rules), "loading")

    def say(self, *notes: RenderableType) -> None:
        self.notes = list(notes)
        self.query_one("#page").scroll_home(animate=False)

    def think(self, doing: str, work: Callable[[], _Result], then: Callable[[_Result], object]) -> None:
        """Run `work` off the screen's thread, and `then` on it. A later call cancels this one."""

        def finish(result: _Result) -> None:
            self._doing, self.waiting = "", False
            then(result)

        self.stop_thinking()
        self._doing = doing
        self._start(work, finish, "thinking")

    def stop_thinking(self) -> None:
        self.workers.cancel_group(self, "thinking")
        self._doing, self.waiting, self.can_cancel = "", False, True

    def move_keys(self) -> list[Key]:
        """The keys that pick a move."""
        position, chosen = self.position, self.chosen
        if position.upcard:
            take, draw = partial(self.pick, TAKE), partial(self.pick, DRAW)
            return [Key("t", f"Take {position.upcard}", take), Key("d", "Draw from the stock", draw)]
        cards = zip(felt.CARD_KEYS, felt.in_order(position), strict=True)
        keys = [Key(key, "", partial(self._choose, card)) for key, card in cards]
        keys += [Key("left", "", partial(self._step, -1)), Key("right", "Choose", partial(self._step, 1))]
        if chosen:
            discard, knock = Move("discard", chosen), Move("knock", chosen)
            knock_words = "Knock" if deadwood(position.kept(knock)) else "Go gin"
            # The key of an illegal move is not listed, but still works, to say why the move is illegal.
            for key, label, move in (("enter", f"Discard {chosen}", discard), ("k", knock_words, knock)):
                keys.append(Key(key, label if position.allows(move) else "", partial(self._try, move)))
        return keys

    def redraw(self) -> None:
        position, warning = self.position, self._warnings.get(self.position.rules)
        status = f"{self._doing} {self._engine_log}".strip()
        if not status and (self.size.width < LEAST_WIDTH or self.size.height < LEAST_HEIGHT):
            status = f"The table needs {LEAST_WIDTH} by {LEAST_HEIGHT}."
        self.query_one("#felt").display = not self.felt_hidden
        self.screen.set_class(bool(warning), "warned")
        self._draw("heading", _heading_view, *self.heading(), position.rules)
        self._draw("piles", lambda *shown: Align.center(felt.piles_view(*shown)), position)
        self._draw("hand", lambda *shown: Align.center(felt.hand_view(*shown)), position, self.chosen)
        self._draw("deadwood", lambda *shown: Align.center(felt.deadwood_view(*shown)), position, self.chosen)
        self._draw("warning", text, f"Warning: {warning}")
        self._draw("notes", Group, *self.notes)
        self._draw("status", text, status)
        self._draw_keys()
        self.call_after_refresh(self._draw_keys)  # Only then is it known whether the notes scroll.

    def _draw_keys(self) -> None:
        self._draw("keys", _keys_view, *((key.name, key.label) for key in self._all_keys() if key.label))

    def _draw(self, part: str, view: Callable[..., RenderableType], *shown: object) -> None:
        if self._drawn.get(part) != shown:
            self._drawn[part] = shown
            self.query_one(f"#{part}", Static).update(_AsciiOnly(view(*shown)) if self._ascii else view(*shown))

    def _all_keys(self) -> list[Key]:
        page = self.query_one("#page")
        keys = self.keys()
        if self.waiting:
            keys = [Key("escape", "Cancel", self.stop_thinking)] if self.can_cancel else []
        return [
            *keys,
            Key("up", "", partial(page.scroll_up, animate=False)),
            Key("down", "Scroll" if page.max_scroll_y else "", partial(page.scroll_down, animate=False)),
            Key("pageup", "", partial(page.scroll_page_up, animate=False)),
            Key("pagedown", "", partial(page.scroll_page_down, animate=False)),
            Key("q", "Quit", self.exit),
        ]

    def _press(self, name: str) -> None:
        if key := next((key for key in self._all_keys() if key.name == name), None):
            key.act()
            self.redraw()

    def _key_of(self, card: Card) -> str:
        return felt.CARD_KEYS[felt.in_order(self.position).index(card)]

    def _choose(self, card: Card) -> None:
        self.chosen = card

    def _step(self, by: int) -> None:
        cards = felt.in_order(self.position)
        if self.chosen:
            self.chosen = cards[(cards.index(self.chosen) + by) % len(cards)]
        else:
            self.chosen = cards[0] if by > 0 else cards[-1]

    def _try(self, move: Move) -> None:
        try:
            self.position.check(move)
        except IllegalMoveError as error:
            self.say(text(f"{sentence(str(error))}.", "yellow"))
        else:
            self.pick(move)

    def _start(self, work: Callable[[], _Result], then: Callable[[_Result], object], group: str) -> None:
        async def wait() -> None:
            job = self._thread.submit(work)
            self._jobs = [each for each in (*self._jobs, job) if not each.done()]
            then(await asyncio.wrap_future(job))
            self.redraw()

        self.run_worker(wait, group=group)  # type: ignore[arg-type]

    def _loaded(self, rules: Rules, warning: str | None) -> None:
        self._warnings[rules], self._engine_log = warning, ""

    def _show_log(self, message: str) -> None:
        self._engine_log = message if self.busy else ""
        self.redraw()


class _LogRelay(logging.Handler):
    """Passes on what the engine logs, which would otherwise be printed across the screen."""

    def __init__(self, show: Callable[[str], object]) -> None:
        super().__init__()
        self._show_log = show

    def emit(self, record: logging.LogRecord) -> None:
        self._show_log(record.getMessage())


class _AsciiOnly:
    def __init__(self, view: RenderableType) -> None:
        self._view = view

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segment in console.render(self._view, options):
            yield segment._replace(text=segment.text.translate(felt.FRAMES_IN_ASCII).translate(TO_ASCII))


def _heading_view(place: str, score: Score | None, remark: str, rules: Rules) -> RenderableType:
    points = f"You {score.player} · Joker {score.joker}" if score else "No score"
    parts = text(place, "bold"), Text.assemble((points, "bold"), f" · to {rules.points_to_win}"), text(remark)
    grid = Grid.grid(expand=True, padding=(0, 1))
    for justify in ("left", "center", "right"):
        grid.add_column(justify=justify, no_wrap=justify != "right")
    grid.add_row(*parts)
    return grid


def _keys_view(*keys: tuple[str, str]) -> Text:
    shown = {"right": "←→", "down": "↑↓", "enter": "Enter", "escape": "Esc"}
    return Text("  ", no_wrap=True).join(
        Text.assemble((shown.get(name, name), "bold #ffd866"), f" {label}", style=felt.clickable(name))
        for name, label in keys
    )


def _load_engine(rules: Rules) -> str | None:
    """Returns the warning about the engine for these rules, if any."""
    engine_for(rules)
    return engine_info(rules).warning
