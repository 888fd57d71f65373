"""The one table of words, English and Japanese, and the scanner that finds them in a line."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from ginreplay.game.cards import RANKS, SUITS, Card

# Spellings are set apart by spaces, and an underscore joins the words of a phrase.
_RANKS: Final = {
    "A": "a 1 ace one エース 一",
    "2": "2 two deuce 二",
    "3": "3 three trey 三",
    "4": "4 four 四",
    "5": "5 five 五",
    "6": "6 six 六",
    "7": "7 seven 七",
    "8": "8 eight 八",
    "9": "9 nine 九",
    "T": "t 10 ten 十",
    "J": "j jack knave ジャック 十一",
    "Q": "q queen クイーン クィーン 十二",
    "K": "k king キング 十三",
}
_SUITS: Final = {
    "s": "s ♠ spade spades スペード すぺーど",
    "h": "h ♥ heart hearts ハート はーと",
    "d": "d ♦ diamond diamonds ダイヤ ダイア ダイヤモンド ダイアモンド だいや",
    "c": "c ♣ club clubs clover clovers クラブ クローバー くらぶ",
}
_OTHERS: Final = {
    "joker": "joker jo jk jkr jok jokr jr wild ジョーカー ジョーカ じょーかー ババ ★ ☆",
    "forgotten": "? ?? ??? unknown forgot forgotten 不明 忘れた",
    "take": "take takes took taken taking 取る 取った 取って 取り 取ります 取りました とる とった とって"
    " 拾う 拾った 拾って 拾い 拾います 拾いました もらう もらった もらって もらい 貰う 貰った 貰って 取得",
    "draw": "draw draws drew drawn drawing pick picks picked picking pick_up picks_up picked_up picking_up pickup"
    " get gets got pull pulls pulled + 引く 引いた 引いて 引き 引きます 引きました ひく ひいた ひいて ドロー ツモ"
    " ツモる ツモった ツモって ツモり 自摸 引き札 めくる めくった めくって ゲット 来た きた 引",
    "discard": "discard discards discarded discarding disc throw throws threw thrown throwing toss tosses tossed"
    " drop drops dropped dump dumps dumped ditch ditches ditched 捨てる 捨てた 捨てて 捨て 捨てます 捨てました"
    " 捨て札 捨札 すてる すてた すてて 切る 切った 切って 切り 出す 出した ディスカード"
    " 打 打牌 すて すてます すてました 捨てちゃった 切ります 切りました 出して 出し 出します 出しました 手放す 手放した"
    " 手放して ポイ 捨 場に捨てる 場に捨てた 場に捨てて 場に捨て 場に捨てました 場に出す 場に出した 場に出して",
    "throw-back": "ツモ切り ツモギリ ツモ切 つも切り 自摸切り",
    "knock": "knock knocks knocked knocking has_knocked have_knocked am_knocking ノック ノッキング のっく"
    " 上がり あがり アガリ 上がる 上がった ノックで上がり ノックであがり",
    "gin": "gin gins ginned ジン じん ジンで上がり ジンであがり ジンで上がった ジン上がり ジン達成 ジン成立",
    "pass": "pass passes passed decline declines declined refuse refuses refused パス スルー 見送り 見送る 見送った"
    " 取らない 取らず 取らずに",
    "assisted": "assisted アシスト",
    "it": "it それ",
    "back": "back same そのまま すぐ すぐに 即",
    "upcard": "upcard up_card up-card face_up face-up discard_pile 場 場札 アップカード 台札 表札",
    "stock": "stock stockpile deck draw_pile 山札 山 ストック",
    "of": "of の",
    "dash": "- -- --- ー",
    "arrow": "-> --> => > >> → ー>",
    "keep": "keep keeps kept keeping キープ",
    "aside": "aside set_aside sets_aside set_it_aside sets_it_aside",
    # These add nothing in some places, which the grammar names, and are refused in all others.
    "have": "have has is was am are",
    "will": "will i'll you'll we'll",
    "declare": "go goes went going call calls called declare declares declared",
    "for": "for",
    "to": "to",
    "with": "with",
    "away": "away out",
    "first": "first 1st",
    "second": "second 2nd another again",
    # These deny a move or put it off, so they are never taken for a name.
    "hedge": "not no never almost nearly barely hardly maybe perhaps probably possibly should would could might can"
    " must had if unless instead rather later next soon nobody wrong better best hint advice plan"
    " しない しなかった せず できた できる かも かな つもり 予定",
    # Only what can never change a move, wherever it stands.
    "filler": "you i i've i'm you've you're we the an and then but from on card pile top straight red black new"
    " を は が で と から して した する します しました です あなた 私 自分 宣言 そして"
    " にする にした にして にします にしました ので けど たら 次に その後 代わりに かわりに",
}
LABELS: Final = {
    "round": "round rnd round_no round_number ラウンド 局",
    "hand": "hand my_hand your_hand starting_hand opening_hand initial_hand deal dealt 手札 初手 配札 配牌 手持ち"
    " 持ち札 最初の手札 初期手札 自分の手札 配られたカード ハンド",
    "upcard": "up_card up face_up face_up_card 場札 アップカード 最初の場札 場のカード 台札 表札 めくり札"
    " 表向きのカード オープンカード",
    "holding": "holding 現在の手札 今の手札",
    "gone": "gone",
    "stock": "stock 山札の残り 残り枚数",
    "jokers_drawn": "jokers_drawn joker_drawn",
    "joker_deadwood": "joker_dead_wood jokers_dead_wood joker's_dead_wood joker_dw joker_count"
    " jokers_count joker's_count count opponent_dead_wood opponents_dead_wood opponent's_dead_wood opp_dead_wood"
    " opponent_dw opp_dw opponent_count 相手のデッドウッド 相手_デッドウッド カウント"
    " ジョーカーのデッドウッド ジョーカー_デッドウッド ジョーカーまでの枚数",
    "score": "score scores スコア 得点 点数",
    "start_score": "start_score starting_score initial_score 開始スコア",
    "final_score": "final_score end_score 最終スコア",
    "player": "player name player_name プレイヤー プレーヤー 名前 プレイヤー名 氏名",
    "date": "date 日付 日時 対戦日",
    "rules": "rules rule rule_set ルール",
    "seed": "seed シード",
    "format": "format",
}
WORDS: Final[dict[str, tuple[str, str]]] = {
    **{word: ("rank", rank) for rank, words in _RANKS.items() for word in words.split()},
    **{word: ("suit", suit) for suit, words in _SUITS.items() for word in words.split()},
    **{word.replace("_", " "): (kind, "") for kind, words in _OTHERS.items() for word in words.split()},
}

_UNICODE_RANKS: Final = "A23456789TJCQK"  # Unicode's playing cards have a knight, C, between the jack and the queen.
_NUMBER_SIGNS: Final = [  # These count turns, and are never a part of a rank.
    chr(code)
    for first, last in ("①⑳", "㉑㉟", "❶➓", "⓫⓾", "¹¹", "²³", "⁴⁹")
    for code in range(ord(first), ord(last) + 1)
]
_SAME: Final = str.maketrans(
    {
        **dict.fromkeys("\ufe0e\ufe0f\u20e3\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad", ""),
        **dict.fromkeys("‐‑‒–—―−─━➖", "-"),
        **dict.fromkeys("⇒⇨⟶➔➜➝➞➡⮕»▶►", "→"),
        **dict.fromkeys("‘’ʼ´", "'"),
        **dict.fromkeys("🃏🂿🃟", " joker "),
        **dict(zip("♤♡❤♢◆◇♧➕❓❔", "♠♥♥♦♦♦♣+??", strict=True)),
        "🔟": "10",
        **{sign: f"{unicodedata.numeric(sign):.0f}. " for sign in _NUMBER_SIGNS},
        **{
            chr(ord("🂡") + 16 * row + _UNICODE_RANKS.index(rank)): f" {rank.lower()}{suit} "
            for row, suit in enumerate(SUITS)
            for rank in RANKS
        },
    }
)
UNSEEN: Final = re.compile("\x1b\\[[0-9;]*m|\0")  # Colours copied from a terminal, and padding.
# Keycaps count a turn, as in "1️⃣3d 8s", unless a suit makes them a rank, as in "9️⃣♥️8️⃣♠️".
_KEYCAP: Final = "(?:\\d\ufe0f?\u20e3|🔟)"
_SUIT_AFTER: Final = rf"\s*(?:[♠-♧❤◆◇]\ufe0f?+|[shdcSHDC])(?:{_KEYCAP}|(?![^\W_]))"
_COUNTING_KEYCAPS: Final = re.compile(rf"^[\s*•-]*{_KEYCAP}++(?!{_SUIT_AFTER})|{_KEYCAP}(?=\d)(?!{_KEYCAP})")
# Pictures say nothing of the game, but for suits, stars, and those that could deny a move or stand for one.
_EMOJI: Final = re.compile(
    "(?![♠-♧★☆❌✖❎🚫⛔🙅🗑🚮🔙🚪🤡])[⌚-⏿☀-➿⭐⭕🀄🆗-🆚🇦-🫿\U000e0020-\U000e007f]|(?<=gin) ?♥+$|(?<=knock) ?♥+$"
)
# But one beside each number of a score is a name: 🤖 90 - 🙂 10
_PICTURED_SCORE: Final = re.compile(r"[🌀-🫿] ?\d++[-:, ]*[🌀-🫿] ?\d+$|\b\d+ ?[🌀-🫿][-:, ]*\d+ ?[🌀-🫿]$")
_DOUBTS: Final = "🤔🤷💭👎🛑✕✗✘☐☒"  # These judge a discard, but beside a knock they may say that there was none.
_SMILEY: Final = re.compile(  # :-) ^^ :tada: (笑) www
    r"(?<=\s)(?:[:;]-?[()dp]+|\(?\^_?\^\)?|:(?![a-z_]*joker)[a-z_]{3,}:)(?=\s|$)|(?:\(?[笑泣涙汗]\)?|〜|(?<![a-z])w++)$"
)
_CHUNK: Final = "[a-zà-ž0-9♠♥♦♣]"
_PUNCTUATION: Final = r"""\s,;:.!|/&()\[\]{}<"'`_、。・·•“”「」『』【】〈〉《》"""


class Token(NamedTuple):
    """A word of a folded line. Its `kind` is a key of the table, or rank, suit, card or unknown."""

    kind: str
    text: str
    start: int
    value: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def card(self) -> Card:
        return Card(self.value)


def fold(text: str) -> str:
    """Normalise the text: lower case, with one spelling for each width, dash, arrow and suit symbol."""
    if not text.isprintable():
        text = UNSEEN.sub("", text)
    if text.isascii():
        return text.lower()
    text = _COUNTING_KEYCAPS.sub(r"\g<0>. ", text)
    return unicodedata.normalize("NFKC", text.translate(_SAME)).casefold().translate(_SAME)


def without_emoji(folded: str) -> str:
    if not folded.isascii():
        if score := _PICTURED_SCORE.search(folded):
            return f"{without_emoji(folded[: score.start()])} {score[0]}".strip()
        kept = _DOUBTS if "knock" in folded or "ノッ" in folded else ""
        folded = _EMOJI.sub(lambda found: found[0] if found[0] in kept else " ", folded)
    return _SMILEY.sub("", folded).strip()


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_WHOLE: Final = [word for word in WORDS if re.fullmatch(f"{_CHUNK}+", word)]
_PHRASES: Final = [word for word in WORDS if word[0].isalpha() and word.isascii() and word not in _WHOLE]
_SIGNS: Final = WORDS.keys() - {*_WHOLE, *_PHRASES}
_TOKEN: Final = re.compile(rf"(?:{any_of(_PHRASES)})\b|{_CHUNK}+|{any_of(_SIGNS)}|[^{_PUNCTUATION}]")
# Short words, and those that are not moves, would be found by accident among cards that are run together.
_RUN_TOGETHER: Final = ("joker", "take", "draw", "discard", "knock", "gin", "pass", "assisted", "back")
_PIECE: Final = re.compile(
    any_of(w for w in _WHOLE if WORDS[w][0] in ("rank", "suit", "of") or (len(w) > 2 and WORDS[w][0] in _RUN_TOGETHER))
)
_PLURALS: Final = {f"{word}s" for word in _WHOLE if WORDS[word][0] == "rank" and len(word) > 2}


def scan(folded: str) -> list[Token]:
    """The words of a folded line, without its punctuation."""
    tokens = []
    for found in _TOKEN.finditer(folded):
        start = found.start()
        for piece in _pieces(found[0]):
            kind, value = WORDS.get(piece, ("unknown", ""))
            tokens.append(Token(kind, piece, start, value))
            start += len(piece)
    return tokens


@lru_cache(maxsize=4096)
def _pieces(chunk: str) -> tuple[str, ...]:
    """The words that are run together in a chunk, or the chunk itself unless all of it is known."""
    if chunk in WORDS or chunk in _PLURALS:  # "Kings" is not the king of spades.
        return (chunk,)
    pieces = tuple(_PIECE.findall(chunk))
    return pieces if "".join(pieces) == chunk else (chunk,)
