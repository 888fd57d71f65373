"""Invented tables, and what each shows from moment to moment as simulated rounds are played on it. Nothing is drawn."""

import random
from bisect import bisect_right
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ginreplay.game.cards import JOKER
from ginreplay.game.dealer import Dealer
from ginreplay.game.melds import best_melds, deadwood
from ginreplay.game.moves import DRAW, TAKE, Move
from ginreplay.game.round import Draw
from ginreplay.game.rules import Rules

TALL = 1.4  # A card's height, in widths.
SCREENS = [(1080, 2340), (886, 1920), (720, 1600), (1920, 1080), (1280, 720), (1440, 900)]


@dataclass(frozen=True)
class Table:
    screen: tuple[int, int] = (1280, 720)
    card: int = 90  # Its width in pixels. Other lengths are in widths of a card.
    felt: str = "#2f6b45"
    bands: tuple[str, ...] = ("piles", "aside", "hand")  # From the top down.
    per_row: int = 11
    step: float = 0.6
    centred: bool = False
    arc: float = 0  # How far the ends of a row hang down.
    order: str = "suit"  # Or "rank", "melds", "dealt".
    drawn: str = "sorted"  # Or "last", "apart".
    draws_itself: bool = False  # The next card comes with the discard.
    pile: str = "top"  # Or "messy", "spread", "squeezed".
    small: float = 1  # The size of cards outside the hand.
    jokers: str = "aside"  # Or "shown" for a moment, or put on the "pile".
    stock: str = "spread"  # How it is turned over after a knock. Or "dealt", "stacked", "whole", "hidden".
    face_down: bool = False  # The discard of a knock.
    lays_melds: bool = False
    lifts: bool = False  # A card is raised before it is thrown.
    news: bool = False  # A commentary that names cards.
    advert: bool = False  # It never stops moving.
    slide: float = 0.3  # Seconds.
    pause: float = 0.5  # The least time, in seconds, that the player takes.
    troubles: float = 0  # The chance of one after each step.


def invent_table(seed):
    luck = random.Random(f"table {seed}")
    pick, maybe = luck.choice, lambda chance: luck.random() < chance
    width, height = screen = pick(SCREENS)
    upright = height > width
    per_row = pick([11, 6, 6, 4] if upright else [11, 11, 11, 6])
    step = pick([luck.uniform(0.36, 0.7), 1.06])
    across = max(per_row * step + 2.2, 6.5 if upright else 12)
    down = TALL * 1.08 * -(-11 // per_row) + 6.6
    return Table(
        screen=screen,
        card=int(min(width / across, height / down) * luck.uniform(0.88, 1)),
        felt=pick(["#2f6b45", "#c9a36b", "#dfe5ee", "#1b2233", "#7a1f2b", "#f6f2e8", "#0f5f73"]),
        bands=tuple(luck.sample(["piles", "aside", "hand"], 3)),
        per_row=per_row,
        step=step,
        centred=maybe(0.5),
        arc=pick([0, 0, 0, 0.25]) if per_row == 11 else 0,
        order=pick(["suit", "rank", "melds", "dealt"]),
        drawn=pick(["sorted", "sorted", "last", "apart"]),
        draws_itself=maybe(0.3),
        pile=pick(["top", "top", "messy", "spread", "spread", "squeezed"]),
        small=pick([1, 1, 0.8]),
        jokers=pick(["aside", "aside", "shown", "pile"]),
        stock=pick(["spread", "spread", "dealt", "dealt", "stacked", "whole", "hidden", "hidden"]),
        face_down=maybe(0.25),
        lays_melds=maybe(0.4),
        lifts=maybe(0.4),
        news=maybe(0.6),
        advert=maybe(0.2),
        slide=pick([0, 0.2, 0.3, 0.5]),
        pause=pick([0.3, 0.5, 0.8]),
        troubles=0.06,
    )


class Cover(NamedTuple):
    """Something in front of the table: a "dialog", a "notification" or another "app"."""

    kind: str
    box: tuple[float, float, float, float]
    start: float
    end: float


class Shot(NamedTuple):
    cards: tuple[tuple[str, float, float, float], ...]  # Name, left, top and width, from the bottom card up.
    heading: str
    news: tuple[str, ...]
    scroll: float
    covers: tuple[Cover, ...] = ()


def simulated_round(rules, seed, number):
    """A player who mostly keeps the least deadwood, and knocks sooner in some rounds than in others."""
    luck, dealer = random.Random(f"{seed} {number}"), Dealer(rules, seed, number)
    patience = luck.choice([0, 4, 11, 11])

    def choose(position):
        if position.upcard:
            return TAKE if luck.random() < 0.4 else DRAW
        left = {card: deadwood(set(position.hand) - {card}) for card in position.hand if card != position.taken}
        card = min(left, key=lambda card: left[card] + luck.uniform(0, 5) * bool(left[card]))
        return Move("knock" if left[card] <= min(patience, rules.knock_limit) else "discard", card)

    round = dealer.play_out(choose)
    return round, dealer.remaining(round)


class Film:
    """Rounds played on a table. `rounds` is the truth, and `at` gives what the screen shows."""

    def __init__(self, table, seed, rounds, rules=None, late=0):
        """With `late`, the recording starts after that many turns."""
        self.table, self.luck, self.rules = table, random.Random(seed), rules or Rules()
        self.rounds, self.starts, self.covers, self.length = [], [], [], 0.0
        self._times, self._shots, self._news, self._order, self._scroll = [], [], [], table.order, 0.0
        self.begins, self.late = 0.0, late
        heights = {"hand": TALL * 1.08 * -(-11 // table.per_row) + 0.4, "piles": 2.7, "aside": 2.7}
        spare = (table.screen[1] / table.card - 0.7 - sum(heights.values())) / 3
        self._top, top = {}, 0.7
        for band in table.bands:
            self._top[band] = top + self.luck.uniform(0, max(0, spare))
            top = self._top[band] + heights[band]
        self.stock = 0.25, self._top["piles"]
        for number in range(1, rounds + 1):
            self._play(number, *simulated_round(self.rules, seed, number))

    def at(self, time):
        index = bisect_right(self._times, time) - 1
        shot, slid = self._shots[index], time - self._times[index]
        if index and slid < self.table.slide:
            before, share = self._shots[index - 1], (slid + 0.02) / (self.table.slide + 0.02)
            was = {name: place for name, *place in before.cards}
            stock = [length * self.table.card for length in (*self.stock, 1)]
            cards = [
                (name, *(a + (b - a) * share for a, b in zip(was.get(name, stock), place, strict=True)))
                for name, *place in shot.cards
            ]
            shot = shot._replace(cards=tuple(cards), scroll=before.scroll + (shot.scroll - before.scroll) * share)
        return shot._replace(covers=tuple(cover for cover in self.covers if cover.start <= time < cover.end))

    def rests(self):
        """A time within each stretch in which nothing moves."""
        changes = sorted({*self._times, *(time for cover in self.covers for time in (cover.start, cover.end))})
        for start, end in zip(changes, [*changes[1:], self.length], strict=True):
            still = max(start, self._times[bisect_right(self._times, start) - 1] + self.table.slide) + 0.1
            if self.begins <= still < end:
                yield still

    def _play(self, number, round, stock):
        table = self.table
        self.rounds.append(round)
        self.starts.append(self.length)
        self._heading, self._over, self._fresh, self._lifted = f"Round {number}", False, None, None
        self._hand, self._pile, self._jokers, self._turned = [], [], [], []
        self._show(0.5)
        dealt = self.luck.sample(round.deal.hand, 10)
        for held in range(1, 11) if table.stock in ("dealt", "stacked") else ():
            self._hand = dealt[:held]
            self._show(0.15, slides=False)
        self._hand, self._pile = dealt, [round.deal.upcard.code]
        self._wait(1.5)
        jokers = (f"joker{number}" for number in count(1))
        for event in round.events:
            if isinstance(event, Draw) and event.card == JOKER:
                (self._pile if table.jokers == "pile" else self._jokers).append(next(jokers))
                self._news.append("You draw a joker")
                self._show(0.9)
                self._jokers = self._jokers if table.jokers == "aside" else []
            elif isinstance(event, Draw) or event.move == TAKE:
                self._fresh = event.card if isinstance(event, Draw) else round.deal.upcard
                self._pile = [name for name in self._pile if name != self._fresh.code]
                self._hand.append(self._fresh)
                self._news.append(f"You draw {self._fresh}")
                self._wait()
            elif event.move != DRAW:
                self._discard(event.move, number == 1 and event.turn == self.late)
        self._end(round, [next(jokers) if card == JOKER else card.code for card in stock])

    def _discard(self, move, begins):
        if self.table.lifts:
            self._lifted = move.card
            self._show(0.25)
        self._hand.remove(move.card)
        self._fresh = None
        self._pile.append("back" if move.action == "knock" and self.table.face_down else move.card.code)
        self._news.append(f"You discard {move.card}")
        if begins:
            self.begins = self.length + self.table.slide
        if self.table.draws_itself and move.action != "knock":
            self._show(0)
        else:
            self._wait()

    def _end(self, round, stock):
        self._over, way = True, self.table.stock
        self._heading = f"You knock. The Joker counts {round.joker_deadwood}" if round.knocked else "The second joker"
        if round.knocked and way != "hidden":
            turned = stock if way == "whole" else stock[: round.joker_deadwood + 1]
            for shown in range(1, len(turned)) if way in ("dealt", "stacked") else ():
                self._turned = turned[:shown]
                self._show(0.35 if way == "stacked" else 0.1, slides=way == "stacked")
            self._turned = turned
        self._show(2)
        if self.luck.random() < 0.5:
            self._cover("dialog", 2)
            self.length += 2

    def _wait(self, seconds=0):
        self._show(seconds + self.table.pause + self.luck.expovariate(1.5))
        if self.luck.random() >= self.table.troubles:
            return
        trouble = self.luck.choice(["dialog", "notification", "app", "sort", "scroll"])
        if trouble == "sort":
            self._order = self.luck.choice(["suit", "rank", "melds", "dealt"])
        elif trouble == "scroll":
            self._scroll = 0 if self._scroll else self.luck.uniform(0.2, 0.65) * self.table.card
        else:
            self._cover(trouble, 3)
            self.length += 0 if trouble == "notification" else 3  # The player plays on under a notification.
        self._show(0.8)

    def _cover(self, kind, seconds):
        width, height = self.table.screen
        top = self.luck.uniform(0.15, 0.55) * height
        box = {
            "dialog": (0.15 * width, top, 0.85 * width, top + 0.3 * height),
            "notification": (width - min(width, 0.6 * height) * 0.97, 0.02 * height, 0.98 * width, 0.14 * height),
            "app": (0, 0, width, height),
        }[kind]
        self.covers.append(Cover(kind, box, self.length, self.length + seconds))

    def _show(self, seconds, slides=True):
        places = [*self._pile_places(), *self._aside_places(), *self._hand_places()]
        cards = tuple((name, *(length * self.table.card for length in place)) for name, *place in places)
        self._times.append(self.length)
        self._shots.append(Shot(cards, self._heading, tuple(self._news[-4:]), self._scroll))
        self.length += seconds + self.table.slide * slides

    def _pile_places(self):
        table, top = self.table, self._top["piles"]
        if table.pile in ("top", "messy"):
            for name in self._pile[-4:]:
                luck, mess = random.Random(name), 0.12 * (table.pile == "messy")
                yield name, 2.8 + luck.uniform(-mess, mess), top + luck.uniform(-mess, mess), table.small
        else:
            yield from self._rows(self._pile, 2.7, top, squeezed=table.pile == "squeezed")

    def _aside_places(self):
        table, top = self.table, self._top["aside"]
        for number, name in enumerate(self._jokers):
            yield name, 0.2 + number * 0.5, top + number * 0.9, table.small
        if table.stock == "stacked":
            yield from ((name, 2.2, top, table.small) for name in self._turned[-2:])
        else:
            yield from self._rows(self._turned, 1.9, top)

    def _rows(self, names, left, top, squeezed=False):
        size = self.table.small
        room = self.table.screen[0] / self.table.card - left - size
        per_row = min(22, int(room / (0.33 * size)) + 1)
        step = min(room / max(1, min(len(names), per_row) - 1), 1.05 * size) if squeezed else 0.33 * size
        for number, name in enumerate(names):
            row, column = divmod(number, per_row)
            yield name, left + column * step, top + row * 0.62 * size, size

    def _hand_places(self):
        table, top = self.table, self._top["hand"] + 0.25
        apart = self._fresh if table.drawn != "sorted" else None
        held = [card for card in self._hand if card != apart]
        order = "melds" if self._over and table.lays_melds else self._order
        melds = best_melds(held).melds if order == "melds" else ()
        key = {"suit": lambda card: card.bit, "dealt": held.index}.get(order, lambda card: (card.rank, card.suit))
        cards = [card for meld in melds for card in meld]
        cards += sorted(set(held) - set(cards), key=key) + [apart] * bool(apart and table.drawn == "last")
        for start in range(0, len(cards), table.per_row):
            row, lefts, left = cards[start : start + table.per_row], [], 0.0
            for card in row:
                lefts.append(left)
                left += table.step + 0.3 * any(card == meld[-1] for meld in melds)
            margin = (table.screen[0] / table.card - lefts[-1] - 1) / 2 if table.centred else 0.2
            for card, left in zip(row, lefts, strict=True):
                hang = table.arc * (2 * left / max(lefts[-1], 1) - 1) ** 2 - 0.22 * (card == self._lifted)
                laid = -0.2 * (self._over and table.lays_melds)
                yield card.code, margin + left, top + start // table.per_row * TALL * 1.08 + hang + laid, 1
        if apart and table.drawn == "apart":
            yield apart.code, self.stock[0] + 1.15, self.stock[1], 1
