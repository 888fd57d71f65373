"""What is known of a saved game beside its log. It travels with the log in an export."""

import datetime
import hashlib
import math
import secrets
import time
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, NonNegativeInt

from ginreplay.game.cards import Card, codes
from ginreplay.logs import LogError, RoundRecord, read_records
from ginreplay.logs.files import decode
from ginreplay.logs.readers import format_of
from ginreplay.store.names import is_new_name, safe_name

Kind = Literal["follow", "play"]
Origin = Literal["made", "found", "opened"]

_DEAL_WITHIN = 50_000  # Characters: room for pages of the player's comments above the first deal.
_MOST_CARDS_CORRECTED = 3  # A deal that differs in more cards is another game's.


class GameInfo(BaseModel):
    """Fields that a later ginreplay adds are kept."""

    model_config = ConfigDict(extra="allow", frozen=True, defer_build=True)

    format: int = 1
    id: str
    """The same on every device. Versions that were changed separately on two devices share it."""
    origin: Origin
    """Made here, found in the folder without this info (as the first releases left them), or opened from a file."""
    own: bool
    """Whether the player has played in it. A friend's log is never offered as the game to go on with."""
    kind: Kind | None
    """Where it goes on. None for a log that can only be reviewed."""
    deal: str
    """The cards of the first deal."""
    played: FiniteFloat
    """When it was last played, in seconds since 1970. Notes and corrections leave it alone."""
    changed: FiniteFloat
    states: Annotated[tuple[str, ...], Field(min_length=1)]
    """A hash of the log after each change, oldest first. They tell which copy is later, whatever the clocks say."""
    deletions: NonNegativeInt = 0
    """How often it has been deleted or restored, so it is odd while the game is deleted."""
    backed_up: str = ""
    """The state that an export holds."""
    daily: datetime.date | None = None
    """The day whose deal this is."""
    second_try: bool = False
    """Whether the player had seen these cards before. The figures leave such a game out."""
    last_round: int | None = None
    """The number of the round that ends it, if it is not a whole match."""
    repeats: str = ""
    """The id of the game whose round this plays again."""

    @classmethod
    def new(cls, name: str, data: bytes, origin: Origin, when: float) -> Self:
        """For a log that has none. Every device derives the same id from the same name and first deal."""
        kind, deal = first_deal(data)
        return cls(
            id=fingerprint((name if is_new_name(name) else f"{safe_name(name)} {deal}").encode(errors="replace")),
            origin=origin,
            own=origin != "opened" and "-pasted" not in name,
            kind=kind,
            deal=deal,
            played=possible_time(when),
            changed=when,
            states=(fingerprint(data),),
        )

    @property
    def state(self) -> str:
        return self.states[-1]

    @property
    def deleted(self) -> bool:
        return self.deletions % 2 == 1

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def after_change(self, data: bytes, played: bool = False, appended: bool = False) -> Self:
        """The info once the log is this. If it was only `appended` to, as by most taps, it is not read again."""
        if (state := fingerprint(data)) == self.state:
            return self
        start = FirstDeal(self.kind, self.deal) if appended and self.deal else first_deal(data)
        kind, deal = start if start.deal else (self.kind, self.deal)  # A typo does not make it another game.
        now = time.time()
        changed = max(now, math.nextafter(self.changed, math.inf))  # Even if the clock has gone back.
        info = self.but(kind=kind, deal=deal, changed=changed, states=(*self.states, state))
        return info.but(own=True, played=now) if played else info

    def has_deal_like(self, deal: str) -> bool:
        """Whether this could be the first deal after a correction. A deal that cannot be read could."""
        return not self.deal or len(set(deal.split()) - set(self.deal.split())) <= _MOST_CARDS_CORRECTED


class FirstDeal(NamedTuple):
    kind: Kind | None
    deal: str


def first_deal(data: bytes) -> FirstDeal:
    """A log's kind and first deal. The rest of it is not read."""
    try:
        text = decode(data)
    except LogError:
        return FirstDeal(None, "")
    is_text = format_of(text) == "text"
    items = read_records(text[:_DEAL_WITHIN] if is_text else text)
    first = next((item for item in items if isinstance(item, RoundRecord) or item.level == "error"), None)
    if isinstance(first, LogError):
        first = first.partial if isinstance(first.partial, RoundRecord) else None
    if not first:
        return FirstDeal(None, "")
    deal = codes([*sorted(first.hand), *([first.upcard] if isinstance(first.upcard, Card) else [])])
    if not is_text:
        return FirstDeal(None, deal)
    return FirstDeal("follow" if first.seed is None else "play", deal)


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def random_id() -> str:
    return secrets.token_hex(8)


def possible_time(when: float) -> float:
    """Now, in place of a time from a clock that was wrong."""
    now = time.time()
    return when if 0 <= when <= now else now
