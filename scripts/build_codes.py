"""Build codes.csv from the iso18245 package: python -m scripts.build_codes"""

import iso18245

from scripts.tables import write_table

# Model-labelled. After the first category come others that share the codes; "any" marks a catch-all.
# A code that is not listed is a catch-all under Other.
CODES = {
    "Finances": "6300 6381 6399 7276 7277 7321 7322 8931",
    "Finances|any": "6012",
    "Entertainment": "5733 5735 5815 5816 5942 7829 7832 7841 7922 7929 7932 7933 7991 7993 7994 7996 7998",
    "Entertainment|any": "5192 5817 5818 5968 5970 5971 7273 7941 7999",
    "Online shop|any": "5262 5734 5961 5964 5965 5969",
    "Exercise": "7911 7992",
    "Exercise|Entertainment": "7997",
    "Personal care": "5122 5698 5912 5975-5977 5997 7210 7211 7216 7230 7280 7297 7298 8011-8099",
    "Clothing shop": "5137 5139 5611-5651 5661-5697 5699 5944 5948 7251 7296",
    "Clothing shop|any": "5311",
    "Restaurant": "5812",
    "Restaurant|Cafe|Takeaway": "5811",
    "Cafe|Takeaway|Supermarket": "5462",
    "Supermarket": "5300 5411 5422 5441 5451 5921",
    "Supermarket|Cafe|Takeaway|Personal care": "5499",
    "Supermarket|any": "5994",
    "Education": "8211-8299",
    "Home shop": "5021 5039 5072 5074 5193 5198 5200-5261 5712-5714 5718-5732 5950 5992 5996 7641",
    "Home shop|any": "5310 5331",
    "Pub/Bar": "5813",
    "Takeaway|Cafe": "5814",
    "Sports shop": "5655 5940 5941",
    "Family": "0742 5995 7295 8351",
    "Family|Entertainment": "5945",
    "Gambling": "7800-7802 7995 9406",
    "Short-term credit": "5933",
    "Travel": """3000-4112 4121 4131 4411 4457 4511 4582 4722 4723 4784 4789 5532 5533 5541 5542 5552
        5962 7011 7012 7033 7511-7549 8675""",
    "Bills": "4813-4815 4900 5983 6513 9311",
    "Bills|Entertainment": "4899",
    "Bills|any": "4225 4812 4816",
    "Cash": "6010 6011",
    "Transfer": "6211",
    "Transfer|Gambling|Short-term credit": "4829 6050 6051 6532-6540",
}


def categories_by_code() -> dict[int, str]:
    labels: dict[int, str] = {}
    for label, spans in CODES.items():
        for span in spans.split():
            first, _, last = span.partition("-")
            labels |= dict.fromkeys(range(int(first), int(last or first) + 1), label)
    return labels


def main() -> None:
    labels = categories_by_code()
    described = {
        int(code.mcc): code.iso_description or code.usda_description or code.stripe_description
        for code in iso18245.get_all_mccs()
    }
    # Airlines, car hire firms and hotels each have a code of their own, and no list has them all.
    rows = [
        (mcc, *labels.get(mcc, "Other|any").partition("|")[::2], described.get(mcc, ""))
        for mcc in sorted({*described, *range(3000, 4000)})
    ]
    write_table("codes.csv", ["mcc", "category", "also", "description"], rows)


if __name__ == "__main__":
    main()
