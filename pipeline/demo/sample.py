"""A card that the book has not seen, with a recent run of bets, as an untidy export would save it."""

from datetime import timedelta

from pipeline.core.flows import Flow
from pipeline.demo.cast import CAST
from pipeline.demo.town import DAYS, DemoTown
from pipeline.simulation.sampling import Sampler, tidy

HEADER = "Customer no.;Date;Details;Paid out (£);Paid in (£);Status"
SHOPS = ("SQ *SALTER BISTRO 0578", "WAITROSE 742", "UBER *TRIP")
BOOKMAKERS = ("BET365", "BETFAIR", "WILLIAM HILL ONLINE")


def card_statement(town: DemoTown) -> bytes:
    rng, client, rows = Sampler("card"), CAST["card"][0], town.rows
    month = rows.amount[(rows.client_id == client) & (rows.flow == Flow.INCOME.value)].sum() * 30 / DAYS

    def line(days_ago: int, text: str, out: float = 0, back: float = 0, status: str = "Booked") -> str:
        day = f"{town.end - timedelta(days_ago):%d.%m.%y}"
        return ";".join([client, day, text, _money(out), _money(back), status])

    payments = [(day, rng.choice(SHOPS), round(rng.size(15, 140), 2)) for day in range(20, 280, 19)]
    payments += [
        (day, rng.choice(BOOKMAKERS), tidy(month * rng.size(0.04, 0.2))) for day in rng.scatter(2, 45, 24)
    ]
    payments = sorted([*payments, (1, "CAFÉ LINDEN", 6.4)], reverse=True)
    lines = [line(*payment) for payment in payments]
    lines[14:14] = [line(payments[13][0], "PAYMENT RECEIVED - THANK YOU", back=250), ";;;;;", HEADER]
    lines.append(line(0, "MERIDIAN MARKETPLACE", 89.99, status="Pending"))
    title = ["Simulated card statement;;;;;", "For the ClientLens demo only;;;;;", ";;;;;"]
    total = f";;Total;{_money(sum(amount for *_, amount in payments))};250,00;"
    return "\r\n".join([*title, HEADER, *lines, total, ""]).encode("utf-8-sig")


def _money(amount: float) -> str:
    return f"{amount:.2f}".replace(".", ",") if amount else ""
