"""Going back over a round: listing its turns, correcting them, noting them, and taking the last step back."""

from collections.abc import Iterator, Sequence

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.holding import Holding
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.round import Round
from ginreplay.game.rules import Rules, Score
from ginreplay.logs.playing import play_move
from ginreplay.logs.records import FORGOTTEN, MoveRecord, plain_note
from ginreplay.logs.scores import already_won
from ginreplay.logs.turn import Turn
from ginreplay.practice.actions import Correct, Note
from ginreplay.practice.errors import IllegalActionError, LaterTurnError, NothingToUndoError
from ginreplay.practice.scoresheet import Facts, Scoresheet, find, moves_among, record_of, refusal
from ginreplay.practice.transcript import MOVES, Fact, swapped

_Change = tuple[Sequence[Fact], Sequence[Fact]]


class _Round:
    """A round of the last match, with its moves sorted into turns."""

    def __init__(self, sheet: Scoresheet, place: int | None) -> None:
        rounds = sheet.match.rounds if sheet.match else []
        place = len(rounds) - 1 if place is None else place
        if place not in range(len(rounds)):
            raise IllegalActionError("there is no such round" if rounds else "no round has been dealt")
        self.index = len(sheet.rounds) - len(rounds) + place
        self.is_first = place == 0
        self.facts, self.rules = sheet.rounds[self.index], rounds[place].deal.rules
        self.turns: dict[int, list[Fact]] = {}
        """A restatement is in no turn, and nor is a knock straight after one."""
        self.numbers: dict[Fact, int] = {}
        round, restated = _dealt(self.facts, self.rules), False
        for fact in moves_among(self.facts):
            move = fact.value
            knocks = move.action in ("knock", "gin")
            self.numbers[fact] = round.turn - 1 if knocks and not restated else round.turn
            restated = move.action == "restate" or (restated and knocks)
            if not restated:
                self.turns.setdefault(self.numbers[fact], []).append(fact)
            play_move(round, move)

    def turn(self, number: int) -> list[Fact]:
        if number not in self.turns:
            so_far = f"it has turns 1 to {max(self.turns)}" if len(self.turns) > 1 else ""
            raise IllegalActionError(f"this round has no turn {number}", mend=so_far)
        return self.turns[number]

    def written(self, number: int) -> Turn:
        # A correction may spoil a gin, which then goes on as a knock.
        return Turn.of([fact.value for fact in self.turn(number)]).changed(gin=False)


def turns_of(sheet: Scoresheet, place: int | None = None) -> dict[int, Turn]:
    """A round's turns, by their numbers."""
    if not sheet.match:
        return {}
    round = _Round(sheet, place)
    return {number: round.written(number) for number in round.turns}


def corrected(sheet: Scoresheet, correct: Correct) -> Scoresheet:
    """Raises LaterTurnError if a turn that is not corrected would become illegal."""
    round = _Round(sheet, correct.round)
    try:
        changes = _legal_changes(round, correct)
    except _BrokenTurnError as broken:
        if broken.turn in correct.turns:
            raise refusal(broken.cause) from None
        raise LaterTurnError(str(broken.cause), broken.turn, _remedy(round, correct, broken.turn)) from None
    sheet = sheet.replaced(round.index, changes)
    if correct.count is not None:
        sheet = _with_count(sheet, round.index, correct.count)
    return sheet if correct.score is None else _with_score_before(sheet, round, correct.score)


def noted(sheet: Scoresheet, note: Note) -> Scoresheet:
    round = _Round(sheet, note.round)
    *earlier, last = round.turn(max(round.turns, default=1) if note.turn is None else note.turn)
    changes = [_changed(fact, note="") for fact in earlier if fact.value.note]
    return sheet.replaced(round.index, [*changes, _changed(last, note=plain_note(note.text))])


def marked_assisted(sheet: Scoresheet) -> Scoresheet:
    """With the latest turn marked, if there is one."""
    round = _Round(sheet, None)
    latest = round.turns.get(max(round.turns, default=0), [])
    if not latest or any(fact.value.assisted for fact in latest):
        return sheet
    return sheet.replaced(round.index, [_changed(latest[-1], assisted=True)])


def stepped_back(sheet: Scoresheet) -> Scoresheet:
    """Without the last step that the file shows: a header, a score, a count, a move, a restatement or a deal."""
    if sheet.heading:
        return sheet.without_heading(sheet.heading[-1])
    if not sheet.rounds:
        raise NothingToUndoError("there is nothing to undo")
    index, facts = len(sheet.rounds) - 1, sheet.rounds[-1]
    if result := find(facts, "score") or find(facts, "joker_deadwood"):
        return sheet.replaced(index, [([result], [])])
    moves = moves_among(facts)
    restatement: list[Fact] = []
    while moves and moves[-1].value.action == "restate":
        restatement.append(moves.pop())
    if not moves and (not restatement or find(facts, "holding")):
        return sheet.undealt()
    if restatement:
        return sheet.replaced(index, [(restatement, [])])
    last = moves.pop()
    changes: list[_Change] = [([last], [])]
    # What is left of the turn keeps its note, and stays assisted: the advice has been seen.
    if last.value.action not in ("take", "draw") and moves and moves[-1].value.action != "restate":
        rest = moves[-1].value
        note = "; ".join(filter(None, [rest.note, last.value.note]))
        if last.value.note or (last.value.assisted and not rest.assisted):
            changes.append(_changed(moves[-1], note=note, assisted=rest.assisted or last.value.assisted))
    return sheet.replaced(index, changes)


def _with_score_before(sheet: Scoresheet, round: _Round, score: Score) -> Scoresheet:
    """A match's first round starts at the score. Any other follows a round that ended at it."""
    if round.rules.winner(score):
        raise refusal(already_won(score, round.rules))
    index = round.index if round.is_first else round.index - 1
    facts, new = sheet.rounds[index], Fact("start_score" if round.is_first else "score", score)
    if old := find(facts, new.field):
        return sheet.replaced(index, [([old], [new])])
    if round.is_first:
        deal = next(fact for fact in facts if fact.field in ("hand", "upcard", "holding"))
        return sheet.replaced(index, [([deal], [new, deal])])
    return sheet.replaced(index, [([facts[-1]], [facts[-1], new])])


class _BrokenTurnError(Exception):
    def __init__(self, turn: int, cause: IllegalMoveError) -> None:
        self.turn, self.cause = turn, cause


def _with_count(sheet: Scoresheet, index: int, count: int) -> Scoresheet:
    """A score that was written after the round goes, since it rested on the old count."""
    facts, new = sheet.rounds[index], Fact("joker_deadwood", count)
    if old := [fact for fact in facts if fact.field in ("joker_deadwood", "score")]:
        return sheet.replaced(index, [([old[0]], [new]), *(([fact], []) for fact in old[1:])])
    if not (moves := moves_among(facts)):
        raise IllegalActionError("the Joker's deadwood is counted only after a knock")
    return sheet.replaced(index, [([moves[-1]], [Fact(MOVES, moves[-1].value), new])])


def _legal_changes(round: _Round, correct: Correct) -> list[_Change]:
    """The facts to replace. Raises _BrokenTurnError at the first turn that would be illegal, by its old number."""
    facts, changes = round.facts, list(_deal_changes(round.facts, correct))
    for old, new in changes:
        facts = swapped(facts, old, new)
    try:
        played = _dealt(facts, round.rules)
    except IllegalMoveError as error:
        raise refusal(error) from None
    corrected_at = {round.turn(number)[0]: number for number in correct.turns}
    replaced = {fact for number in correct.turns for fact in round.turn(number)}
    number = 1
    try:
        for fact, number in round.numbers.items():
            if fact in corrected_at:
                moves = _play_turns(played, correct.turns[number], round.written(number))
                changes.append((round.turn(number), [Fact(MOVES, move) for move in moves]))
            elif fact not in replaced:
                play_move(played, fact.value)
        if count := find(facts, "joker_deadwood"):
            played.count(count.value)
    except IllegalMoveError as error:
        raise _BrokenTurnError(number, error) from None
    return changes


def _deal_changes(facts: Facts, correct: Correct) -> Iterator[_Change]:
    if correct.hand is not None and (hand := find(facts, "hand") or find(facts, "holding")):
        yield [hand], [Fact(hand.field, tuple(correct.hand))]
    if correct.upcard is not None:
        if not (upcard := find(facts, "upcard")):
            raise IllegalActionError("a round that is joined late has no upcard")
        yield [upcard], [Fact("upcard", correct.upcard)]


def _play_turns(round: Round, turns: list[Turn], old: Turn) -> list[MoveRecord]:
    """Play the turns that replace an old one, and return their moves. They keep its mark, and the last its note."""
    moves = []

    def play(action: str, card: object = None) -> None:
        moves.append(MoveRecord.model_validate({"action": action, "card": card, "assisted": old.assisted}))
        play_move(round, moves[-1])

    for turn in turns:
        if not turn.drawn:
            raise IllegalMoveError("a turn is a draw, then a discard")
        if turn.joker_first:
            play("draw", JOKER)
        play("take" if turn.drawn is round.position.upcard else "draw", turn.drawn)
        if turn.thrown:
            if turn.drawn in (JOKER, FORGOTTEN):
                raise IllegalMoveError("a joker or a forgotten card leaves by itself, so nothing else is discarded")
            play("discard", turn.thrown)
        if turn.knock:
            play("gin" if turn.gin or not deadwood(round.position.hand) else "knock")
    if moves:
        moves[-1] = moves[-1].model_copy(update={"note": old.note})
    return moves


def _remedy(round: _Round, correct: Correct, broken: int) -> Correct | None:
    """The correction, carried through the later turns that name a card that it renames, if that makes them legal."""
    renamed = _renamed_cards(round, correct)
    while broken in round.turns and broken not in correct.turns:
        turn = round.written(broken)
        if turn.discard in renamed:
            turn = turn.changed(discard=renamed[turn.discard])
        elif turn.drawn in renamed and round.turns[broken][0].value.action == "take":
            turn = turn.changed(drawn=renamed[turn.drawn])
        correct = correct.model_copy(update={"turns": {**correct.turns, broken: [turn]}})
        try:
            _legal_changes(round, correct)
        except _BrokenTurnError as error:
            broken = error.turn
        else:
            return correct
    return None


def _renamed_cards(round: _Round, correct: Correct) -> dict[object, Card]:
    """Each card that the correction says was mistyped, with the card that was meant."""
    record = record_of(round.facts)
    pairs: list[tuple[object, object]] = [(record.upcard, correct.upcard)]
    if correct.hand is not None:
        wrong = [card for card in record.hand if card not in correct.hand]
        pairs += zip(wrong, (card for card in correct.hand if card not in record.hand), strict=False)
    for number in correct.turns:
        if len(turns := correct.turns[number]) == 1:
            pairs.append((round.written(number).drawn, turns[0].drawn))
    return {old: new for old, new in pairs if isinstance(old, Card) and isinstance(new, Card)}


def _dealt(facts: Facts, rules: Rules) -> Round:
    record = record_of(facts)
    if record.joined:
        return Round.join(Holding(record.hand), rules)
    return Round(record.hand, record.upcard if isinstance(record.upcard, Card) else None, rules)


def _changed(fact: Fact, **fields: object) -> _Change:
    return [fact], [Fact(MOVES, fact.value.model_copy(update=fields))]
