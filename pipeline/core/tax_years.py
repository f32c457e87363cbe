"""The years over which a person's money is added up."""

from datetime import date, timedelta

# The month and day on which a person's tax year starts. In the other locales it is the calendar year.
TAX_YEAR_STARTS = {
    "en_GB": (4, 6),
    "en_AU": (7, 1),
    "en_HK": (4, 1),
    "en_IN": (4, 1),
    "en_NZ": (4, 1),
    "en_ZA": (3, 1),
}


def named_years(first: date, last: date, locale: str) -> dict[str, tuple[date, date]]:
    """The first and last day of each calendar year and tax year that these days touch, the latest first."""
    years = {}
    for year in range(last.year, first.year - 2, -1):
        if locale in TAX_YEAR_STARTS:
            start = date(year, *TAX_YEAR_STARTS[locale])
            name = f"Tax year {year}/{str(year + 1)[-2:]}"
            years[name] = start, start.replace(year=year + 1) - timedelta(days=1)
        years[str(year)] = date(year, 1, 1), date(year, 12, 31)
    return {name: (start, end) for name, (start, end) in years.items() if start <= last and end >= first}
