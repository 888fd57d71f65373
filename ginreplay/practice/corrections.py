"""Going back over a round: listing its turns, correcting them, noting them, and taking the last step back."""

from contextlib import suppress
from itertools import product

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.holding import Holding
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import IllegalMoveError
from ginreplay.game.round import Restated, Round
from ginreplay.game.rules import Rules, Score
from ginreplay.language import tr
from ginreplay.logs.playing import dealt, noted, play_move, restatement, turn_places
from ginreplay.logs.records import FORGOTTEN, MoveRecord, NextHeading, RoundRecord, plain_note
from ginreplay.logs.scores import already_won
from ginreplay.logs.turn import Turn, labelled
from ginreplay.practice.actions import Correct, Note, Standing
from ginreplay.practice.errors import IllegalActionError, LaterTurnError, MatchWonError, NothingToUndoError
from ginreplay.practice.scoresheet import Scoresheet, refusal


class _RoundTurns:
    """A round of the last match, with its moves sorted into turns."""

    def __init__(self, sheet: Scoresheet, place: int | None) -> None:
        rounds = sheet.match.rounds if sheet.match else []
        place = len(rounds) - 1 if place is None else place
        if place not in range(len(rounds)):
            raise IllegalActionError(tr("there is no such round") if rounds else tr("no round has been dealt"))
        self.first = len(sheet.rounds) - len(rounds)
        self.index = self.first + place
        self.record, self.rules = sheet.rounds[self.index], rounds[place].deal.rules
        self.turns = turn_places(self.record.moves)

    def turn(self, number: int) -> list[int]:
        """The places of a turn's moves among the round's."""
        if number not in self.turns:
            so_far = f"it has turns 1 to {max(self.turns)}" if len(self.turns) > 1 else ""
            raise IllegalActionError(tr("this round has no turn {number}", number=number), mend=so_far)
        return self.turns[number]

    def catch_up(self, number: int) -> list[int]:
        """The same for a catch-up. The hand of a round that was joined late is in its record, and not a move."""
        played = dealt(self.record, self.rules)
        places: dict[int, list[int]] = {1: []} if self.record.joined else {}
        for place, move in enumerate(self.record.moves):
            play_move(played, move)
            if move.action == "restate":
                places.setdefault(sum(isinstance(event, Restated) for event in played.events), []).append(place)
        if number not in places:
            raise IllegalActionError(tr("this round has no such catch-up"))
        return places[number]

    def written(self, number: int) -> Turn:
        turn = Turn.of([self.record.moves[place] for place in self.turn(number)], self.record.upcard)
        return turn.changed(gin=False) if turn.gin else turn  # A correction may spoil a gin, which leaves a knock.


def turns_of(sheet: Scoresheet, place: int | None = None) -> dict[int, Turn]:
    """A round's turns, by their numbers."""
    if not sheet.match:
        return {}
    round = _RoundTurns(sheet, place)
    return {number: round.written(number) for number in round.turns}


def corrected(sheet: Scoresheet, correct: Correct) -> Scoresheet:
    """Raises LaterTurnError if a turn that is not corrected would become illegal."""
    round = _RoundTurns(sheet, correct.round)
    try:
        changes = _legal_changes(round, correct)
    except _BrokenTurnError as broken:
        if broken.turn in correct.turns:
            raise refusal(broken.cause) from broken.cause
        raise LaterTurnError(str(broken.cause), broken.turn, _remedy(round, correct, broken.turn)) from broken.cause
    if correct.count is not None:  # A score that was written after the round goes, since it rested on the old count.
        changes |= {"joker_deadwood": correct.count, "score": None}
    sheet = sheet.with_round(round.index, **changes)
    if correct.score is not None:
        sheet = _with_score_before(sheet, round, correct.score)
    if correct.rules:
        sheet = _with_rules(sheet, round.first, correct.rules)
    if not correct.insist:
        _check_not_won_early(sheet, round.first)
    return sheet


def swap_for(sheet: Scoresheet, correct: Correct) -> Correct | None:
    """If a corrected turn takes its card from another, the legal correction that gives that turn the old card."""
    turns = turns_of(sheet, correct.round)
    if len(correct.turns) != 1:
        return None
    [(number, new_turns)] = correct.turns.items()
    if len(new_turns) != 1 or number not in turns:
        return None
    old, [new] = turns.pop(number), new_turns
    for other, turn in turns.items():
        if isinstance(new.drawn, Card) and new.drawn is turn.drawn:
            # A turn that looked like a throw-back may have thrown the same card all the same.
            mine = new, new.changed(discard=old.thrown)
            theirs = turn.changed(drawn=old.drawn), turn.changed(drawn=old.drawn, discard=turn.thrown)
            pairs = list(product(mine, theirs))
        else:
            pairs = [(new, turn.changed(discard=old.thrown))] if new.thrown and new.thrown is turn.thrown else []
        for one, two in pairs:
            swap = Correct(round=correct.round, turns={number: [one], other: [two]})
            with suppress(IllegalActionError):
                corrected(sheet, swap)
                return swap
    return None


def with_note(sheet: Scoresheet, note: Note) -> Scoresheet:
    round = _RoundTurns(sheet, note.round)
    places = round.turn(max(round.turns, default=1) if note.turn is None else note.turn)
    return sheet.with_round(round.index, moves=noted(round.record, places, plain_note(note.text)).moves)


def marked_assisted(sheet: Scoresheet) -> Scoresheet:
    """With the latest turn marked, if there is one."""
    round = _RoundTurns(sheet, None)
    moves, latest = list(round.record.moves), round.turns.get(max(round.turns, default=0), [])
    if not latest or any(moves[place].assisted for place in latest):
        return sheet
    moves[latest[-1]] = moves[latest[-1]].changed(assisted=True)
    return sheet.with_round(round.index, moves=tuple(moves))


def stepped_back(sheet: Scoresheet) -> Scoresheet:
    """Without the last step that the file shows: a header, a score, a count, a move, a restatement or a deal."""
    if lines := sheet.heading.lines:
        name = max(lines, key=lines.__getitem__)
        return sheet.with_heading(**{name: None}, lines={other: line for other, line in lines.items() if other != name})
    if not sheet.rounds:
        raise NothingToUndoError(tr("there is nothing to undo"))
    index, record = len(sheet.rounds) - 1, sheet.rounds[-1]
    for result in ("score", "joker_deadwood"):
        if getattr(record, result) is not None:
            return sheet.with_round(index, **{result: None})
    moves = list(record.moves)
    while moves and moves[-1].action == "restate":
        moves.pop()
    if not moves and (record.joined or not record.moves):
        return sheet.rewritten(sheet.rounds[:-1], NextHeading() if index else _headers_of(record))
    if len(moves) == len(record.moves):
        last = moves.pop()
        # What is left of the turn keeps its note, and stays assisted: the advice has been seen.
        if last.action not in ("take", "draw") and moves and (rest := moves[-1]).action != "restate":
            note = "; ".join(filter(None, [rest.note, last.note]))
            moves[-1] = rest.changed(note=note, assisted=rest.assisted or last.assisted)
    return sheet.with_round(index, moves=tuple(moves))


def _headers_of(record: RoundRecord) -> NextHeading:
    """A file's first round leaves its headers for the deal that replaces it."""
    return NextHeading(**{name: getattr(record, name) for name in NextHeading.model_fields if name != "hand"})


def _with_score_before(sheet: Scoresheet, round: _RoundTurns, score: Score) -> Scoresheet:
    """A match's first round starts at the score. Any other follows a round that ended at it."""
    if round.rules.winner(score):
        raise refusal(already_won(score, round.rules))
    if round.index == round.first:
        return sheet.with_round(round.index, start_score=score, number=1 if round.index else round.record.number)
    return sheet.with_round(round.index - 1, score=score)


def _with_rules(sheet: Scoresheet, first: int, rules: Rules) -> Scoresheet:
    """For the match that starts at this round. A later round that repeats the old rules would start another."""
    opening, *later = sheet.rounds[first:]
    rounds = opening.changed(rules=rules), *(each.changed(rules=rules) if each.rules else each for each in later)
    return sheet.rewritten(sheet.rounds[:first] + rounds, sheet.heading)


def _check_not_won_early(sheet: Scoresheet, first: int) -> None:
    for replay in sheet.replays[first + 1 : -1]:
        if (match := replay.match) and match.winner:
            number, score = match.rounds[-1].number, match.score
            raise MatchWonError(
                tr("that would end the match at {score}, in round {number}", score=score, number=number)
            )


class _BrokenTurnError(Exception):
    def __init__(self, turn: int, cause: IllegalMoveError) -> None:
        self.turn, self.cause = turn, cause


def _legal_changes(round: _RoundTurns, correct: Correct) -> dict[str, object]:
    """The fields to replace. Raises _BrokenTurnError at the first turn that would be illegal, by its old number."""
    record = round.record
    if correct.upcard and record.joined:
        raise IllegalActionError(tr("a round that is joined late has no upcard"))
    deal = {"hand": _hand_after(correct, record), "upcard": correct.upcard or record.upcard}
    try:
        played = dealt(record.changed(**deal), round.rules)
    except IllegalMoveError as error:
        raise refusal(error) from error
    firsts = {round.turn(number)[0] for number in correct.turns}
    numbers = {place: number for number, places in round.turns.items() for place in places}
    catch_ups = {place: number for number in correct.catch_ups for place in round.catch_up(number)}
    waiting = dict(correct.catch_ups)
    number, moves = 1, list[MoveRecord]()
    if record.joined and 1 in waiting:
        moves += _play_catch_up(played, waiting.pop(1), joins=True)
    try:
        for place, move in enumerate(record.moves):
            number = numbers.get(place, number + (place - 1 in numbers))
            if place in catch_ups:
                moves += _play_catch_up(played, waiting.pop(catch_ups[place], None), move.line)
            elif place in firsts:
                new = _play_turns(played, correct.turns[number], round.written(number))
                moves += [each.changed(line=move.line) for each in new]
            elif numbers.get(place) not in correct.turns:
                play_move(played, move)
                moves.append(move)
        if record.joker_deadwood is not None:
            played.count(record.joker_deadwood)
    except IllegalMoveError as error:
        raise _BrokenTurnError(number, error) from None
    return {**deal, "moves": tuple(moves)}


def _hand_after(correct: Correct, record: RoundRecord) -> tuple[Card, ...]:
    if record.joined and 1 in correct.catch_ups:
        if not (joining := correct.catch_ups[1]):
            raise IllegalActionError(tr("a round starts with its ten cards"))
        return joining.hand
    return record.hand if correct.hand is None else correct.hand


def _play_catch_up(
    round: Round, new: Standing | None, line: int | None = None, joins: bool = False
) -> list[MoveRecord]:
    if not new:
        return []
    jokers = None if new.jokers_drawn == round.position.jokers_drawn else new.jokers_drawn
    holding = Holding(None if joins else new.hand, new.gone, new.stock, jokers)
    moves = [restatement(kind, value, line) for kind, value in labelled(holding).items()]
    try:
        for move in moves:
            play_move(round, move)
    except IllegalMoveError as error:
        raise refusal(error) from error
    return moves


def _play_turns(round: Round, turns: list[Turn], old: Turn) -> list[MoveRecord]:
    """Play the turns that replace an old one, and return their moves. They keep its mark, and the last its note."""
    moves = []

    def play(action: str, card: object = None) -> None:
        moves.append(MoveRecord.model_validate({"action": action, "card": card, "assisted": old.assisted}))
        play_move(round, moves[-1])

    for turn in turns:
        if not turn.drawn:
            raise IllegalMoveError(tr("a turn is a draw, then a discard"))
        if turn.joker_first:
            play("draw", JOKER)
        play("take" if turn.drawn is round.position.upcard else "draw", turn.drawn)
        if turn.thrown:
            if turn.drawn in (JOKER, FORGOTTEN):
                raise IllegalMoveError(tr("a joker or a forgotten card leaves by itself, so nothing else is discarded"))
            play("discard", turn.thrown)
        if turn.knock:
            play("gin" if turn.gin or not deadwood(round.position.hand) else "knock")
    if moves:
        moves[-1] = moves[-1].changed(note=old.note)
    return moves


def _remedy(round: _RoundTurns, correct: Correct, broken: int) -> Correct | None:
    """The correction, carried through the later turns that name a card that it renames, if that makes them legal."""
    renamed = _renamed_cards(round, correct)
    while broken in round.turns and broken not in correct.turns:
        turn = round.written(broken)
        if turn.discard in renamed:
            turn = turn.changed(discard=renamed[turn.discard])
        elif turn.drawn in renamed and turn.drawn is round.record.upcard:
            turn = turn.changed(drawn=renamed[turn.drawn])
        correct = correct.model_copy(update={"turns": {**correct.turns, broken: [turn]}})
        try:
            _legal_changes(round, correct)
        except _BrokenTurnError as error:
            broken = error.turn
        else:
            return correct
    return None


def _renamed_cards(round: _RoundTurns, correct: Correct) -> dict[object, Card]:
    """Each card that the correction says was mistyped, with the card that was meant."""
    record = round.record
    pairs: list[tuple[object, object]] = [(record.upcard, correct.upcard)]
    hands = [(record.hand, _hand_after(correct, record))]
    for number, new in correct.catch_ups.items():
        listed = (record.moves[place].hand for place in round.catch_up(number))
        hands += [(hand, new.hand) for hand in listed if hand and new]
    for before, after in hands:
        wrong = [card for card in before if card not in after]
        pairs += zip(wrong, (card for card in after if card not in before), strict=False)
    for number in correct.turns:
        if len(turns := correct.turns[number]) == 1:
            pairs.append((round.written(number).drawn, turns[0].drawn))
    return {old: new for old, new in pairs if isinstance(old, Card) and isinstance(new, Card)}
