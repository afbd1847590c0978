"""Who is in a class. A pupil is an id, and their name is only a label."""

import hmac
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from bowling_nb.classbook import backups
from bowling_nb.classbook.class_list import MOST_NAMES, ClassList, Listed, tells_apart
from bowling_nb.classbook.classes import new_code, tidy_code
from bowling_nb.classbook.records import Pupil
from bowling_nb.classbook.table import Table
from bowling_nb.course.events import now
from bowling_nb.course.work import check_name, name_key, seed_key
from bowling_nb.errors import BowlingError, quote

CODE_LENGTH = 5
MINUTES_LET_IN = 5
_UNACCENTED = str.maketrans("łøđ", "lod", "'")


class Register:
    """A class's pupils, to look up by name."""

    def __init__(self, pupils: Sequence[Pupil]) -> None:
        self.pupils = pupils
        self._by_words = defaultdict(list)
        for pupil in pupils:
            self._by_words[words_of(pupil.name)].append(pupil)

    def called(self, name: str) -> list[Pupil]:
        """Those with just this name, or else with other accents, apostrophes or order."""
        alike = self._by_words.get(words_of(name), []) if name else []
        return [pupil for pupil in alike if seed_key(pupil.name) == seed_key(name)] or alike


class Pupils(Table[Pupil]):
    _name, _record = "pupils", Pupil

    def of(self, class_id: int) -> list[Pupil]:
        return self._where("class_id = ? ORDER BY label", class_id)

    def register(self, class_id: int) -> Register:
        return Register(self.of(class_id))

    def former_names(self, class_id: int) -> list[str]:
        """Those under which its pupils did any work, or were known before a merge."""
        sql = "SELECT pupil, seed FROM attempts UNION SELECT heir, seed FROM merged"
        sql = f"SELECT was.seed FROM ({sql}) AS was JOIN pupils ON id = pupil WHERE class_id = ?"
        return [name for (name,) in self._db.read(sql, class_id)]

    def signed_in(self, pupil_id: int, browser: str) -> Pupil | None:
        """The pupil, for as long as this browser is theirs."""
        return self._first("id = ? AND browser = ?", pupil_id, browser)

    def add(self, class_id: int, name: str) -> Pupil:
        with self._db.transaction():
            self._db.write("UPDATE classes SET labels = labels + 1 WHERE id = ?", class_id)
            sql = "INSERT INTO pupils (class_id, name, seed, code, label) SELECT id, ?1, ?1, ?2,"
            row = name, new_code(CODE_LENGTH), class_id
            return self.get(self._db.write(f"{sql} labels FROM classes WHERE id = ?3", *row))

    def enrol(self, class_id: int, name: str, browser: str) -> Pupil:
        """A pupil who has typed a name that is new to the class."""
        with self._db.transaction():
            if len(self.of(class_id)) >= MOST_NAMES:
                raise BowlingError(f"This class has {MOST_NAMES} names, and is full.")
            return self.sign_in(self.add(class_id, check_name(name)), browser)

    def identify(self, class_id: int, name: str, code: str) -> Pupil | None:
        """Whom a name and a personal code prove. With the code, a first name will do."""
        register, words = self.register(class_id), set(words_of(name))
        for pupil in register.pupils:
            is_theirs = hmac.compare_digest(tidy_code(code).encode(), pupil.code.encode())
            if is_theirs and words and words <= set(words_of(pupil.name)):
                return pupil
        found = register.called(name)
        return found[0] if len(found) == 1 and found[0].let_in > now() else None

    def sign_in(self, pupil: Pupil, browser: str | None) -> Pupil:
        """Any other browser is signed out, and the next needs their code again."""
        self._set(pupil.id, browser=browser, let_in=0)
        return pupil._replace(browser=browser, let_in=0)

    def let_in(self, *pupils: Pupil) -> None:
        """For a few minutes, each can get in once by name alone."""
        until = now() + MINUTES_LET_IN * 60_000
        with self._db.transaction():
            for pupil in pupils:
                self._set(pupil.id, let_in=until)

    def reset_code(self, pupil: Pupil) -> None:
        """Whoever got in with the old one is signed out."""
        self._set(pupil.id, code=new_code(CODE_LENGTH), browser=None, let_in=0)

    def take_list(self, class_id: int, found: ClassList) -> tuple[int, int]:
        """Add and update, and remove nobody. Returns how many were new, and how many not on it."""
        with self._db.transaction():
            unseen = {pupil.id: pupil for pupil in self.of(class_id)}
            matches = {}
            for match in (_same_identifier, _same_name):  # A name never outranks an identifier.
                for place, listed in enumerate(found.pupils):
                    if place not in matches and (pupil := match(listed, list(unseen.values()))):
                        matches[place] = unseen.pop(pupil.id)
            if len(found.pupils) + len(unseen) > MOST_NAMES:
                raise BowlingError(f"A class can have at most {MOST_NAMES} pupils.")
            # Bare names leave the school's own columns, and their order, as they were.
            start = 0 if found.headings else max([0, *(p.place or 0 for p in self.of(class_id))])
            for place, (name, identifiers) in enumerate(found.pupils):
                pupil = matches.get(place) or self.add(class_id, name)
                is_news = not identifiers or not identifiers.items() <= pupil.known_as.items()
                if is_news and name != pupil.name:  # The same row again undoes no renaming.
                    self.set_name(pupil.id, name, now())
                own = start + place + 1 if found.headings else pupil.place or start + place + 1
                self._set(pupil.id, identifiers=json.dumps(pupil.known_as | identifiers), place=own)
            for pupil in unseen.values() if found.headings else ():
                sql = "UPDATE pupils SET place = place + ? WHERE id = ?"
                self._db.write(sql, len(found.pupils), pupil.id)
            sql = "UPDATE classes SET headings = coalesce(nullif(?, '[]'), headings, '[]')"
            self._db.write(f"{sql} WHERE id = ?", json.dumps(found.headings), class_id)
        return len(found.pupils) - len(matches), len(unseen)

    def rename(self, pupil: Pupil, name: str) -> None:
        """Their numbers stay the same."""
        name = check_name(name)
        others = (other for other in self.of(pupil.class_id) if other.id != pupil.id)
        if any(name_key(other.name) == name_key(name) for other in others):
            raise BowlingError("Another pupil in this class has that name. You can merge the two.")
        self.set_name(pupil.id, name, now())

    def set_name(self, pupil_id: int, name: str, at: int) -> None:
        self._set(pupil_id, name=name, renamed=at)

    def remove(self, pupil: Pupil) -> None:
        """With all their work, which is wiped from the file and its backups."""
        merged = self._db.read("SELECT id, seed FROM merged WHERE heir = ?", pupil.id)
        for id, seed in [*merged, (pupil.id, pupil.seed)]:
            # A backup that was put back can have given the same id to another pupil.
            backups.wipe(self._db, "DELETE FROM pupils WHERE id = ? AND seed = ?", id, seed)

    def forget(self, pupil: Pupil, heir: Pupil | None = None) -> None:
        """Drop a name that holds no work. An `heir` who is not on the list takes its place."""
        with self._db.transaction():
            if heir:
                # The backups still have them apart, and removing the heir must wipe both.
                self._db.write("UPDATE merged SET heir = ? WHERE heir = ?", heir.id, pupil.id)
                self._db.write("INSERT INTO merged VALUES (?, ?, ?)", heir.id, pupil.id, pupil.seed)
                identifiers = json.dumps(pupil.known_as | heir.known_as)
                self._set(heir.id, identifiers=identifiers, place=heir.place or pupil.place)
            self._db.write("DELETE FROM pupils WHERE id = ?", pupil.id)


def words_of(name: str) -> tuple[str, ...]:
    """What all ways of writing one name share."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name_key(name)))
    words = re.split(r"[\s,.-]+", plain.translate(_UNACCENTED).strip(" ,.-"))
    return tuple(sorted(words)) if plain else ()


def _shared(listed: Listed, pupil: Pupil) -> list[bool]:
    """For each identifier that both have, whether it is the same."""
    known = pupil.known_as
    pairs = ((value, known.get(h)) for h, value in listed.identifiers.items() if tells_apart(h))
    return [new.casefold() == old.casefold() for new, old in pairs if new and old]


def _same_identifier(listed: Listed, pupils: Sequence[Pupil]) -> Pupil | None:
    return next((pupil for pupil in pupils if any(_shared(listed, pupil))), None)


def _same_name(listed: Listed, pupils: Sequence[Pupil]) -> Pupil | None:
    found = Register([pupil for pupil in pupils if not _shared(listed, pupil)]).called(listed.name)
    if len(found) > 1 and listed.identifiers:
        raise BowlingError(
            f"The list has {quote(listed.name)}, and this class has {len(found)} pupils who could "
            "be them. Merge or rename those first."
        )
    return found[0] if found else None
