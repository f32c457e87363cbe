"""Recognise a client in text that was never tied to their key: left-out rows, and what people have typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

import pyarrow as pa
from sqlalchemy import select

from pipeline.store.home import Store
from pipeline.store.records import Client, ClientDetail, Upload

ERASED = "[erased]"
_TITLES = ("mr", "mrs", "ms", "miss", "dr", "sir")
# Parts of many names, and names that are also a firm's everyday words. Alone they point to nobody. Model-written.
_COMMON = """the and of for van von der de la le ltd plc llp inc co trust family estate fund
bond bonds cash price gold silver sterling pound penny money stock share bill bills bank banks note loan credit capital
income growth value profit gain yield equity asset assets wealth pension savings investment investments holdings global
private prime premier select core active high low long short small large young old new senior junior rich good best fair
hope chance grace free north south east west green black white blue march may june april august summer winter day"""
# Scripts that put no space between words: Thai, kana, Chinese characters, and Korean before its particles.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W_{_UNSPACED}]"
_SAME_LETTERS = str.maketrans("øłđıØŁĐ’", "oldiOLD'")


class Mentions:
    """`identifiers` are their other ids and their account numbers."""

    def __init__(self, client_id: str, names: Iterable[str] = (), identifiers: Iterable[str] = ()) -> None:
        # A file's client column can hold names in place of ids.
        names = {*names, *([] if re.search(r"\d", client_id) else [client_id])}
        identifiers = {client_id, *names, *identifiers}
        # Spreadsheets write the id 12 as 12.0, and reports add "Total" to it.
        self._as_id = re.compile(
            rf"\s*'?{re.escape(client_id)}(?:[.,]0+|\s+(?:sub)?total)?\s*", re.IGNORECASE
        )
        # An id such as 12 also turns up in amounts and dates, so in a row it counts only in the client's column.
        whole = {each for each in identifiers if len(each) >= (6 if each.isdigit() else 4)}
        whole |= {name for name in names if re.fullmatch(f"[{_UNSPACED} ]{{2,}}", name)}
        self._in_full = _any_of(whole)
        self._in_part = _any_of(
            {client_id, *(word for each in identifiers for word in re.findall(r"\w{3,}", each))}
        )
        words = {word for name in names for word in re.findall(r"[^\W\d_]{2,}", _plain(name))}
        words |= {
            word for name in names for word in _plain(name).replace("'", "").split() if word[1:].isalpha()
        }
        words |= {client_id} if len(client_id) > 1 and not client_id.isdigit() else set()
        common = {word for word in words if word.lower() in (*_TITLES, *_COMMON.split())}
        titled = {f"{title} {word}" for title in _TITLES for word in common}
        self._by_any_word = _any_of(whole | titled, words - common)

    def in_name(self, name: str) -> bool:
        """Whether the name of a file or sheet holds their id, or any word of their name."""
        return any(pattern.search(_plain(name)) for pattern in (self._in_part, self._by_any_word))

    def replace(self, text: str, replacement: str) -> str:
        """Their id, their accounts, and any word of their name but a common one."""
        return _replace(self._by_any_word, text, replacement)

    def replace_in_full(self, text: str, replacement: str) -> str:
        return _replace(self._in_full, text, replacement)

    def in_rows(self, upload: Upload, rows: pa.Table | pa.RecordBatch) -> pa.Array:
        return self.in_left_out(upload.reading["outline"]["columns"], rows)

    def in_left_out(self, columns: Mapping[str, str], rows: pa.Table | pa.RecordBatch) -> pa.Array:
        """Which left-out rows are theirs: by the client's column where it is filled, and otherwise by any cell."""
        header = columns.get("client") or columns.get("account") or ""
        cells = rows.drop_columns(["line", "reason"]).to_pylist()
        return pa.array([self._is_theirs(row, row.get(header)) for row in cells], pa.bool_())

    def _is_theirs(self, row: dict[str, str | None], owner: str | None) -> bool:
        if owner:
            return bool(self._as_id.fullmatch(owner) or self._in_full.fullmatch(_plain(owner.strip())))
        return any(cell and self._in_full.search(_plain(cell)) for cell in row.values())


class ClientMentions(Mentions):
    """Of a client who is in a book."""

    def __init__(self, store: Store, key: int) -> None:
        with store.transaction() as session:
            details = session.execute(
                select(ClientDetail.field, ClientDetail.value).filter_by(client_key=key)
            ).all()
            client_id = session.get_one(Client, key).client_id
        names = [value for field, value in details if field == "name"]
        others = [value for field, value in details if field not in ("name", "manager")]
        super().__init__(client_id, names, others)
        self.ids = [client_id, *others]


def _plain(text: str) -> str:
    """Without accents, and of the same length as its composed form, so that a match can be cut from that."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFC", text).translate(_SAME_LETTERS)
    return "".join(unicodedata.normalize("NFD", each)[0] if each < "\u2000" else each for each in letters)


def _replace(pattern: re.Pattern[str], text: str, replacement: str) -> str:
    for found in reversed(list(pattern.finditer(_plain(text)))):
        text = unicodedata.normalize("NFC", text)
        text = text[: found.start()] + replacement + text[found.end() :]
    return text


def _any_of(identifiers: Iterable[str], words: Iterable[str] = ()) -> re.Pattern[str]:
    """As whole words, the longest first. An identifier counts however it is spaced or punctuated."""
    letters = {re.sub(r"[\W_]", "", _plain(each)) for each in identifiers} - {""}
    spellings = [r"[\W_]*".join(each) for each in sorted(letters, key=len, reverse=True)]
    for word in sorted(words, key=len, reverse=True):
        # An, Do and To are surnames, but only with a capital.
        is_short = len(word) == 2 and word.isalpha()
        spellings.append(f"(?-i:{word.title()}|{word.upper()})" if is_short else re.escape(word))
    return re.compile(rf"(?<!{_LETTER})(?:{'|'.join(spellings) or '(?!)'})(?!{_LETTER})", re.IGNORECASE)
