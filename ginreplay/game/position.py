"""What the player can see at one moment, and which moves are legal there."""

from dataclasses import KW_ONLY, dataclass, field, replace

from ginreplay.game.cards import DECK_BITS, Card, codes, from_bits, to_bits
from ginreplay.game.melds import HAND_SIZE, Melds, best_melds, deadwood
from ginreplay.game.moves import DRAW, KNOCK, TAKE, IllegalMoveError, Move
from ginreplay.game.odds import KnockOdds, knock_odds
from ginreplay.game.rules import ALLOWED, Rules, Score


@dataclass(frozen=True, slots=True)
class Position:
    """All that the player can see, and nothing of the stock's order.

    Eleven cards are due a discard. Ten with an `upcard` choose to take or draw. Ten alone may knock or draw.
    """

    hand: tuple[Card, ...]
    _: KW_ONLY
    discards: tuple[Card, ...] = ()
    """The cards known to be out of play, oldest first, a declined upcard too."""
    jokers_drawn: int = 0
    upcard: Card | None = None
    taken: Card | None = None
    """The upcard, straight after taking it."""
    forgotten: int = 0
    """How many of the unseen cards have left the stock, without the player knowing which."""
    rules: Rules = field(default_factory=Rules)
    score: Score | None = None
    """The match score before this round, if known."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "hand", tuple(self.hand))
        object.__setattr__(self, "discards", tuple(self.discards))
        if self.score is not None and not isinstance(self.score, Score):
            object.__setattr__(self, "score", Score(*self.score))
        distinct = to_bits(seen := self._seen).bit_count()
        if self.upcard and len(self.hand) != HAND_SIZE:
            mend = "a deal is ten cards and an upcard; an upcard that was declined counts as a discard"
            raise IllegalMoveError(f"the hand has {len(self.hand)} cards, not 10", mend)
        if len(self.hand) not in (HAND_SIZE, HAND_SIZE + 1):
            raise IllegalMoveError(f"the hand has {len(self.hand)} cards, not 10 or 11")
        if distinct < len(seen):
            twice = next(card for card in seen if seen.count(card) > 1)
            raise IllegalMoveError(f"{twice.code} appears twice", "the deck has one of each card", twice)
        if self.jokers_drawn not in (0, 1):
            raise IllegalMoveError("jokers drawn must be 0 or 1: the second joker ends the round")
        if self.taken and (self.taken not in self.hand or len(self.hand) == HAND_SIZE):
            raise IllegalMoveError(f"the upcard taken, {self.taken.code}, must be one of 11 cards in the hand")
        if (self.upcard or self.taken) and (self.discards or self.jokers_drawn or self.forgotten):
            raise IllegalMoveError("the upcard can be taken only on the first turn, before any card has left the stock")
        if self.forgotten < 0 or self.cards_left < 0:
            least, most = self.jokers_left, self.stock + self.forgotten
            raise IllegalMoveError(f"the stock must hold from {least} to {most} cards here, jokers included")

    @property
    def _seen(self) -> tuple[Card, ...]:
        return self.hand + self.discards + ((self.upcard,) if self.upcard else ())

    @property
    def unseen_bits(self) -> int:
        return DECK_BITS & ~to_bits(self._seen)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that could still be drawn, as far as the player knows."""
        return from_bits(self.unseen_bits)

    @property
    def cards_left(self) -> int:
        """The size of the stock without its jokers."""
        return 52 - len(self._seen) - self.forgotten

    @property
    def jokers_left(self) -> int:
        return self.rules.jokers - self.jokers_drawn

    @property
    def stock(self) -> int:
        """The size of the stock as the table shows it, jokers included."""
        return self.cards_left + self.jokers_left

    @property
    def must_discard(self) -> bool:
        return len(self.hand) > HAND_SIZE

    @property
    def melds(self) -> Melds:
        """The hand grouped at its least deadwood."""
        return best_melds(self.hand)

    def kept(self, move: Move) -> tuple[Card, ...]:
        """The hand without the card that the move throws."""
        return tuple(card for card in self.hand if card is not move.card)

    def knock_odds(self, deadwood: int) -> KnockOdds:
        """The exact worth of knocking here with that much deadwood."""
        return knock_odds(self.rules, self.cards_left, self.jokers_drawn, deadwood)

    def with_stock(self, stock: int) -> "Position":
        """The same position with a smaller stock: the missing cards are gone, but not known."""
        return replace(self, forgotten=self.forgotten + self.stock - stock)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move allowed here."""
        throws = [Move(action, card) for action in ("discard", "knock") for card in self.hand]
        return tuple(move for move in (throws if self.must_discard else (TAKE, DRAW, KNOCK)) if self.allows(move))

    def allows(self, move: Move) -> bool:
        """Whether the move is legal here."""
        try:
            self.check(move)
        except IllegalMoveError:
            return False
        return True

    def check(self, move: Move) -> None:
        """Raise IllegalMoveError, with the cause, unless the move is legal here."""
        if move.action not in ("take", "draw", "discard", "knock"):
            raise IllegalMoveError(f"{move.action!r} is not take, draw, discard or knock", "gin is a knock")
        if move.card is not None and not isinstance(move.card, Card):
            raise IllegalMoveError(f"{move.card!r} is not a card", "make one with Card('Qh')")
        if self.must_discard:
            if move.action in ("take", "draw") or not move.card:
                raise IllegalMoveError("a discard is due first", f"the hand is {codes(self.hand)}")
            if move.card not in self.hand:
                raise IllegalMoveError(
                    f"{move.card.code} is not in the hand", f"it holds {codes(self.hand)}", move.card
                )
            if move.card is self.taken:
                raise IllegalMoveError("the upcard just taken cannot be discarded", "throw any other card", move.card)
        elif move.card or move.action == "discard" or (move == KNOCK and self.upcard):
            raise IllegalMoveError("a draw is due first", "a turn is a draw, then a discard")
        elif move == TAKE and not self.upcard:
            raise IllegalMoveError("the upcard can be taken only on the first turn", "later turns draw from the stock")
        if move.action == "knock" and (left := deadwood(self.kept(move))) > self.rules.knock_limit:
            raise IllegalMoveError(
                f"deadwood {left} is over the limit of {self.rules.knock_limit}",
                f"check the cards; if they are right, the setting knock_limit={left} would allow it"
                if left in ALLOWED["knock_limit"]
                else "",
            )

    def after(self, move: Move) -> "Position":
        """The position after a legal move. After `draw` the upcard is gone, and the card has yet to come."""
        self.check(move)
        if move.card:
            return replace(self, hand=self.kept(move), discards=(*self.discards, move.card), taken=None)
        if self.upcard and move == TAKE:
            return replace(self, hand=(*self.hand, self.upcard), upcard=None, taken=self.upcard)
        return replace(self, discards=(self.upcard,), upcard=None) if self.upcard else self

    def __str__(self) -> str:
        """The position on one line, as the arguments of `ginreplay hint`."""
        options = {
            "upcard": self.upcard and self.upcard.code,
            "taken": self.taken and self.taken.code,
            "discards": ",".join(card.code for card in self.discards),
            "jokers-drawn": self.jokers_drawn,
            "stock": self.forgotten and self.stock,
            "score": self.score,
            "rules": self.rules.name != Rules().name and self.rules.name,
        }
        words = [f"--{name} {value}" for name, value in options.items() if value]
        settings = [f"--set {name}={value}" for name, value in self.rules.changes.items()]
        return " ".join([codes(self.hand), *words, *settings])
