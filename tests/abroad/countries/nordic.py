"""Sweden: four banks' styles.

Simulated and model-written. All people and local firms are invented. Nordea's card, Swish and autogiro rows,
SEB's card and Swish rows and Swedbank's Swish rows follow public importers' test data. The rest is from the
model's memory. Where an export splits a row into type, counterparty and message, they are joined. Real Swedish
rows are often barer (pay may say only LÖN): here a payment names its party, by a Swish number at the least.
Transfers keep their mixed case, because the engine's capitals spell Ä and Ö the German way.
"""

from ..wording import Bank, Region

CURRENCY, SCALE = "SEK", 7.0

WORDS = """
first: Agneta | Anders | Birgitta | Björn | Cecilia | Carl | Ebba | Erik | Fredrik | Gunilla | Göran | Henrik |
  Ingrid | Johan | Karin | Lars | Lena | Magnus | Malin | Nils | Per | Sara | Ulf | Åsa
last: Andersson | Axelsson | Berg | Bergström | Cederholm | Dahl | Ekström | Engström | Forsberg | Gustafsson |
  Hedlund | Holm | Johansson | Karlsson | Lind | Lindgren | Lundqvist | Nilsson | Nyström | Sandberg |
  Sjöberg | Wallin | Åkesson | Öberg
town: Stockholm | Danderyd | Lidingö | Göteborg | Malmö | Lund | Uppsala | Västerås
street: Storgatan | Strandvägen | Björkvägen | Kungsgatan
person: {first} {last} | {last},{first}
iban: #### ## #####
phone: 4670#######
wallet: PAYPAL *{name}
current: Privatkonto
savings: Sparkonto
card: Mastercard Platinum
"""

ROLES = """
grocer: ICA Kvantum | ICA Nära {town} | Stora Coop | Hemköp | Willys | Systembolaget
dining: Espresso House | Restaurang Prinsen | Max Burgers | Foodora AB | Zettle_*{last}s Bageri | Sturehof
fuel: Circle K | OKQ8 | Preem | St1
pharmacy: Apotek Hjärtat | Kronans Apotek | Apoteket AB
clothes: Åhléns | Filippa K | H&M | Lindex | Boozt.com
online: Amazon.se | Adlibris | CDON | Tradera | K*Elgiganten.se
transport: SL | SJ AB | EasyPark | Taxi Kurir
home: Clas Ohlson | IKEA | Bauhaus | Svenskt Tenn | Byggmax
luxury: Nymans Ur 1851 | NK Stockholm | Louis Vuitton | Juvelerare {last}
airline: SAS | Norwegian | Finnair
hotel: Scandic | Elite Hotels | SkiStar | Grand Hôtel | Booking.com
streaming: Viaplay | Spotify | Storytel | TV4 Play
baby: Babyland | Jollyroom | BabyBjörn
gift_cards: Presentkort.se | GoGift | Paysafecard
gambling: Unibet | LeoVegas | Betsson | Mr Green
lottery: Postkodlotteriet | Svenska Spel Lotto
races: Solvalla | Bro Park Galopp
remittance: Western Union | Ria Money Transfer | Remitly
crypto: Safello AB | Trijo | Coinbase | BTCX // - | {id:.8}
cfd: IG Markets | CMC Markets | Plus500 // - | {id:.8}
energy: Vattenfall Kundservice | Ellevio AB | E.ON | Fortum Markets | {town} Energi // - | Elnät
phone: Telia Sverige AB | Tele2 | Telenor | Bahnhof AB
insurer: If Skadeförsäkring | Trygg-Hansa | Folksam // - | Villa
health: Euro Accident | Skandia Vårdförsäkring // Premie
claim: // Skadeersättning
mortgage: SBAB | Stadshypotek | Landshypotek Bank | Hypoteket Bolån // Bolån | Låneavi | -
landlord: Wallenstam AB | Einar Mattsson | {last} Fastigheter AB // Hyra
tax: Skatteverket // Skattekonto | Kvarskatt
tax_refund: Skatteverket // Skatteåterbäring
charity: Cancerfonden | Rädda Barnen | Stadsmissionen // Gåva
club: SATS | {town} Golfklubb | Friskis & Svettis // Medlemsavgift | -
school: Sigtunaskolan | Lundsbergs skola // Terminsavgift | Elevhem
car_loan: Ziklo Bank | Volkswagen Finans | Santander Consumer Bank // Billån
student_loan: CSN // Studielån | -
card_issuer: Eurocard | American Express | SEB Kort Bank | Entercard // - | Kortfaktura
employer: Ericsson AB | AstraZeneca AB | Atlas Copco | Region Skåne | {last} Teknik AB // Lön
bonus: // Lön | Bonus | Rörlig lön
drawings: {last} Konsult | Tandläkare {last} // Eget uttag
dividend: // Utdelning
state_pension: Pensionsmyndigheten // Pension | Allmän pension
pension: Alecta | AMF | SPV | KPA Pension // Pension | Tjänstepension
benefit: Försäkringskassan // Barnbidrag
tenant: // Hyra | Hyra lgh | Hyra gårdshus
portfolio: Carnegie Private Banking | Söderberg & Partners | {last} Kapitalförvaltning // Depå | Depå {id:.6}
drawdown: // Uttag depå | Avkastning depå
platform: Avanza Bank | Nordnet Bank | Lysa | Spiltan Fonder // ISK | - | -
retirement: SPP | Futur Pension | Movestic // Pensionsspar | IPS
retirement_out: // Uttag IPS | Återköp
deposit: // Insättning fasträntekonto {id:.6} | Till placeringskonto {id:.6}
deposit_back: // Förfall fasträntekonto {id:.6} | Från placeringskonto {id:.6}
fund: EQT X Feeder | Altor Fund VI | {last} Invest Fond II AB // Kapitalanrop | Drawdown {invoice:.1}
distribution: // Utskiftning | Återbet kapital
rival: Coeli Wealth Management | Formue | Öhman Fonder | {last} Förmögenhetsförvaltning // Ny depå
other_bank: ICA Banken | Skandiabanken | Ikano Bank | Danske Bank
wallet: Revolut // Påfyllning
cash_out: // Uttag
self:
cash:
interest: // Ränta | Inlåningsränta
overdraft_fee: // Övertrasseringsränta | Skuldränta
return_fee: // Avgift täckning saknas | Övertrasseringsavgift
gift: // Grattis | Julklapp | Gåva | -
allowance: // Månadspeng | -
spouse: // Hushåll | Gemensamt | -
cleaner: // Städning | Städ
friend: // Middag | Tack för igår | - | Padel
stranger: // - | - | Lån | Hjälp | Enl ök
maintenance: // Underhåll barn | Underhållsbidrag
repairs: {last}s Rör AB | {last}s El AB | {last}s Trädgård // Fakt {invoice}
trader: {last}s Takvård | {last} Asfalt & Sten // - | Förskott | Extraarbete
builder: {last} Bygg AB | {last}s Snickeri AB // A conto | Renovering
car: Bilia AB | Hedin Bil | {last}s Bil AB // Bilköp
art: Bukowskis | Stockholms Auktionsverk | Galleri {last} // Fakt {invoice}
wedding: {last} Catering | {last}s Herrgård | Brudsalong {last} // Bröllop
funeral: Fonus | {last}s Begravningsbyrå // Fakt {invoice}
probate: Familjens Jurist | {last} Juridik // Bouppteckning
birth: Barnmorskan {last} | Doula {last} // Förlossning
family_law: {last} Familjerätt | Advokat {last} // Bodelning | Skilsmässa
care: Attendo | Vardaga Äldreomsorg | {last}gårdens Äldreboende // Omsorgsavgift
inheritance: Dödsboet Greta {last} | Sven {last} dödsbo // Arvskifte | Arv
sale: Fastighetsbyrån | Mäklarfirma {last} // Slutlikvid
unknown_firm: Veltria AB | Norkava Holding AB // - | Enl avtal
costly_lender: Ferratum | Northmill Bank | Saldo Bank | {last} Snabblån // - | Avi {invoice}
loan_paid_out: // Utbet lån
collector: Intrum | Lowell Sverige | Kronofogden | Svea Inkasso // Ärende {id:.7}
"""

NORDEA = """
card: Kortköp {bought:%y%m%d} {NAME:.20}
refund: Insättning kort {bought:%y%m%d} {NAME:.20}
atm: Kontantuttag {d:%y%m%d} BANKOMAT {town}
debit: Autogiro {name:.20}
order: Betalning BG {id:.3}-{id:.4} {name:.20}[ {memo}] | Betalning PG {id:.6}-{id:.1} {name:.20}[ {memo}]
person_out: Överföring {iban} {name:.20}[ {memo}]
person_standing: Stående överföring {name:.20}[ {memo}]
wire_out: Betalning {name:.26}[ {memo}]
credit: Insättning {name:.20}[ {memo}]
payroll: {memo} {name:.20}
app_out: Swish betalning {name:.20}
app_in: Swish inbetalning {name:.20}
away_out: Överföring {iban} {me:.20}
away_in: Insättning {me:.20}
to_own: Överföring {iban} {account}
from_own: Överföring {iban} {account}
returned: Retur autogiro {name:.20}
card_paid: Inbetalning
"""

SEB = """
card: {NAME:12.12}/{bought:%y-%m-%d}
refund: {NAME:12.12}/{bought:%y-%m-%d}
atm: BANKOMAT {ref:.3}/{d:%y-%m-%d}
debit: {name:.24}
order: {name:.30}[ {memo:.16}]
credit: {name:.20}[ {memo:.16}]
app_out: {phone}
app_in: {phone}
away_out: {via:.12} {me:.20}
away_in: {me:.20}
to_own: {ACCOUNT} {last4}
from_own: {ACCOUNT} {last4}
returned: RETUR AG {name:.20}
card_paid: INBETALNING BG
plain: {memo}
"""

SWEDBANK = """
card: {NAME:.16} Kortköp/uttag
refund: {NAME:.16} Återköp
atm: BANKOMAT {TOWN:.10} Uttag
debit: {name:.20} Autogiro
order: {name:.24}[ {memo}] Bg-bet. via internet
person_out: {name:.20}[ {memo}] Överföring via internet
person_standing: {name:.20}[ {memo}] Stående överföring
wire_out: {name:.24}[ {memo}] Betalning
credit: {name:.20}[ {memo}] Insättning
payroll: {name:.20} Lön
app_out: Swish skickad +{phone}
app_in: Swish mottagen +{phone}
away_out: {me:.20} {via} Överföring via internet
away_in: {me:.20} Insättning
to_own: {account} 8327{card}{last4} Överföring via internet
from_own: {account} 8327{card}{last4} Överföring via internet
returned: {name:.20} Återförd autogiro
card_paid: Inbetalning, tack
"""

LANSFORSAKRINGAR = """
card: Kortköp {name:.22},{town},SE
refund: Kortretur {name:.22},{town},SE
atm: Uttag Bankomat,{town},SE
debit: Autogiro {name:.24}
order: Betalning {name:.30}[ {memo}]
person_out: Överföring {name}[ {memo}]
person_standing: Överföring {name}[ {memo}]
credit: Insättning {name:.24}[ {memo}]
app_out: Swish till {name}[ {memo}]
app_in: Swish från {name}[ {memo}]
away_out: Överföring {me} {via}
away_in: Insättning {me}
to_own: Överföring till {account} 9023{card}{last4}
from_own: Överföring från {account} 9023{card}{last4}
returned: Autogiro retur {name:.24} täckning saknas
card_paid: Inbetalning autogiro
"""

BANKS = [
    Bank("Nordea", NORDEA),
    Bank("SEB", SEB),
    Bank("Swedbank", SWEDBANK),
    Bank("Länsförsäkringar Bank", LANSFORSAKRINGAR),
]
REGIONS = [Region(WORDS, ROLES, BANKS, {"cheque": "order"})]
