"""The one card reader, for logs, arguments and prompts."""

import re
from itertools import groupby, pairwise

from ginreplay.game.cards import Card
from ginreplay.language import template, tr
from ginreplay.logs.problems import JokerError, LogError, perhaps, quoted
from ginreplay.logs.words import WORDS, Token, fold, scan

_MEND = template("a card is a rank and a suit, such as As, 10h or Qd")
_CODES = re.compile("[a2-9tjqk][shdc](?: [a2-9tjqk][shdc])*")  # as td 7h
_COURTS = {"11": "J", "12": "Q", "13": "K"}
_NAMES = [word for word, (kind, _) in WORDS.items() if kind in ("rank", "suit") and len(word) > 2]

# The grammar of cards, over their shape: r for a rank, s for a suit and a space for a gap.
_PHRASE = re.compile(
    r"""(?: (?:r+s)+           # As2s, A23s
          | sr*(?:[ ]r+)+      # ♠ A, ♠A 2 3
          | (?:sr+)+           # SAS2, ♠A23
          | (?:r+[ ])+r*s      # A ♠, A 2 3 of spades
          | s                  # a suit in which no card is held
        )(?:[ ]|$)""",
    re.VERBOSE,
)
_RANKS_FIRST, _SUIT_FIRST = re.compile("r[r ]*s"), re.compile("s[r ]*")


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in the text, in their order, in any spelling. Raises LogError for anything else."""
    if _CODES.fullmatch(plain := text.lower()):  # As ginreplay writes them: most of a large log.
        return tuple(Card(code.capitalize()) for code in plain.split())
    tokens: list[Token] = []
    for token in scan(fold(text).replace("*", " ")):
        if token.text == "jk" and tokens:  # A list holds no joker, so these are ranks, as in "♠ JK".
            tokens += [Token("rank", "j", token.start, "J"), Token("rank", "k", token.start + 1, "K")]
        elif token.kind == "joker":
            raise JokerError(
                tr("a joker cannot stand here"), mend=tr("jokers come only from the stock"), word=token.text
            )
        elif token.kind in ("rank", "suit", "of"):
            tokens.append(token)
        elif token.kind != "dash" and token.text not in ("the", "an", "and", "+", "と", "です"):
            message = perhaps(tr("{word} is not a card", word=quoted(token.text)), token.text, _NAMES)
            raise LogError(message, mend=tr(_MEND), word=token.text)
    return tuple(token.card for token in join_cards(tokens, grouped=True))


def parse_card(text: str) -> Card:
    """The one card in the text. Raises LogError for anything else."""
    cards = parse_cards(text)
    if len(cards) != 1:
        raise LogError(
            tr("one card is needed here, not {count}", count=len(cards)), mend=tr(_MEND), word=cards[1] if cards else ""
        )
    return cards[0]


def cards_in(text: str) -> tuple[Card, ...] | None:
    """The cards in the text, if it holds nothing else."""
    try:
        return parse_cards(text)
    except LogError:
        return None


def join_cards(tokens: list[Token], *, grouped: bool = False) -> list[Token]:
    """Turn ranks and suits into cards. With `grouped`, several ranks may share one suit."""
    joined = []
    for of_cards, run in groupby(tokens, lambda token: token.kind in ("rank", "suit", "of")):
        words = list(run)
        joined += _cards(_clusters(_with_courts(words)), grouped) if of_cards else words
    return joined


def _with_courts(tokens: list[Token]) -> list[Token]:
    """Read 11, 12 and 13 as court cards, unless ranks are being run together, as in ♠12 ♥4TQ."""
    runs: list[list[Token]] = []
    for token in tokens:
        if runs and token.kind == runs[-1][-1].kind == "rank" and runs[-1][-1].end == token.start:
            runs[-1].append(token)
        else:
            runs.append([token])
    spelt = ["".join(token.text for token in run) for run in runs]
    if any(len(run) > 1 and text not in _COURTS for run, text in zip(runs, spelt, strict=True)):
        return tokens
    return [
        Token("rank", text, run[0].start, _COURTS[text]) if len(run) > 1 else run[0]
        for run, text in zip(runs, spelt, strict=True)
    ]


def _clusters(tokens: list[Token]) -> list[list[Token]]:
    """The ranks and suits that touch, or that "of" ties together, without the article of "a six of clubs"."""
    clusters: list[list[Token]] = []
    for index, token in enumerate(tokens):
        before, after = tokens[max(0, index - 1) : index], tokens[index + 1 : index + 3]
        touches = bool(before and clusters) and (before[0].end == token.start or before[0].kind == "of")
        article = token.text == "a" and not touches and [other.kind for other in after] == ["rank", "of"]
        if token.kind != "of" and not (article and token.end < after[0].start):
            if not touches:
                clusters.append([])
            clusters[-1].append(token)
    return clusters


def _cards(clusters: list[list[Token]], grouped: bool) -> list[Token]:
    if not grouped and clusters and [token.text for token in clusters[0]] == ["a"]:
        following = [token.kind for cluster in clusters[1:2] for token in cluster]
        clusters = clusters if following == ["suit"] else clusters[1:]  # The article of "a joker" or "a 5d".
    shape = " ".join("".join(token.kind[0] for token in cluster) for cluster in clusters)
    # Both lists line up with the shape: each cluster is followed by the place of its gap.
    atoms = [token for cluster in clusters for token in (*cluster, cluster[-1])]
    homes = [cluster for cluster in clusters for _ in range(len(cluster) + 1)]
    suits = [token.value for cluster in clusters for token in cluster if token.kind == "suit"]
    by_suit = grouped and len(set(suits)) == len(suits)
    apart = sum(all(token.kind == "rank" for token in cluster) for cluster in clusters)
    if re.fullmatch("(?:r ?s ?)+", shape):  # Each rank has its suit after it, wherever the gaps fall: A ♠2♠.
        words = [token for cluster in clusters for token in cluster]
        return [_card(rank, suit, alone=True) for rank, suit in zip(words[::2], words[1::2], strict=True)]
    cards, at = [], 0
    while at < len(shape):
        phrase = _PHRASE.match(shape, at)
        if not phrase:
            raise _not_a_card(homes[at])
        for part in (_SUIT_FIRST if shape[at] == "s" else _RANKS_FIRST).finditer(shape, at, phrase.end()):
            place = shape.index("s", part.start())
            ranks = [index for index in range(*part.span()) if shape[index] == "r"]
            # A rank that stands apart may have lost its suit, unless the cards are plainly listed suit by suit.
            strays = [index for index in ranks if homes[index] is not homes[place]]
            if strays and len(ranks) > 1 and not ((by_suit and apart > 1) or (grouped and len(homes[place]) == 1)):
                raise _not_a_card(homes[strays[-1 if shape[at] == "s" else 0]])
            if (not ranks and not (by_suit and len(suits) > 1)) or (len(ranks) > 1 and not grouped):
                raise _not_a_card(homes[place])
            cards += [_card(atoms[index], atoms[place], alone=len(ranks) == 1) for index in ranks]
        at = phrase.end()
    return cards


def _card(rank: Token, suit: Token, alone: bool) -> Token:
    first, last = sorted((rank, suit), key=lambda token: token.start) if alone else (rank, rank)
    return Token("card", _spelling([first, last] if alone else [rank]), first.start, rank.value + suit.value)


def _spelling(tokens: list[Token]) -> str:
    return tokens[0].text + "".join(" " * (after.start - before.end) + after.text for before, after in pairwise(tokens))


def _not_a_card(cluster: list[Token]) -> LogError:
    word = _spelling(cluster)
    if word == "j":
        mend = tr("write Js, Jh, Jd or Jc for a jack, and 'joker' for a joker")
        return LogError(tr("J could be a jack without its suit, or a joker"), mend=mend, word=word)
    message = template("{word} is not a card")
    if len(cluster) == 1:
        message = template("{word} has no suit") if cluster[0].kind == "rank" else template("{word} has no rank")
    return LogError(tr(message, word=quoted(word.upper())), mend=tr(_MEND), word=word)
