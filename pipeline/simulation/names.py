"""Words from which the town's invented names are put together."""

FIRST_NAMES = (
    "Aisha", "Alasdair", "Amara", "Amélie", "Andrés", "Anika", "Arjun", "Beatrice", "Björn", "Callum",
    "Carys", "Chidi", "Chloé", "Clara", "Daniel", "Dylan", "Edith", "Eleanor", "Emeka", "Esme", "Farid",
    "Fiona", "François", "Freya", "Gareth", "George", "Grace", "Hamza", "Hannah", "Harriet", "Hugo", "Idris",
    "Imogen", "Inês", "Isaac", "Isla", "James", "Joan", "José", "Kenji", "Kwame", "Laila", "Leon", "Łucja",
    "Malcolm", "Margaret", "Marta", "Maya", "Mei", "Miriam", "Nadia", "Niamh", "Noah", "Oliver", "Omar",
    "Patrick", "Philippa", "Priya", "Rhys", "Rohan", "Rosa", "Ruth", "Samuel", "Seán", "Siân", "Simon",
    "Sofia", "Søren", "Tariq", "Thomas", "Tomasz", "Una", "Victor", "Wei", "William", "Yasmin", "Yusuf",
    "Zoë",
)  # fmt: skip
SURNAMES = (
    "Abara", "Ackroyd", "Adeyemi", "Ainsworth", "Álvarez", "Ashdown", "Banerjee", "Barlow", "Beaumont",
    "Bellamy", "Blackwood", "Brennan", "Calloway", "Carmichael", "Chaudhry", "Cheung", "Costa", "Dalgleish",
    "Darby", "Demir", "Desai", "Drummond", "Dubois", "Eastwick", "Ellery", "Fairbairn", "Farouk", "Fenwick",
    "Gallagher", "García", "Gill", "Goldberg", "Greenhalgh", "Haddad", "Halloran", "Hartley", "Holloway",
    "Hussain", "Ibrahim", "Ingram", "Iyer", "Jansen", "Jessop", "Kapoor", "Kendrick", "Kowalczyk", "Lambert",
    "Lefèvre", "Lindqvist", "Llewellyn", "Lockhart", "MacAllister", "Marchetti", "Mensah", "Merriman",
    "Müller", "Nakamura", "Nguyen", "Norcross", "Novák", "Núñez", "O'Donnell", "Okafor", "Oldfield", "Osei",
    "Pemberton", "Penhale", "Petrov", "Pritchard", "Quigley", "Rahman", "Redfern", "Rossi", "Rowntree",
    "Sandhu", "Selby", "Sinclair", "Stanhope", "Sutcliffe", "Tan", "Thackeray", "Trevelyan", "Underhill",
    "Varga", "Vaughan", "Wainwright", "Whitlock", "Winter-Hayes", "Wójcik", "Yardley", "Yılmaz", "Zhang",
)  # fmt: skip
MANAGERS = (
    "Adaeze Thornton", "Colm Prentice", "Helena Voss", "Marcus Oyelaran", "Renée Ashby", "Sanjay Whitcombe",
)  # fmt: skip

DISTRICTS = (
    "ALDERWICK", "BRAMFOLD", "CALDERBY", "DUNMERE", "ELVERSHAM", "FENNOCK", "GARSTOW", "HOLMBECK",
)  # fmt: skip
RESORTS = ("PORTHENNA", "SALTMOUTH", "GLENARRAN")
PLACES = DISTRICTS + RESORTS
SIGNS = (
    "ALDER", "AMBERLEY", "ASHGROVE", "BEACON", "BIRCHWOOD", "BRACKEN", "BRAMLEY", "CALDER", "CEDAR",
    "COPPERFIELD", "CRESTON", "DOVECOTE", "ELMSTEAD", "FALCON", "FERNLEY", "FOXGLOVE", "GLENMORE", "HARBOUR",
    "HAWTHORN", "HERON", "HIGHFIELD", "JUNIPER", "KESTREL", "KINGSMEAD", "LANTERN", "LARKSPUR", "LINDEN",
    "MAPLE", "MARLOW", "MERIDIAN", "NORTHVALE", "OAKHURST", "ORCHARD", "PENNANT", "QUAYSIDE", "REDWING",
    "ROWAN", "SALTER", "STONELEIGH", "THISTLE", "THORNBURY", "WESTBROOK", "WILLOW", "WREN",
)  # fmt: skip
