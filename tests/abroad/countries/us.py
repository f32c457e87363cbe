"""The United States: three banks' styles."""

from ..wording import Bank, Region

CURRENCY, SCALE = "USD", 1.0

WORDS = """
first: James | John | Jane | Joan | Mary | Mark | Martha | Robert | Ruth | Susan | Steven | David | Diane |
  Linda | Luis | Karen | Kevin | Priya | Paul | Ellen | Eric | Christopher | Catherine | Wei | Walter
last: Harris | Harrison | Hartley | Peters | Peterson | Martin | Martinez | Anders | Anderson | Goldberg |
  Goldman | Chen | Cheng | Sullivan | Sulzer | Whitfield | Whitaker | Okafor | Okamoto | Castellanos |
  Castle | Brennan | Brenner | Patel | Patterson | Vandermeer | Vance | Lindqvist | Lindsey | Rosen | Ross
town: Stamford CT | Naples FL | Austin TX | Denver CO | Evanston IL | Pasadena CA | Bellevue WA | Newton MA
street: Elm St | Lake Ave | Ridge Rd
person: {first} {last}
iban: ##########
phone: ##########
wallet: PAYPAL *{name}
current: Checking
savings: Savings
card: Visa Signature
"""

ROLES = """
grocer: WHOLEFDS MKT 10234 | TRADER JOE S #552 | COSTCO WHSE #0318 | SAFEWAY #1490 | {last}'s Market
dining: TST* {last} Tavern | SQ *{last} Coffee | STARBUCKS STORE 0821 | DD *DOORDASH | The Capital Grille
fuel: SHELL OIL 5744421 | EXXONMOBIL 4783 | CHEVRON 0209471
pharmacy: CVS/PHARMACY #04412 | WALGREENS #6120
clothes: NORDSTROM #0733 | J CREW #612 | LULULEMON 10442 | BROOKS BROTHERS
online: AMZN Mktp US | EBAY | ETSY | WAYFAIR | CHEWY.COM
transport: UBER *TRIP | LYFT *RIDE | PARKMOBILE | AMTRAK .COM
home: THE HOME DEPOT #6204 | CRATE&BARREL 118 | BEST BUY 00412
luxury: TIFFANY & CO | NEIMAN MARCUS | LOUIS VUITTON USA | {last} Jewelers
airline: DELTA AIR 00623 | UNITED 01624 | AMERICAN AIR0012
hotel: MARRIOTT RESORT | FOUR SEASONS | AIRBNB * HM4Q | HYATT REGENCY
streaming: NETFLIX.COM | Spotify USA | HULU
baby: POTTERY BARN KIDS | BABYLIST | BUYBUY BABY
gift_cards: GIFTCARDS.COM | VANILLAGIFT.COM | EGIFTER
gambling: DRAFTKINGS | FANDUEL SPORTSBOOK | BETMGM CASINO
lottery: JACKPOCKET LOTTERY | STATE LOTTERY
races: SARATOGA RACE COURSE | KEENELAND RACE TRACK
remittance: WESTERN UNION | MONEYGRAM | REMITLY
crypto: COINBASE INC. | KRAKEN | GEMINI TRUST CO // ACH TXFR | TRANSFER
cfd: FOREX.COM | OANDA CORP | PLUS500US // FUNDING | ACH
energy: EVERSOURCE~WEB_PAY | DUKE ENERGY~BILL PAY | XCEL ENERGY~XCELENERGY
phone: VERIZON WIRELESS~PAYMENTS | ATT~PAYMENT | COMCAST 8773~CABLE
insurer: CHUBB PRS~INS PREM | STATE FARM RO 27~SFPP | NORTHWESTERN MU~ISA PYMENT
health: BCBS | UNITEDHEALTHCARE | AETNA HEALTH // PREMIUM
claim: // CLAIM REFUND
mortgage: ROCKET MORTGAGE~LOAN | NSM DBAMR.COOPER~NSM DBAMR | PENNYMAC~CASH | US BANK HOME MTG~MTG PYMT
landlord: {last} Property Mgmt | AvalonBay Communities // RENT
tax: IRS // USATAXPYMT
tax_refund: IRS TREAS 310 // TAX REF
charity: American Red Cross | Feeding America // DONATION
club: EQUINOX | {last} Country Club // DUES
school: {last} Academy | FACTS MGMT // TUITION
car_loan: TOYOTA FINANCIAL~RETAIL_PAY | BMW BANK~BMWFS PYMT | ALLY AUTO~ALLY PAYMT | LIGHTSTREAM~LOAN PMTS
student_loan: DEPT EDUCATION~STUDENT LN | MOHELA~QDR | NELNET~STUDNTLOAN
card_issuer: CHASE CREDIT CRD~AUTOPAY | CITI AUTOPAY~PAYMENT | CAPITAL ONE~CRCARDPMT |
  BARCLAYCARD US~CREDITCARD | CARDMEMBER SERV~WEB PYMT
employer: {last} Biotech Inc | {last} Systems LLC | Northgate Health | ADP TOTALSOURCE // PAYROLL | DIRECT DEP
bonus: // BONUS | PAYROLL
drawings: {last} Dental PC | {last} Design LLC // OWNER DRAW | PARTNER DRAW
dividend: // DIVIDEND
state_pension: SSA TREAS 310 // XXSOC SEC
pension: CALPERS~PENSION | TIAA~ANNUITY | STATE ST RETIREE~PENS PMT | METLIFE~ANNUITY
tenant: // rent | Rent unit 2
portfolio: PERSHING LLC~BROKERAGE | NFS LLC BROKERAGE~EFT | SCHWAB BROKERAGE~MONEYLINK
drawdown: // TRANSFER | INCOME | BROKERAGE
platform: FID BKG SVC LLC~MONEYLINE | VANGUARD BUY~INVESTMENT | MSPBNA E*TRADE~ACH TRNSFR |
  BETTERMENT SEC~TRANSFER |
  M1 FINANCE~PAYMENTS
retirement: T ROWE PRICE | AMERICAN FUNDS | VGI-ROTH IRA // IRA CONTRIB
retirement_out: // IRA DISTRIB | IRA RMD
deposit: // TRANSFER TO CD {id} | CERTIFICATE OF DEPOSIT PURCHASE {id}
deposit_back: // CD MATURITY {id} | CERTIFICATE OF DEPOSIT REDEMPTION {id}
fund: {last} Capital Fund IV LP | {last} Growth Partners II LP // CAPITAL CALL | CAP CALL {invoice}
distribution: // DISTRIBUTION | LP INCOME DIST
rival: {last} Wealth Management | Bessemer Trust | Fisher Investments // NEW ACCOUNT FUNDING | FBO {ME}
other_bank: ALLY BANK | GOLDMAN SACHS BA | SYNCHRONY BANK | AMEX NATL BANK
wallet: VENMO // PAYMENT
cash_out: // CASHOUT
self:
cash:
interest: // INTEREST PAYMENT | Interest Earned
overdraft_fee: // OVERDRAFT INTEREST CHARGE
return_fee: // NSF RETURNED ITEM FEE
gift: // gift | love you | Happy birthday
allowance: // allowance | -
spouse: // household | -
cleaner: // cleaning | housekeeping
friend: // dinner | tickets | - | golf
stranger: // - | - | loan | help | as discussed
maintenance: // child support | spousal support
repairs: {last} Plumbing | {last} Landscaping | {last} Heating & Air // INV {invoice}
trader: {last} Home Services | {last} Paving & Sealcoat // - | addl work
builder: {last} Construction LLC | {last} Builders Inc // kitchen remodel draw | progress payment {invoice}
car: {last} Motors BMW | {last} Lexus // vehicle purchase
art: {last} Fine Art Gallery | Sothebys Inc // INV {invoice}
wedding: {last} Weddings & Events | {last} Catering | {last} Bridal // wedding
funeral: {last} Funeral Home | {last} & Sons Mortuary // services
probate: {last} Probate Law | {last} Estate & Probate Attys // estate administration
birth: {last} Birth Center | {last} Midwifery & Doula // delivery
family_law: {last} Family Law | {last} Divorce Law Group // retainer
care: SUNRISE SENIOR LIVING | {last} Nursing Home | BROOKDALE SENIOR // RESIDENT
inheritance: Estate of Edith {last} // BENEFICIARY DISTRIBUTION
sale: {last} Title & Escrow // SELLER PROCEEDS
unknown_firm: Norvex Holdings LLC | Talvera Group Inc // - | REF {invoice}
costly_lender: CASHNETUSA | SPEEDY CASH | OPPLOANS // LOAN PMT
loan_paid_out: // LOAN PROCEEDS
collector: MIDLAND CREDIT MGMT | PORTFOLIO RECOVERY ASSOC // ACCT {id}
"""

FIRST = """
card: {NAME:.22} {TOWN} {bought:%m/%d}
refund: CARD PURCHASE RETURN {NAME:.22} {TOWN} {bought:%m/%d}
atm: ATM WITHDRAWAL {ref:.6} {d:%m/%d} {card} {TOWN} | NON-CHASE ATM WITHDRAW {ref:.6} {d:%m/%d} {TOWN}
debit: {NAME:16.16} {MEMO:10.10} PPD ID: {id} | ORIG CO NAME:{NAME:16.16} ORIG ID:{id} DESC DATE:{d:%y%m%d}
  CO ENTRY DESCR:{MEMO:10.10}SEC:WEB TRACE#:{ref:.15} EED:{d:%y%m%d} IND ID:{ref:.7} IND NAME:{ME:.22}
credit: {NAME:16.16} {MEMO:10.10} PPD ID: {id} |
  ORIG CO NAME:{NAME:16.16} CO ENTRY DESCR:{MEMO:10.10} SEC:PPD ORIG ID:{id}
order: Online Payment {ref:.11} To {name:.32} {d:%m/%d}
cheque: CHECK {serial}
app_out: Zelle payment to {name} JPM99{code:.7}[ {memo}]
app_in: Zelle payment from {NAME} {ref:.11}[ {memo}]
wire_out: ONLINE DOMESTIC WIRE TRANSFER VIA: PNC BANK/{id:.9} A/C: {NAME:.35} {TOWN} US[ REF: {MEMO}]
  IMAD: {d:%m%d}MMQFMP2K{ref:.6} TRN: {ref:.10}ES {d:%m/%d}
wire_in: FEDWIRE CREDIT VIA: BNY MELLON/{id:.9} B/O: {NAME:.35} {TOWN} REF: CHASE NYC/CTR/BNF={ME}[
  OBI={MEMO}] IMAD: {d:%m%d}B1Q8{ref:.8} TRN: {ref:.10}FF
away_out: {VIA:16.16} $TRANSFER {ME:.15} WEB ID: {id}
away_in: {VIA:16.16} $TRANSFER {ME:.15} PPD ID: {id}
to_own: Online Transfer to {ACCOUNT:.3} ...{last4} transaction#: {ref:.11} {d:%m/%d}
from_own: Online Transfer from {ACCOUNT:.3} ...{last4} transaction#: {ref:.11}
returned: RETURNED ITEM INSUFFICIENT FUNDS {NAME:.16} {MEMO:.10} PPD ID: {id}
card_paid: AUTOMATIC PAYMENT - THANK
on_card: {name:.22}
"""

SECOND = """
card: CHECKCARD {bought:%m%d} {NAME:.25} {TOWN} {ref}{id:.7} | {NAME:.20} {bought:%m/%d} PURCHASE {TOWN}
refund: {NAME:.20} {bought:%m/%d} REFUND {TOWN}
atm: BKOFAMERICA ATM {d:%m/%d} #{ref:.9} WITHDRWL {TOWN}
debit: {NAME:.16} DES:{MEMO:.10} ID:{ref:.10} INDN:{ME:.22} CO ID:{id} WEB
credit: {NAME:.16} DES:{MEMO:.10} ID:XXXXX{ref:.5} INDN:{ME:.22} CO ID:XXXXX{id:.5} PPD
order: {name:.32} Bill Payment
cheque: Check {serial}
app_out: Zelle payment to {name}[ for "{memo}";] Conf# {code:.9}
app_in: Zelle payment from {NAME}[ for "{memo}";] Conf# {code:.9}
wire_out: WIRE TYPE:WIRE OUT DATE:{d:%y%m%d} TIME:1{card:.1}15 ET TRN:{d:%Y%m%d}{ref:.8} SERVICE REF:{ref:.6}
  BNF:{NAME:.35} ID:{id} BNF BK:TRUIST BANK ID:{id:.9}[ PMT DET:{MEMO}]
wire_in: WIRE TYPE:WIRE IN DATE: {d:%y%m%d} TIME:0{card:.1}42 ET TRN:{d:%Y%m%d}{ref:.8} SEQ:{ref:.10}
  ORIG:{NAME:.35} ID:{id} SND BK:CITIBANK, N.A. ID:{id:.9}[ PMT DET:{MEMO}]
away_out: {VIA:.16} DES:TRANSFER ID:{ref:.10} INDN:{ME:.22} CO ID:{id} WEB
away_in: {VIA:.16} DES:TRANSFER ID:{ref:.10} INDN:{ME:.22} CO ID:{id} PPD
to_own: Online Banking transfer to {ACCOUNT:.3} {last4} Confirmation# {ref:.10}
from_own: Online Banking transfer from {ACCOUNT:.3} {last4} Confirmation# {ref:.10}
returned: RETURN OF POSTED CHECK / ITEM (RECEIVED ON {d:%m-%d}) {NAME:.16}
card_paid: PAYMENT - THANK YOU
"""

THIRD = """
card: PURCHASE AUTHORIZED ON {bought:%m/%d} {NAME:.18} {TOWN} S{ref:.15} CARD {card}
refund: PURCHASE RETURN AUTHORIZED ON {bought:%m/%d} {NAME:.18} {TOWN} S{ref:.15} CARD {card}
atm: ATM WITHDRAWAL AUTHORIZED ON {d:%m/%d} {TOWN} {ref:.7} ATM ID {id:.4}K CARD {card}
debit: {NAME:.16} {MEMO:.10} {d:%y%m%d} {ref:.12} {ME:.22}
credit: {NAME:.16} {MEMO:.10} {d:%m%d%y} {ref:.9} {ME:.22}
order: BILL PAY {NAME:.30} ON-LINE xxxxxx{id:.4} ON {d:%m-%d}
cheque: CHECK # {serial}
app_out: ZELLE TO {NAME} ON {d:%m/%d} REF #RP0{CODE:.7}[ {MEMO}]
app_in: ZELLE FROM {NAME} ON {d:%m/%d} REF # {CODE}[ {MEMO}]
wire_out: WT FED#{ref:.5} REGIONS BANK /FTR/BNF={name:.35} SRF# OW{ref:.8} TRN#{d:%y%m%d}{ref:.6} RFB# {MEMO}
wire_in: WT FED#{ref:.5} NORTHERN TRUST /ORG={NAME:.35} SRF# {ref:.12} TRN#{d:%y%m%d}{ref:.6} RFB# {MEMO}
away_out: {VIA:.16} TRANSFER {d:%y%m%d} {ref:.12} {ME:.22}
away_in: {VIA:.16} TRANSFER {d:%y%m%d} {ref:.12} {ME:.22}
to_own: ONLINE TRANSFER TO {ME} {ACCOUNT} XXXXXX{last4} REF #IB0{CODE:.7} ON {d:%m/%d/%y}
from_own: ONLINE TRANSFER FROM {ME} {ACCOUNT} XXXXXX{last4} REF #IB0{CODE:.7} ON {d:%m/%d/%y}
returned: ITEM RETURNED UNPAID NSF {NAME:.16} {MEMO:.10} {d:%y%m%d}
card_paid: AUTOMATIC PAYMENT - THANK YOU
"""

BANKS = [Bank("Chase", FIRST, mcc=True), Bank("Bank of America", SECOND), Bank("Wells Fargo", THIRD)]
HABITS = {"bill": "debit", "person_out": "app_out", "person_standing": "app_out", "person_in": "app_in"}
REGIONS = [Region(WORDS, ROLES, BANKS, HABITS, twice_monthly=0.7)]
