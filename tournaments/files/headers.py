"""What people call each column."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tournaments.files.grid import Cell

_LONGEST_HEADING = 200

# Where a file has two headings for one field, the earlier in its list wins.
_SYNONYMS = {
    "player": """player, player name, name, full name, players, names, player names, participant,
        participant name, participants, entrant, competitor, member, member name, attendee,
        person, your name, display name, spieler, spielerin, spielername, teilnehmer, joueur,
        jugador, jogador, giocatore, speler, naam, nom, nombre, nome, 姓名, 玩家, 选手, 選手, 名字,
        玩家名称, 玩家名稱, 选手姓名, 選手姓名, 参赛者, 參賽者, 名前, 氏名, プレイヤー,
        이름, имя, игрок""",
    "first_name": "first name, given name, forename, first, vorname, prénom, voornaam, 名",
    "last_name": """last name, surname, family name, last, nachname, nom de famille, apellido,
        apellidos, cognome, sobrenome, achternaam, 姓""",
    "nickname": """nickname, nick, alias, handle, screen name, username, preferred name, known as,
        spitzname, pseudo, apodo, 昵称, 暱稱, 綽號, ニックネーム""",
    "player_id": """player id, entrant id, member id, participant id, member number, member no,
        membership number, spieler id, 选手编号, 選手編號, 玩家编号, 玩家編號""",
    "team": """team, team name, teams, squad, mannschaft, équipe, equipo, equipe, squadra, 队伍,
        隊伍, 队名, 隊名, 战队, 戰隊, 团队, 團隊, チーム""",
    "contact": """contact, email, email address, mail, your email, contact details, phone,
        phone number, mobile, telephone, tel, kontakt, telefon, courriel, correo, 联系方式,
        聯絡方式, 邮箱, 電子郵件, 电话, 電話""",
    "round": """round, rounds, rnd, rd, runde, ronde, manche, tour, ronda, rodada, turno, 轮次,
        輪次, 轮, 輪, 回合, 回戦, ラウンド, heat, session, week, race""",
    "game": "game, match, game id, match id, play id, play, spiel, partie, partida, 场次, 場次, 局",
    "table": """table, tbl, table name, table id, tisch, mesa, tavolo, tafel, 桌, 桌号, 桌號, 桌次,
        卓, テーブル, board, pod""",
    "seat": """seat, seat order, turn order, sitz, sitzplatz, siège, asiento, 座位, 座号, 座號,
        座次, 席""",
    "side": "side, partnership",
    "score": """score, scores, final score, game score, player score, total score, victory points,
        vp, vps, points, pts, punkte, siegpunkte, puntos, puntuación, pontos, punti, punteggio,
        punten, 分数, 分數, 得分, 点数, 點數, 得点, 积分, 積分, スコア, total, result, ergebnis""",
    "place": """place, placing, placement, finish, finishing position, final position, rank,
        position, pos, ranking, platz, platzierung, rang, classement, puesto, posición, lugar,
        plaats, 名次, 排名, 顺位, 順位, 着順""",
    "winner": """winner, won, win, is winner, sieger, gewinner, gagnant, ganador, 胜者, 勝者, 贏家,
        赢家""",
    "bye": "bye, is bye, freilos, exempt, 轮空, 輪空",
    "forfeit": "forfeit, forfeited, no show, forfait, kampflos, 弃权, 棄權",
    "lowest_wins": "lowest wins",
    "seat_name": "seat name",
    "faction": "faction, fraktion, 阵营, 陣營, power",
    "label": "label",
    "pair_name": """pair name, pair, pairs, name of pair, name of the pair, pair no, pair number,
        couple, paar, paire, 组合, 組合, 组合名, 組合名, ペア""",
    "pair_member_1": "pair member 1",
    "pair_member_2": "pair member 2",
    "stage": "stage, 阶段, 階段",
    "group": "group, gruppe, groupe, grupo, 小组, 小組",
    "stage_format": "stage format",
    "stage_seed": "stage seed",
    "stage_rulings": "stage rulings",
    "player_status": "player status",
    "date": """date, date played, played on, game date, play date, datum, fecha, data, 日期, 日付,
        date time, timestamp""",
    "penalty": """penalty, penalties, penalty points, deduction, points deducted, strafe,
        strafpunkte, pénalité, penalización, 罚分, 罰分, 扣分, amount""",
    "bonus": "bonus, bonus points, 加分",
    "reason": """reason, cause, why, note, notes, comment, comments, remark, remarks, description,
        grund, bemerkung, motif, motivo, 原因, 理由, 备注, 備註""",
}
# "Round no." and "Table #" are the round and the table, but "Player no." is not a name.
_NUMBERED = ("round", "game", "table", "seat")
_NUMBER_WORDS = ("number", "no", "nr", "num", "nummer")


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """Only the letters and digits, without case or accents."""
    plain = unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING].casefold())
    return "".join(filter(str.isalnum, plain))


def _ranks(field: str) -> dict[str, int]:
    endings = ("", *_NUMBER_WORDS) if field in _NUMBERED else ("",)
    keys = (heading_key(word + end) for word in _SYNONYMS[field].split(",") for end in endings)
    return {key: rank for rank, key in enumerate(dict.fromkeys(keys))}


_RANKS = {field: _ranks(field) for field in _SYNONYMS}
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）")


def match_columns(cells: Sequence[Cell], fields: Iterable[str]) -> dict[str, list[int]]:
    """For each field that has a heading, its column; several if the best heading is repeated."""
    headings = [(i, c) for i, c in enumerate(cells) if isinstance(c, str) and c]
    # "Score (VP)" is a score, though a plain "Score" beside it comes first.
    keys = [(i, False, heading_key(text)) for i, text in headings]
    keys += [
        (i, True, heading_key(_ASIDE.sub("", text)))
        for i, text in headings
        if len(text) <= _LONGEST_HEADING and _ASIDE.search(text)
    ]
    columns = {}
    for field in fields:
        ranks = _RANKS[field]
        found = [((ranks[key], aside), i) for i, aside, key in keys if key in ranks]
        if found:
            best = min(found)[0]
            columns[field] = [i for rank, i in found if rank == best]
    return columns


def mentions_name(heading: Cell) -> bool:
    """True of `wespa.name` and "What is your name?", but not of "Tournament"."""
    if not isinstance(heading, str) or len(heading) > _LONGEST_HEADING:
        return False
    return bool(re.search(r"(?<![A-Za-z])(?i:name)(?![a-z])|[a-z]Name\b|姓名|名字", heading))
