"""What the player can see at one moment, and which moves are legal there."""

from dataclasses import KW_ONLY, dataclass, field, replace

from ginreplay.game.cards import DECK, DECK_BITS, JOKER, Card, Joker, codes, from_bits, to_bits
from ginreplay.game.melds import HAND_SIZE, Melds, best_melds, deadwood
from ginreplay.game.moves import DRAW, KNOCK, TAKE, IllegalMoveError, Move, NotHeldError, wrong_hand_size
from ginreplay.game.odds import KnockOdds, knock_odds
from ginreplay.game.rules import ALLOWED, Rules, Score
from ginreplay.language import tr, trn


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
    stock_known: bool = True
    """If not, `stock` is only the most that it can hold, and `forgotten` the fewest."""
    unseen_bits: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "hand", tuple(self.hand))
        object.__setattr__(self, "discards", tuple(self.discards))
        if self.score is not None and not isinstance(self.score, Score):
            object.__setattr__(self, "score", Score(*self.score))
        seen = (*self.hand, *self.discards, self.upcard) if self.upcard else self.hand + self.discards
        seen_bits = to_bits(seen)
        object.__setattr__(self, "unseen_bits", DECK_BITS & ~seen_bits)
        if self.upcard and len(self.hand) != HAND_SIZE:
            mend = tr("a deal is ten cards and an upcard; an upcard that was declined counts as a discard")
            raise wrong_hand_size(len(self.hand), mend)
        if len(self.hand) not in (HAND_SIZE, HAND_SIZE + 1):
            raise IllegalMoveError(
                trn(
                    "the hand has {count} card, not 10 or 11",
                    "the hand has {count} cards, not 10 or 11",
                    len(self.hand),
                )
            )
        if seen_bits.bit_count() < len(seen):
            twice = next(card for card in seen if seen.count(card) > 1)
            raise IllegalMoveError(
                tr("{card} appears twice", card=twice.code), tr("the deck has one of each card"), twice
            )
        if self.jokers_drawn not in (0, 1):
            raise IllegalMoveError(tr("jokers drawn must be 0 or 1: the second joker ends the round"))
        if self.taken and (self.taken not in self.hand or len(self.hand) == HAND_SIZE):
            raise IllegalMoveError(
                tr("the upcard taken, {card}, must be one of 11 cards in the hand", card=self.taken.code)
            )
        if (self.upcard or self.taken) and (self.discards or self.jokers_drawn or self.forgotten):
            raise IllegalMoveError(
                tr("the upcard can be taken only on the first turn, before any card has left the stock")
            )
        if self.forgotten < 0 or self.cards_left < 0:
            least, most = self.jokers_left, self.stock + self.forgotten
            raise IllegalMoveError(
                tr("the stock must hold from {least} to {most} cards here, jokers included", least=least, most=most)
            )

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that could still be drawn, as far as the player knows."""
        return from_bits(self.unseen_bits)

    @property
    def cards_left(self) -> int:
        """The size of the stock without its jokers."""
        return self.unseen_bits.bit_count() - self.forgotten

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
        if move.card not in self.hand:
            return self.hand
        place = self.hand.index(move.card)
        return self.hand[:place] + self.hand[place + 1 :]

    def knock_odds(self, deadwood: int) -> KnockOdds:
        """The exact worth of knocking here with that much deadwood."""
        return knock_odds(self.rules, self.cards_left, self.jokers_drawn, deadwood)

    def with_stock(self, stock: int) -> "Position":
        """The same position with a smaller stock: the missing cards are gone, but not known."""
        return replace(self, forgotten=self.forgotten + self.stock - stock, stock_known=True)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move allowed here."""
        if not self.must_discard:
            return tuple(move for move in (TAKE, DRAW, KNOCK) if self.allows(move))
        # A discard lowers the deadwood by its own pips at most, which rules most knocks out without solving them.
        excess = deadwood(self.hand) - self.rules.knock_limit
        discards = [Move("discard", card) for card in self.hand]
        knocks = [Move("knock", card) for card in self.hand if card.pips >= excess]
        return tuple(move for move in discards + knocks if self.allows(move))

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
                raise IllegalMoveError(tr("a discard is due first"), tr("the hand is {cards}", cards=codes(self.hand)))
            if move.card not in self.hand:
                raise NotHeldError(
                    tr("{card} is not in the hand", card=move.card.code),
                    tr("it holds {cards}", cards=codes(self.hand)),
                    move.card,
                )
            if move.card is self.taken:
                raise IllegalMoveError(
                    tr("the upcard just taken cannot be discarded"), tr("throw any other card"), move.card
                )
        elif move.card or move.action == "discard" or (move == KNOCK and self.upcard):
            raise IllegalMoveError(tr("a draw is due first"), tr("a turn is a draw, then a discard"))
        elif move == TAKE and not self.upcard:
            raise IllegalMoveError(
                tr("the upcard can be taken only on the first turn"), tr("later turns draw from the stock")
            )
        if move.action == "knock" and (left := deadwood(self.kept(move))) > self.rules.knock_limit:
            raise IllegalMoveError(
                tr("deadwood {deadwood} is over the limit of {limit}", deadwood=left, limit=self.rules.knock_limit),
                tr(
                    "check the cards; if they are right, the setting knock_limit={deadwood} would allow it",
                    deadwood=left,
                )
                if left in ALLOWED["knock_limit"]
                else "",
            )

    def after(self, move: Move) -> "Position":
        """The position after a legal move. After `draw` the upcard is gone, and the card has yet to come."""
        self.check(move)
        if move.card:
            return self._next(self.kept(move), (*self.discards, move.card))
        if not self.upcard:
            return self
        if move == TAKE:
            return self._next((*self.hand, self.upcard), (), taken=self.upcard)
        return self._next(self.hand, (self.upcard,))

    def after_drawing(self, card: Card | Joker | None) -> "Position":
        """The position once an unseen card, the first joker or a forgotten card has come. `Round.draw` checks it."""
        if card is None:
            return replace(self, forgotten=self.forgotten + 1)
        if card == JOKER:
            return replace(self, jokers_drawn=1)
        return self._next((*self.hand, card), self.discards, drawn_bit=card.bit)

    def _next(
        self, hand: tuple[Card, ...], discards: tuple[Card, ...], taken: Card | None = None, drawn_bit: int = 0
    ) -> "Position":
        """The position that a legal step leads to. Checking it again would take most of the time of a replay."""
        position, assign = object.__new__(Position), object.__setattr__
        assign(position, "hand", hand)
        assign(position, "discards", discards)
        assign(position, "jokers_drawn", self.jokers_drawn)
        assign(position, "upcard", None)
        assign(position, "taken", taken)
        assign(position, "forgotten", self.forgotten)
        assign(position, "rules", self.rules)
        assign(position, "score", self.score)
        assign(position, "stock_known", self.stock_known)
        assign(position, "unseen_bits", self.unseen_bits & ~drawn_bit)
        return position

    def __str__(self) -> str:
        """The position on one line, as the arguments of `ginreplay hint`."""
        words = [codes(self.hand)]
        if self.upcard:
            words.append(f"--upcard {self.upcard.code}")
        if self.taken:
            words.append(f"--taken {self.taken.code}")
        if self.discards:
            words.append(f"--discards {','.join(card.code for card in self.discards)}")
        if self.jokers_drawn:
            words.append(f"--jokers-drawn {self.jokers_drawn}")
        if self.forgotten and self.stock_known:
            words.append(f"--stock {self.stock}")
        if self.score:
            words.append(f"--score {self.score}")
        if self.rules.preset_name != Rules().name:
            words.append(f"--rules {self.rules.preset_name}")
        words += [f"--set {name}={value}" for name, value in self.rules.changes.items()]
        return " ".join(words)


def check_hand(hand: tuple[Card, ...]) -> None:
    """Raise IllegalMoveError unless the hand can be dealt, whatever the upcard."""
    Position(hand, upcard=next((card for card in DECK if card not in hand), DECK[0]))
