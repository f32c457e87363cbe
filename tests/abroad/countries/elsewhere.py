"""The Netherlands, in Dutch: three banks' styles."""

from ..wording import Bank, Region

CURRENCY, SCALE = "EUR", 0.7

WORDS = """
first: Jan | Joost | Janneke | Maarten | Marijke | Mirjam | Pieter | Petra | Willem | Wilma | Annelies |
  Arjen | Sander | Saskia | Hendrik | Hanneke | Floris | Femke | Bram | Brigitte
last: de Vries | de Vriend | Jansen | Janssens | van den Berg | van den Brink | Bakker | Bakhuis | Visser |
  Vissers | Smit | Smits | Mulder | Mulders | Hoekstra | Hoeven | Verhoeven | Verbeek | Kuiper | Kuijpers |
  Brouwer | Broekhuizen | Dijkstra | Dijkman
town: Amsterdam | Haarlem | Wassenaar | Utrecht | Laren | Den Haag | Breda | Zeist
street: Kerkstraat | Parklaan | Dorpsweg
person: {first} {last} | {initial}. {last} | {initial} {last}
iban: NL##RABO0#########
phone: 06########
wallet: PayPal *{name}
current: Betaalrekening
savings: Spaarrekening
card: Creditcard
"""

ROLES = """
grocer: Albert Heijn 1342 | Jumbo {town} | Ekoplaza | Bakkerij {last} | CCV*Slagerij {last}
dining: Brasserie De Zwaan | Zettle_*Koffiebar {last} | Loetje | Thuisbezorgd.nl | Eetcafe Het Plein
fuel: Shell Station | Esso Express | Tango
pharmacy: Etos 7421 | Kruidvat 3310 | Apotheek {last}
clothes: de Bijenkorf | Suitsupply | Claudia Strater | Bever
online: bol.com | Coolblue | Zalando | Wehkamp
transport: NS Reizigers | Q-Park | OVpay | Yellowbrick
home: Praxis | Intratuin | IKEA | Gamma
luxury: Schaap en Citroen | Gassan | Louis Vuitton | Juwelier {last}
airline: KLM | Transavia
hotel: Booking.com | Van der Valk Hotel | Landal | Airbnb
streaming: Netflix.com | Spotify | Videoland
baby: Prenatal | Babypark | Baby-Dump
gift_cards: Cadeaubon.nl | VVV Cadeaukaarten | Startselect cadeaukaart
gambling: Holland Casino Online | Unibet | BetCity | TOTO Online
lottery: Staatsloterij | Postcode Loterij
races: Renbaan Duindigt | Drafbaan Wolvega
remittance: Western Union | MoneyGram | Ria Money Transfer
crypto: Stichting Bitvavo Payments | Coinmerce | Kraken Payward // {id}
cfd: Plus500 | IG Europe GmbH | CMC Markets // Storting CFD-rekening {id:.6}
energy: Eneco Services | Vattenfall Klantenservice | Essent // Termijnbedrag {d:%m-%Y}
phone: KPN B.V. | Ziggo Services BV | Odido Netherlands // Factuur {invoice}
insurer: Centraal Beheer | Nationale-Nederlanden Schade | Interpolis // Premie polis {id:.7}
health: Zilveren Kruis | CZ Groep Zorgverzekeraar | VGZ // Zorgpremie {d:%m-%Y}
claim: // Vergoeding declaratie {invoice}
mortgage: Obvion N.V. | Florius | Aegon Hypotheken // Hypotheek {id:.7} | Rente en aflossing {d:%m-%Y}
landlord: Vesteda | {last} Vastgoedbeheer // Huur
tax: Belastingdienst // Voorlopige aanslag IB/PVV {d:%Y} | {ref}
tax_refund: Belastingdienst // Teruggaaf IB/PVV
charity: KWF Kankerbestrijding | Natuurmonumenten // Gift | Donatie
club: Golfclub {town} | David Lloyd // Contributie
school: Luzac Lyceum | Internationale School {town} // Schoolgeld
car_loan: Volkswagen Pon Financial Services | BMW Financial Services | Freo // Termijn autolening {id:.6}
student_loan: DUO Hoofdrekening // Aflossing studieschuld
card_issuer: International Card Services | ICS Visa World Card | Rabo Creditcards // Incasso creditcard | {id}
employer: {last} Techniek B.V. | {last} Advies N.V. | Stichting Medisch Centrum // Salaris {d:%m-%Y} | Loon
bonus: // Bonus | Winstdeling
drawings: Maatschap {last} | {last} Holding B.V. // Priveopname | Voorschot winstaandeel
dividend: // Dividenduitkering {d:%Y}
state_pension: Sociale Verzekeringsbank // AOW {d:%m-%Y}
pension: Stichting Pensioenfonds ABP | PFZW | ASR Levensverzekering // Pensioen {d:%m-%Y} | Ouderdomspensioen
benefit: SVB // Kinderbijslag
tenant: // Huur appartement | huur
portfolio: Van Lanschot Kempen | InsingerGilissen // Beleggingsrekening {id:.7} | Storting vermogensbeheer
drawdown: // Onttrekking beleggingsrekening | Inkomen uit portefeuille
platform: flatex DEGIRO | Meesman Indexbeleggen | Saxo Bank | BUX // Inleg beleggen | {id}
retirement: Brand New Day | Bright Pensioen // Inleg pensioenrekening | Inleg lijfrenterekening
retirement_out: // Opname beleggingsrekening
deposit: // Storting termijndeposito {id:.7}
deposit_back: // Vrijval termijndeposito {id:.7}
fund: {last} Participatiefonds IV C.V. | Delta Growth Fund II Cooperatief // Kapitaalopvraging | Capital call
distribution: // Uitkering aan participanten | Distributie
rival: {last} Vermogensbeheer B.V. | Providence Capital | Optimix Vermogensbeheer // Eerste storting beheer
other_bank: Knab | ASN Bank | NIBC
wallet: PayPal Europe S.a.r.l. // {ref:.13} PayPal
cash_out: // Overboeking PayPal-saldo
self: // - | Eigen rekening | Sparen
cash:
interest: // Creditrente | Rente spaartegoed
overdraft_fee: // Debetrente roodstand
return_fee: // Kosten stornering
gift: // Cadeau | Verjaardag | Schenking
allowance: // Studiebijdrage | Zakgeld | -
spouse: // Huishoudgeld | -
cleaner: // Schoonmaak | Hulp in de huishouding
friend: // Etentje | Kaartjes | Borrel | -
stranger: // - | - | Lening | Hulp | zoals besproken
maintenance: // Alimentatie | Kinderalimentatie
repairs: Loodgietersbedrijf {last} | Hoveniers {last} | {last} Installatietechniek // Factuur {invoice}
trader: {last} Klusservice | {last} Dak en Erf // - | Meerwerk
builder: Bouwbedrijf {last} B.V. | Aannemer {last} // Termijn verbouwing {invoice}
car: Autobedrijf {last} | Van Mossel {town} // Aankoop auto
art: Kunsthandel {last} | Venduehuis // Factuur {invoice}
wedding: {last} Catering | Kasteel De Hooge Vuursche | Bruidsmode {last} // Bruiloft
funeral: Uitvaartzorg {last} | Monuta Uitvaartverzorging // Factuur {invoice}
probate: Notariskantoor {last} // Verklaring van erfrecht | Afwikkeling nalatenschap
birth: Kraamzorg {town} | Verloskundigenpraktijk {last} // Eigen bijdrage
family_law: {last} Familierecht Advocaten | {last} Advocatuur // Voorschot echtscheiding
care: Woonzorgcentrum De Linden | Verpleeghuis {town} | Domus Magnus // Zorg en verblijf
inheritance: Erven {last} // Uitkering erfdeel
sale: Derdengelden Notaris {last} // Verkoopopbrengst woning
unknown_firm: Norvex Holding B.V. | Talvera B.V. // - | Ref {invoice}
costly_lender: Saldodipje | Ferratum | Flitskrediet Direct // Aflossing minilening
loan_paid_out: // Uitbetaling lening
collector: Flanderijn Gerechtsdeurwaarders | Intrum Nederland | GGN Incasso // Dossier {id:.7}
"""

TAGGED = """
card: BEA, Betaalpas {name:.22},PAS{card:.3} NR:{CODE:.8}, {bought:%d.%m.%y}/{time} {TOWN} |
  BEA, Apple Pay {name:.22},PAS{card:.3} NR:{CODE:.8}, {bought:%d.%m.%y}/{time} {TOWN}
refund: BEA, Betaalpas {name:.22},PAS{card:.3} NR:{CODE:.8}, {bought:%d.%m.%y}/{time} {TOWN} TERUGBOEKING
atm: GEA, Betaalpas Geldmaat {street},PAS{card:.3} NR:{ref:.6}, {d:%d.%m.%y}/{time} {TOWN}
debit: /TRTP/SEPA Incasso algemeen doorlopend/CSID/NL47ZZZ{id}/NAME/{name}/MARF/{id:.7}[/REMI/{memo}]
order: /TRTP/SEPA OVERBOEKING/IBAN/{iban}/BIC/RABONL2U/NAME/{name:.35}[/REMI/{memo}]/EREF/NOTPROVIDED
standing: SEPA Periodieke overb. IBAN: {iban} BIC: RABONL2U Naam: {name:.26}[ Omschrijving: {memo}]
credit: SEPA Overboeking IBAN: {iban} BIC: RABONL2U Naam: {name:.35}[ Omschrijving: {memo}] Kenmerk: {ref:.10}
app_out: SEPA iDEAL IBAN: NL13ABNA0000000001 Naam: {name} via Tikkie Omschrijving: {ref:.12} {memo}
to_own: SEPA Overboeking IBAN: {iban} Naam: {me}
from_own: SEPA Overboeking IBAN: {iban} Naam: {me}
returned: STORNO SEPA Incasso algemeen doorlopend Naam: {name} Reden: onvoldoende saldo
card_paid: GEINCASSEERD VORIG SALDO
"""

LABELLED = """
card: {name:.24} {TOWN} NLD Pasvolgnr: 00{card:.1} {bought:%d-%m-%Y} {time} Transactie: {CODE:.6} Term:
  {id:.6}
refund: {name:.24} {TOWN} NLD Retourpintransactie Pasvolgnr: 00{card:.1} {bought:%d-%m-%Y} {time}
atm: Geldmaat {street} {TOWN} NLD Geldautomaat Pasvolgnr: 00{card:.1} {d:%d-%m-%Y} {time}
debit: Naam: {name}[ Omschrijving: {memo}] IBAN: {iban} Kenmerk: {ref:.12} Machtiging ID: {id:.7}
  Incassant ID: NL47ZZZ{id} Doorlopende incasso
order: Naam: {name:.35}[ Omschrijving: {memo}] IBAN: {iban} Datum/Tijd: {d:%d-%m-%Y} {time}
credit: Naam: {name:.35}[ Omschrijving: {memo}] IBAN: {iban} Valutadatum: {d:%d-%m-%Y}
app_out: Naam: {name} via ING Betaalverzoek[ Omschrijving: {memo}] Kenmerk: {d:%d-%m-%Y} {time} {ref}
to_own: Naar {account} {iban} Valutadatum: {d:%d-%m-%Y}
from_own: Van {account} {iban} Valutadatum: {d:%d-%m-%Y}
returned: Naam: {name} Omschrijving: Terugboeking incasso, saldo ontoereikend IBAN: {iban}
card_paid: AFLOSSING Incasso betaalrekening
"""

TERSE = """
card: bc {name:.22} {TOWN} Betaalautomaat {time} pasnr. 0{card:.2}
refund: bc {name:.22} {TOWN} Retourbetaling {time} pasnr. 0{card:.2}
atm: ga Geldmaat {TOWN} Geldautomaat {time} pasnr. 0{card:.2}
debit: ei {iban} {NAME:.32}[ {memo}]
order: bg {iban} {name:.32}[ {memo}]
credit: cb {iban} {NAME:.32}[ {memo}]
payroll: sb {iban} {NAME:.32}[ {memo}]
app_out: id {name} via Rabo Betaalverzoek {ref:.10}[ {memo}]
to_own: tb {iban} {me} Overboeking naar {account}
from_own: tb {iban} {me} Overboeking van {account}
returned: st {iban} {NAME:.32} Stornering incasso onvoldoende saldo
card_paid: Verrekening vorig overzicht
"""

REGIONS = [
    Region(WORDS, ROLES, [Bank("ABN AMRO", TAGGED), Bank("ING", LABELLED), Bank("Rabobank", TERSE, True)])
]
