"""Hints: from a position as someone describes it, or from a round in progress."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from ginreplay.advisors.guard import complaints
from ginreplay.advisors.panel import Panel
from ginreplay.engine import Effort, Evaluation, engine_for
from ginreplay.game.cards import JOKER
from ginreplay.game.moves import DRAW, IllegalMoveError
from ginreplay.game.position import Position
from ginreplay.game.round import Choice, Draw, Round
from ginreplay.game.rules import Rules
from ginreplay.logs import LogError, RulesChoice, parse_rules, parse_settings
from ginreplay.logs.records import CardField, HandField, ScoreField
from ginreplay.logs.settings import parse_number
from ginreplay.verdicts.hints import Hint


class PositionRecord(BaseModel):
    """A position as `hint` takes it. Cards may be in any spelling."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    hand: HandField
    discards: HandField = ()
    jokers_drawn: StrictInt = 0
    upcard: CardField | None = None
    taken: CardField | None = None
    stock: StrictInt | None = Field(None, description="The pile as the table shows it, jokers included.")
    score: ScoreField | None = None


def read_position(described: str | dict[str, object], rules: Rules) -> Position:
    """A position from a line of JSON, or from its fields. Raises LogError or IllegalMoveError."""
    try:
        read = PositionRecord.model_validate_json if isinstance(described, str) else PositionRecord.model_validate
        record = read(described)  # type: ignore[arg-type]
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        if not isinstance(cause, LogError):
            raise LogError(complaints(error)) from None
        if "joker" in cause.message:
            cause.mend = "leave the joker out, and say that one was drawn: --jokers-drawn 1"
        raise cause from None
    position = Position(**{name: value for name, value in record if name != "stock"}, rules=rules)
    return position if record.stock is None else position.with_stock(record.stock)


def parse_position(line: str) -> Position:
    """A position written as the arguments of `hint`, which is also how a position prints."""
    hand, *options = (part.replace('"', "").replace("'", "") for part in re.split(r"(?:^|\s)--(?=[a-z])", line))
    fields: dict[str, object] = {"hand": hand}
    rules, settings = None, []
    for name, value in (re.split(r"[\s=]", f"{option} ", maxsplit=1) for option in options):
        if name == "rules":
            rules = parse_rules(value)
        elif name == "set":
            settings.append(value)
        else:
            fields[name.replace("-", "_")] = parse_number(value, name) if name in ("stock", "jokers-drawn") else value
    return read_position(fields, RulesChoice(rules, parse_settings(settings)).apply(None))


def hint_at(position: Position, effort: Effort, panel: Panel | None = None, earlier: Sequence[Choice] = ()) -> Hint:
    evaluation = engine_for(position.rules).evaluate(position, effort)
    return Hint(position, evaluation, earlier, panel.advice(position) if panel else ())


def hint_in(round: Round, effort: Effort, panel: Panel | None = None) -> Hint:
    """The hint for a round's next choice."""
    if round.over:
        raise IllegalMoveError("the last round is over, so there is no move to advise on", "'review' grades its moves")
    if round.events and isinstance(last := round.events[-1], Draw) and last.card == JOKER:
        draw = hint_at(round.position, effort).evaluation.option(DRAW)  # The turn has begun: too late to knock.
        return Hint(round.position, Evaluation((draw,), draw), round.choices)
    return hint_at(round.position, effort, panel, round.choices)
