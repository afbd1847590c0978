"""Which row of a table holds its headings, and what they say each column is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest

from bowling_nb.board import cells
from bowling_nb.board.tables import Row
from bowling_nb.errors import BowlingError
from bowling_nb.scoring.rules import FRAMES


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NAME = _set("name names player pupil student learner child bowler who initials nom nombre naam")
_NOT_NAME = _set("team class school teacher league file game alley centre center")
_FIRST_NAME = _set("first given firstname forename vorname")
_PART_OF_NAME = _FIRST_NAME | _set("last family lastname surname nachname")
_EMAIL = _set("email mail")
_SERIAL = _set("id number no")
_STAND_IN = _EMAIL | _SERIAL | _set("username code")
_GAME = _set("game games code codes gamecode marks rolls balls throws frames scorecard notation")
_TOTAL = _set("total totals score points result totalscore finalscore final")
_BESIDE_TOTAL = _set("game pins recorded scratch your my the what was is s")
_FRAME = _set("f fr frm frame")
_BALL = _set("ball roll throw shot bowl")
_RUNNING = _set("score total running cumulative cum sum subtotal")
_BONUS = _set("bonus extra fill")
_NUMBERED = _FRAME | _BALL | _RUNNING | _set("s t r rt pins round")
_BALL_NUMBERS = {
    word: number
    for number, words in enumerate(["a i first", "b ii second", "c iii third bonus fill extra"], 1)
    for word in words.split()
}
_MOST_TITLE_ROWS = 50
_LONGEST_HEADING = 300


@dataclass(frozen=True)
class Columns:
    """Where things are in each row. Just one of `games`, `frames` and `balls` is filled."""

    headings: Row  # The last row of them.
    names: tuple[tuple[int, ...], ...] = ()  # Best first. A name can be in parts.
    total: int | None = None
    rules: int | None = None
    games: tuple[int, ...] = ()
    frames: tuple[int, ...] = ()
    balls: tuple[tuple[int, ...], ...] = ()
    running: tuple[tuple[int, int], ...] = ()  # A frame, and the column of its running total.

    @property
    def hold_games(self) -> bool:
        return bool(self.games or self.frames or self.balls)

    @property
    def certainty(self) -> tuple[int, ...]:
        """Higher for a row that is more surely the headings, and split the right way."""
        known = bool(self.names) + (self.total is not None) + (self.rules is not None)
        boxes = len(self.frames) + 2 * len(self.balls)
        return boxes, bool(self.games), known + len(self.games), len(self.headings.cells)


def find_columns(sample: Sequence[Row]) -> Columns | None:
    """The columns, if the first rows of a table include headings."""
    found = []
    for at, row in enumerate(sample[:_MOST_TITLE_ROWS]):
        if len(row.cells) < 2:
            continue
        below = sample[at + 1 :]
        if boxes := _two_rows_of_boxes(row, below) or _boxes(row):
            return boxes
        if not cells.resembles_game(" ".join(c for c in row.cells if not cells.is_word(c))):
            found.append(_game_columns(row, below))
        if any(map(cells.is_game, row.cells)):
            break  # The games have begun.
    return max(filter(None, found), key=lambda columns: columns.certainty, default=None)


def is_game_heading(row: Row) -> bool:
    """Is this the heading of a table whose only column is the games?"""
    words = set(_words(row.cells[0]))
    return len(row.cells) == 1 and bool(words) and ("code" in words or words <= _GAME | _TOTAL)


def mentions_games(row: Row) -> bool:
    """Does this row speak of games or scores, as a title would?"""
    return bool(set(_words(row.joined())) & (_GAME | _TOTAL | {"bowling", "scores", "results"}))


@lru_cache(maxsize=1024)
def _words(heading: str) -> tuple[str, ...]:
    text = re.sub(r"(?<=[0-9])(st|nd|rd|th|\.0+)\b", "", heading[:_LONGEST_HEADING].lower())
    return tuple(re.findall(r"[a-z]+|[0-9]+", cells.plain(text).lower()))


def _place(heading: str) -> tuple[int, int] | None:
    """The frame and ball that a heading numbers. Ball 0 is the frame as a whole."""
    words = _words(heading)
    at = [at for at, word in enumerate(words) if word.isdigit()]
    numbers = [int(words[place]) for place in at]
    if len(at) == 2:
        if set(words[: at[0]]) & _BALL and set(words[at[0] :]) & _FRAME:  # Ball 2 of frame 7.
            numbers.reverse()
    elif len(at) == 1:
        others = [word for word in words if not word.isdigit()]
        lettered = [_BALL_NUMBERS[word] for word in others if word in _BALL_NUMBERS]
        if not lettered and others and not set(others) & _NUMBERED:
            return None
        numbers.append(lettered[0] if lettered else 0)
    else:
        return None
    frame, ball = numbers
    return (frame, ball) if 1 <= frame <= FRAMES and ball <= 3 else None


def _boxes(row: Row) -> Columns | None:
    """The columns of a sheet with a cell for each frame or each ball, if these head one."""
    places: dict[tuple[int, int], list[int]] = defaultdict(list)
    bonus = tuple(at for at, heading in enumerate(row.cells) if _is_bonus(heading))
    for column, heading in enumerate(row.cells):
        if column not in bonus and (place := _place(heading)):
            places[place].append(column)
    used = [column for columns in places.values() for column in columns]
    words = {word for column in used for word in _words(row.cells[column])}
    numbered = {frame for frame, _ in places}
    # Bare numbers might be a game, but no game counts up to ten. Short games say "Frame".
    says_frame = len(used) > 1 and bool(words & (_FRAME - {"f"}))
    if not (len(numbered) >= FRAMES - 1 or says_frame or _is_short(row, used)):
        return None
    if all(cells.is_marks(row.cells[column]) for column in used) and not _count_up(row, used):
        return None
    frames = range(1, max(numbered) + 1)
    whole = [places.get((frame, 0), []) for frame in frames]
    if sum(ball > 0 for _, ball in places) > len(numbered):
        columns = Columns(row, balls=tuple(_ball_columns(places, frame) for frame in frames))
        running = whole
    elif words & _BALL and not words & _FRAME:
        raise BowlingError(
            f"The headings in row {row.number} number the balls but not their frames. "
            "Head the columns 1a, 1b, 2a and so on, or put each game in one cell."
        )
    else:
        for found in whole:
            found.sort(key=lambda column: _is_running(row.cells[column]))
        running = [found[1:] for found in whole]
        columns = Columns(row, frames=tuple(map(_first, whole, map("frame {}".format, frames))))
    pairs = tuple((frame, found[-1]) for frame, found in enumerate(running, 1) if found)
    if len(columns.frames) == FRAMES:
        columns = replace(columns, frames=columns.frames + bonus)
    elif len(columns.balls) == FRAMES and len(columns.balls[-1]) == 2:
        columns = replace(columns, balls=(*columns.balls[:-1], columns.balls[-1] + bonus))
    return _with_the_rest(replace(columns, running=pairs), used)


def _is_bonus(heading: str) -> bool:
    """Is this for the tenth frame's bonus balls, though it names no frame?"""
    words = set(_words(heading))
    return bool(words & _BONUS) and words <= _BONUS | _BALL | {"balls", "1", "2"}


def _is_short(row: Row, used: list[int]) -> bool:
    """F1, F2, F3 and no more. Beside other marks, those would be fouls."""
    if sum(map(cells.is_marks, row.cells)) > len(used):
        return False
    return len(used) > 2 and _count_up(row, used) and all("f" in _words(row.cells[c]) for c in used)


def _count_up(row: Row, used: list[int]) -> bool:
    """Do these cells number the frames in order, one way or the other?"""
    numbers = [place[0] for column in sorted(used) if (place := _place(row.cells[column]))]
    return numbers in (sorted(numbers), sorted(numbers, reverse=True))


def _is_running(heading: str) -> bool:
    return bool(set(_words(heading)) & (_RUNNING | {"s", "t", "rt"}))


def _ball_columns(places: dict[tuple[int, int], list[int]], frame: int) -> tuple[int, ...]:
    balls = (1, 2, 3) if (frame, 3) in places else (1, 2)
    if any(len(places.get((frame, ball), [])) > 1 for ball in balls):
        raise BowlingError(f"Two columns are headed as the same ball of frame {frame}.")
    return tuple(_first(places.get((frame, b), []), f"ball {b} of frame {frame}") for b in balls)


def _first(columns: list[int], what: str) -> int:
    if not columns:
        raise BowlingError(f"The headings have no column for {what}.")
    return columns[0]


def _two_rows_of_boxes(row: Row, below: Sequence[Row]) -> Columns | None:
    """Frames in merged cells, over a row that numbers or letters their balls."""
    places = {place for heading in row.cells if (place := _place(heading))}
    if not below or places != {(frame, 0) for frame in range(1, FRAMES + 1)}:
        return None
    joined, frame = [], ""
    for upper, lower in zip_longest(row.cells, below[0].cells, fillvalue=""):
        if upper:
            frame = upper if _place(upper) else ""
        joined.append(f"{frame or upper} {lower}".strip())
    balls = [place for heading in joined if (place := _place(heading)) and place[1]]
    if len(set(balls)) == len(balls) >= 2 * FRAMES:
        return _boxes(Row(below[0].number, tuple(joined), row.separator))
    return None


def _game_columns(row: Row, below: Sequence[Row]) -> Columns | None:
    """The columns of a table with whole games in its cells, if these headings name any."""
    words = [set(_words(heading)) for heading in row.cells]
    named = [at for at, said in enumerate(words) if said & _GAME and not _is_total(said)]
    if not (named or any(map(_is_name, words)) or any(said & _EMAIL for said in words)):
        return None
    counts = [sum(cells.is_game(game.cell(at)) for game in below) for at in range(len(words))]
    games = [
        at
        for at, said in enumerate(words)
        if counts[at] and (at in named or (not _is_name(said) and _mostly_codes(below, at)))
    ]
    games = [at for at in games if not _identifies(words[at], below, at)] or games
    games = games or [at for at in named if any(_has_a_mark(game.cell(at)) for game in below)]
    if not games and any(counts):
        games = [counts.index(max(counts))]
    if games:  # A form may have a box for a second game, which nobody has used so far.
        games += [at for at in named if not any(game.cell(at) for game in below)]
    else:
        games = sorted(named, key=lambda at: not words[at] <= _GAME)[:1]
    columns = _with_the_rest(Columns(row, games=tuple(sorted(games))), games)
    if any(words[at] and words[at] <= _GAME for at in games):
        return columns
    # What is left may be a title that happens to have a comma in it, above bare lines.
    if below and all(all(map(cells.is_marks, game.cells)) for game in below):
        return None
    return (
        columns if columns.names or any(at in named and at and counts[at] for at in games) else None
    )


def _identifies(words: set[str], rows: Sequence[Row], column: int) -> bool:
    """Is this a column such as Student code or Game ID, whose 2231-4 only looks like a game?"""
    somebodys_code = "code" in words and "game" not in words and bool(words & (_NAME | _NOT_NAME))
    says_so = (somebodys_code or bool(words & _SERIAL)) and not any(map(str.isdigit, words))
    return says_so and all(cells.code_start(row.cell(column)) is None for row in rows)


def _has_a_mark(cell: str) -> bool:
    return cells.is_marks(cell) and cells.whole_number(cell) is None


def _mostly_codes(rows: Sequence[Row], column: int) -> bool:
    """One code pasted into the wrong box does not make a column of games."""
    filled = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(cells.code_start(cell) is not None for cell in filled) >= len(filled)


def _is_name(words: set[str]) -> bool:
    """Player 1 is somebody's name, not a heading."""
    says_so = bool(words & _NAME) or any(word.endswith("name") for word in words)
    return says_so and not any(map(str.isdigit, words))


def _is_total(words: set[str]) -> bool:
    return bool(words & _TOTAL) and words <= _TOTAL | _BESIDE_TOTAL


def _with_the_rest(columns: Columns, used: Iterable[int]) -> Columns:
    """Add the name, total and rules, from the columns that hold no balls."""
    taken = set(used)
    free = {at: set(_words(h)) for at, h in enumerate(columns.headings.cells) if at not in taken}
    people = {at: words for at, words in free.items() if not words & _NOT_NAME}
    names = _name_columns(people)
    stand_ins = [(at,) for at, words in people.items() if words & _EMAIL]
    if not names and 0 in free and not columns.headings.cells[0]:
        stand_ins.append((0,))  # The corner of a grid is often left blank.
    totals = [at for at, words in free.items() if _is_total(words)]
    return replace(
        columns,
        names=(*names, *stand_ins),
        total=min(totals, key=lambda at: "total" not in free[at], default=None),
        rules=next((at for at, words in free.items() if words == {"rules"}), None),
    )


def _name_columns(headings: dict[int, set[str]]) -> list[tuple[int, ...]]:
    """The columns that name a player, best first. The parts of one name go together."""
    named = [at for at, words in headings.items() if _is_name(words)]
    parts = [at for at in named if headings[at] & _PART_OF_NAME]
    whole = [at for at in named if at not in parts]
    whole.sort(key=lambda at: (bool(headings[at] & _STAND_IN), "name" not in headings[at]))
    if not parts:
        halves = [at for at, words in headings.items() if words in ({"first"}, {"last"})]
        parts = halves if len(halves) == 2 and not whole else []
    elif len(parts) == 1:  # Beside Surname, plain Name is the other half, or else the whole.
        parts += [at for at in whole if headings[at] == {"name"}][:1]
    parts.sort(key=lambda at: (not headings[at] & _FIRST_NAME, at not in whole))
    return [tuple(parts)] * bool(parts) + [(at,) for at in whole]
