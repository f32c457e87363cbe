"""Simulated bank books of wealthy clients, with the truth about each client and each row.

Everything here is simulated and model-written, apart from the code that it tests. All people are invented.
Layouts follow public importers' test data where there was any, and the model's memory elsewhere.

`python -m benchmarks.abroad` measures the product on them. The packs have since been tuned on the American and
Alpine ones, so a fair test needs a new module. No rule or word list is written from `elsewhere` or `nordic`.

The engine (`life`, `everyday`, `harms`, `events`, `ordinary`, `settle`) knows no language. It emits entries,
each with a channel (how money moved), a role (what for), a party and a flow. `wording` turns them into text.

To add a country, write `countries/NAME.py`, and nothing else. To add a bank, add a `Bank` to a region.
The module defines `CURRENCY`, `SCALE` (its money per US dollar of lifestyle) and `REGIONS`, a list of
`wording.Region`, one a language. A region holds tables: a line is `key: choice | choice`, and an indented
line continues the one above.

- `words` has the keys first, last, town, street, person (forms of a name, from {first}, {initial} and {last},
  the full form first), iban and phone (each # becomes a digit), wallet (how a wallet shows a {name}), and
  current, savings and card (what the accounts are called).
- `roles` has lines of `role: names // memos`. A name may hold {last} and {town}, and `name~memo` ties a memo
  to it. A memo may use the fields below, and `-` is no memo. `countries/us.py` has every role but `benefit`
  (for a child). That one and `student_loan` may be left out. A role with no names takes its party from the
  engine.
- `habits` maps a channel to the one that is used in its place there. `twice_monthly` is the share so paid.
- `banks` each have a table of `channel: templates`, and say whether card rows carry merchant codes. A bank
  needs card, refund, atm, debit, order, credit, to_own, from_own, returned and card_paid. The other channels,
  and what stands in for them, are in `wording.FALLBACK`.

A template is a format string, so a precision cuts a field at its width. Text in [brackets] is dropped when
there is no memo. The fields are name, memo, me (the client), town, street, iban, phone, id (the party's
digits), via (the client's other bank), account and last4 (their account on the other side), card, d and
bought (dates), time, ref (digits), code (letters and digits), invoice and serial (of a cheque). A field
written in capitals comes out in unaccented capitals.
"""
