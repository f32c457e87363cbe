"""Each client's dealings with each party, and each party's totals, so that no page reads a whole book's transactions.

They are kept beside the ledger, for the run that holds it. Any other run works them out by the same queries.
"""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from pipeline.concerns.doubts import IS_UNIDENTIFIED
from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.sql import connect_for_steps, literal, parquet
from pipeline.core.steps import DECIMALS, one_of
from pipeline.core.threads import on_every_core
from pipeline.ledger.files import JOINED, KEYS, LedgerFiles
from pipeline.ledger.saving import link_file
from pipeline.ledger.tables import CORRECTED
from pipeline.run.inputs import EarlierRun

DEALINGS = "ledger/dealings"
PARTY_TOTALS = f"{DEALINGS}/totals.parquet"
GROUP_ROWS = 8192  # A page about one party reads only one such group of each bucket.
# A named firm that keeps paying in is taken for the employer or a pension, and is not asked about.
_IS_UNKNOWN = f"""net != 0 AND ({IS_UNIDENTIFIED} OR (
    kind IN {one_of([PartyKind.BUSINESS, PartyKind.BILL, PartyKind.SHOP])} AND NOT is_corrected
    AND (flow = '{Flow.OTHER_IN}' OR (flow = '{Flow.INCOME}' AND (party = '' OR category != '{Category.INCOME}')))
))"""
_EXAMPLE = "struct_pack(row, party, text, kind, category, source)"
_AS_STORED = "STRUCT(row BIGINT, party TEXT, text TEXT, kind TEXT, category TEXT, source TEXT)"


def dealings_in(ledger: str) -> str:
    """Each has the row, party, text, kind, category and source of its largest transaction.

    Transactions that are not understood count again, in rows that are `only_unknown`. Texts that name nobody, such
    as cheques', are kept `apart` for each client. A `payee` is a name that is not the client's own account's.
    """
    return f"""(
        SELECT * EXCLUDE (example), unnest(example::{_AS_STORED}) FROM (
            SELECT client, party_id, if(party = '', client, 0) AS apart, only_unknown,
                count(*) AS transactions, min(date) AS first, max(date) AS last,
                sum(greatest(amount, 0))::DOUBLE AS paid, sum(greatest(-amount, 0))::DOUBLE AS received,
                max(party) FILTER (party != '' AND kind != '{PartyKind.OWN_ACCOUNT}') AS payee,
                arg_max({_EXAMPLE}, (abs(amount), row)) AS example
            FROM (
                SELECT *, source = '{CORRECTED}' AS is_corrected, source = 'model' AS is_guessed,
                    unnest(if({_IS_UNKNOWN}, [false, true], [false])) AS only_unknown
                FROM {ledger}
            )
            GROUP BY ALL
        )
    )"""


def totals_of(dealings: str) -> str:
    """Each has the `client` with the most money at stake, and their example. Most of its `payers` call it `payee`."""
    return f"""(
        SELECT * EXCLUDE (example), unnest(example) FROM (
            SELECT party_id, apart, only_unknown, sum(clients)::BIGINT AS clients,
                sum(transactions)::BIGINT AS transactions, round(sum(paid), {DECIMALS}) AS paid,
                round(sum(received), {DECIMALS}) AS received,
                arg_min(payee, (-clients, payee)) AS payee, sum(clients) FILTER (payee NOTNULL)::BIGINT AS payers,
                string_agg(payee, ' ' ORDER BY payee) AS spellings, arg_max(example, most) AS example
            FROM (
                SELECT party_id, apart, only_unknown, payee, count(*) AS clients, sum(transactions) AS transactions,
                    fsum(paid) AS paid, fsum(received) AS received, max((paid + received, client)) AS most,
                    arg_max(struct_insert({_EXAMPLE}, client := client), (paid + received, client)) AS example
                FROM {dealings} GROUP BY ALL
            )
            GROUP BY ALL
        )
    )"""


def dealings_files(files: LedgerFiles, keys: Sequence[int] = KEYS) -> list[Path]:
    return [files.folder / DEALINGS / f"{bucket}.parquet" for bucket in files.holding(keys)]


def save_dealings(files: LedgerFiles, as_of: date | None, earlier: EarlierRun | None) -> None:
    """A bucket whose ledger is the earlier run's own files keeps its dealings too."""
    paths = dealings_files(files)

    def save(bucket: int) -> None:
        keys = files.keys(bucket)
        names = [path.relative_to(files.folder) for path in (paths[bucket], *files.paths(JOINED, keys))]
        if (
            earlier
            and earlier.as_of == as_of
            and all(name.as_posix() in earlier.hashes for name in names)
            and all((files.folder / name).samefile(earlier.folder / name) for name in names[1:])
        ):
            link_file(earlier.folder / names[0], paths[bucket])
        else:
            ledger = f"(FROM {files.ledger(keys)} WHERE date <= '{as_of or date.max}')"
            _write(f"FROM {dealings_in(ledger)} ORDER BY party_id, client", paths[bucket])

    list(on_every_core(save, range(files.buckets)))
    _write(f"FROM {totals_of(parquet(paths))}", files.folder / PARTY_TOTALS)


def _write(query: str, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    with connect_for_steps() as sql:
        sql.execute(
            f"""
            COPY ({query}) TO {literal(path)}
            (FORMAT parquet, PARQUET_VERSION v2, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE {GROUP_ROWS},
                WRITE_BLOOM_FILTER false)
            """
        )
