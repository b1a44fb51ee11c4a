"""The headings and labels of a spreadsheet of plays, beyond those of a results file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tournaments.common import limits
from tournaments.files.grid import Cell, as_text
from tournaments.files.headers import heading_key, match_columns, mentions_name
from tournaments.files.listing import Layout, is_total
from tournaments.files.numbers import is_number
from tournaments.files.plays.roles import Role


def _keys(words: str) -> frozenset[str]:
    return frozenset(heading_key(word) for word in words.split(","))


_FIELDS = (
    *("date", "game", "round", "table", "seat", "team", "reason", "contact", "player_id"),
    *("player", "first_name", "last_name", "nickname", "score", "place", "winner"),
)
_MORE_WORDS = {
    "date": _keys("day, when, played, played at, night, evening, club night, tag"),
    "game": _keys("""game name, game title, title, board game, game played, which game, jeu, juego,
        gioco, spel, 遊戲, 游戏, 遊戲名稱, 游戏名称, 桌遊, 桌游, ゲーム"""),
    "round": _keys("id, no, nr, num, number, hand, hand no, hand number, index, 編號, 编号"),
    "winner": _keys("winners, who won, won by, winner name, victor, vainqueur, 獲勝者, 获胜者"),
    "several": _keys("players, participants, who played, opponents, others, losers, other players"),
}
_SUMMARIES = _keys("""sum, sums, subtotal, average, averages, avg, mean, median, max, min, maximum,
    minimum, count, wins, total wins, win rate, games, games played, total games, plays, summary,
    total points, total score, average score, avg score, high score, overall, running total, check,
    standings, checksum, std dev, durchschnitt, schnitt, moyenne, promedio, 平均, 小計, 小计,
    總分, 总分, 總和, 总和, 勝率, 胜率""")
_MEASURES = _keys("""duration, length, time, minutes, mins, hours, year, month, season, turns,
    player count, number of players, num players, margin, difference, diff, spread, weight, rating,
    pot, stake, buy in, location, venue, host, dealer, dauer, 時間, 时间, 人數, 人数""")

_PERSON = "player|name|spieler|joueur|jugador|speler|seat|p|玩家|选手|選手"
_SCORE = "score|points|pts|vp|vps|punkte|puntos|分数|分數|得分|点数|點數|得点"
_PLACE = "place|rank|position|platz|名次|排名|順位"
_COUNT = r"(?P<seat>\d{1,2}|[a-h]|one|two|three|four|five|six)"
_SIDES = "white|black|home|away|east|south|west|north|red|blue|green|yellow|orange|東|东|南|西|北"
_FINISHES = (
    "winner|1st|first|第一名|第1名|冠軍|冠军|1位",
    "loser|runnerup|2nd|second|第二名|第2名|亞軍|亚军|2位",
    "3rd|third|第三名|第3名|3位",
    "4th|fourth|第四名|第4名|4位",
    *(f"{n}th|{word}" for n, word in enumerate(("fifth", "sixth", "seventh", "eighth"), 5)),
)
_OUTCOME = rf"(?:s?(?P<score>{_SCORE})|s?(?P<place>{_PLACE})|s?name|player|家)?"
_SEAT_HEADINGS = [
    re.compile(rf"(?:{_PERSON}|playername){_COUNT}{_OUTCOME}"),
    re.compile(rf"(?:(?P<score>{_SCORE})|(?P<place>{_PLACE}))(?:of)?(?:{_PERSON})?{_COUNT}"),
    re.compile(rf"(?P<seat>{_SIDES}|opponent){_OUTCOME}"),
]
_FINISH_HEADINGS = [
    re.compile(rf"(?:{words})(?:place)?(?:s?(?P<score>{_SCORE})|s?name|player)?")
    for words in _FINISHES
]
_OWNED = re.compile(
    rf"(?P<name>.+?)(?:['’]s)?[ :(-]+(?:(?P<score>{_SCORE})|{_PLACE})\)?", re.IGNORECASE
)
_NUMBER_OF_A_PLAY = re.compile(r"(?:game|play|match|round|hand)(?:num|number|no|nr|id)")


@dataclass(frozen=True)
class SeatHeading:
    """`Player 2 score` is the score of seat "2". `finish` is set for `Winner`, `2nd` and so on."""

    seat: str
    role: Role
    finish: int | None = None


@lru_cache(maxsize=4096)
def field_of(heading: str) -> str | None:
    """A field of `headers.py`, or "several" for a list of names."""
    key = heading_key(heading)
    if heading.strip() == "#" or _NUMBER_OF_A_PLAY.fullmatch(key):
        return "round"
    for field, keys in _MORE_WORDS.items():
        if key in keys:
            return field
    return next(iter(match_columns([heading], _FIELDS)), None)


@lru_cache(maxsize=4096)
def seat_heading(heading: str) -> SeatHeading | None:
    key = heading_key(heading)
    for pattern in _SEAT_HEADINGS:
        if found := pattern.fullmatch(key):
            role = Role.SCORE if found["score"] else Role.PLACE if found["place"] else Role.PLAYER
            return SeatHeading(found["seat"], role)
    for finish, pattern in enumerate(_FINISH_HEADINGS, 1):
        if found := pattern.fullmatch(key):
            return SeatHeading(f"#{finish}", Role.SCORE if found["score"] else Role.PLAYER, finish)
    return None


def owned_headings(headings: Sequence[str], columns: Sequence[int]) -> dict[int, tuple[str, Role]]:
    """Whose each column is and what it holds, if all are headed like `Ana score` or `Bo place`."""
    owned = {
        column: (found["name"], Role.SCORE if found["score"] else Role.PLACE)
        for column in columns
        if (found := _OWNED.fullmatch(headings[column][: limits.TEXT_LENGTH]))
    }
    return owned if len(set(owned.values())) == len(columns) else {}


def is_summary(cell: Cell) -> bool:
    return isinstance(cell, str) and (is_total(cell) or heading_key(cell) in _SUMMARIES)


def could_be_a_name(heading: str) -> bool:
    """Max is a player far more often than a maximum."""
    key = heading_key(heading)
    if key in ("max", "min"):
        return True
    if not heading or field_of(heading) or is_summary(heading) or key in _MEASURES:
        return False
    words = re.split(r"[\W_]+", heading)
    return not any(is_summary(word) and word.lower() not in ("max", "min") for word in words)


class PlaysHeader(Layout):
    """Any row of words can be the header, since a player's column is headed by a name."""

    def __init__(self) -> None:
        super().__init__(fields=(), required=())

    def fit(self, cells: Sequence[Cell]) -> int:
        words = []
        for cell in cells:
            # A summary beside the plays may have headings of its own, in a row of data.
            if not isinstance(cell, str) or is_number(cell) or re.match(r"\d+[-/.年]\d", cell):
                break
            words.append(cell)
        known = {field_of(w) or seat_heading(w) or mentions_name(w) for w in words} - {False}
        only_words = len(words) == len(cells) and len(words) - words.count("") > 1
        return 2 * len(known) + only_words

    def is_complete(self, cells: Sequence[Cell]) -> bool:
        return any(field_of(as_text(cell)) in ("date", "game", "round") for cell in cells)
