"""The United States again: two brokerages' cash accounts, a credit union, a private bank and a trust company.

Simulated and model-written. All people and local firms are invented. The credit union's and Citi's ACH rows,
Schwab's card, ACH and cheque rows and a few of Fidelity's row types follow public importers' test data. The rest
is from the model's memory. Wires name their party here, which a brokerage's real export often does not.
"""

from ..wording import Bank, Region

CURRENCY, SCALE = "USD", 1.1

WORDS = """
first: Alice | Andrew | Barbara | Bruce | Carol | Charles | Deborah | Douglas | Elaine | Frank | Grace | Gregory |
  Helen | Howard | Isabel | Jeffrey | Judith | Lauren | Marcus | Meera | Nancy | Neil | Sofia | Thomas | Yuna
last: Abbott | Abrams | Bancroft | Banks | Caldwell | Calloway | Delgado | Donnelly | Ellsworth | Feldman |
  Fitzgerald | Gallagher | Hathaway | Iyer | Kaplan | Kim | Kowalski | Lombardi | McAllister | Nakamura |
  Nguyen | O'Rourke | Prescott | Ramirez | Schroeder | Thornton | Underwood | Winslow | Wu | Young
town: Winnetka IL | Scottsdale AZ | Bethesda MD | Sarasota FL | Menlo Park CA | Wayzata MN | Rye NY | Plano TX
street: Sheridan Rd | Orchard Ln | Harbor Dr | Main St
person: {first} {last}
iban: ############
phone: ###-###-####
wallet: PP*{name}
current: Checking
savings: Money Market
card: World Elite Mastercard
"""

ROLES = """
grocer: WEGMANS #042 | PUBLIX #1187 | SPROUTS FARMERS MKT | H-E-B #614 | KROGER #0925 | {last} Fine Foods
dining: PANERA BREAD #2041 | CHIPOTLE 1873 | PEETS #3302 | TST*{last}S BISTRO | UBER *EATS | RUTHS CHRIS STEAK
fuel: BP#9531245 | SUNOCO 0364 | WAWA 5127 | TESLA SUPERCHARGER US
pharmacy: WALGREENS #11873 | CVS/PHARM 07731 | {last} Apothecary
clothes: BLOOMINGDALES #21 | TALBOTS 0144 | PATAGONIA | RALPH LAUREN 802 | VUORI INC
online: AMAZON MKTPL*ZX41K | Amazon.com*R82LT | TARGET.COM | ZAPPOS.COM | APPLE.COM/BILL
transport: UBER *TRIP HELP.UBER | E-Z PASS REBILL | SPOTHERO | LAZ PARKING 5906
home: LOWES #01742 | WILLIAMS-SONOMA 0418 | {last} Ace Hardware | ROOM & BOARD
luxury: CARTIER | HERMES OF PARIS | BERGDORF GOODMAN | TOURNEAU
airline: SOUTHWES 5262 | JETBLUE 2792 | ALASKA AIR 0272 | BRITISH A 1252
hotel: RITZ-CARLTON | HILTON HOTELS | VRBO HA7K2 | FAIRMONT | The {last} Inn
streaming: DISNEY PLUS | GOOGLE *YouTube TV | SXM*SIRIUSXM.COM | Netflix.com
baby: CARTER'S #812 | HAPPIEST BABY SNOO | UPPABABY
gift_cards: GIFTCARDMALL | BHN*GIFTCARDS | CARDCASH GIFT CARDS
gambling: CAESARS SPORTSBOOK | BETRIVERS | HARD ROCK BET | BET365
lottery: LOTTO.COM | ILLINOIS LOTTERY
races: DEL MAR THOROUGHBRED | CHURCHILL DOWNS TIX
remittance: XOOM.COM | RIA MONEY TRANSFER | WORLDREMIT
crypto: COINBASE.COM | CRYPTO.COM | BITSTAMP USA | SWAN BITCOIN // TRANSFER | ACH
cfd: TASTYFX LLC | NINJATRADER CLEARING | AMP FUTURES // DEPOSIT | ACH
energy: COMED~PAYMENTS | FPL DIRECT DEBIT~ELEC PYMT | PGANDE~WEB ONLINE | CON ED OF NY~CECONY
phone: T-MOBILE~PCS SVC | SPECTRUM~SPECTRUM | COX COMM~BANKDRAFT
insurer: PURE INSURANCE~PREMIUM | USAA P&C~AUTOPAY | AMICA MUTUAL~INS PREM | MASSMUTUAL~INSURANCE
health: CIGNA HEALTH | HUMANA INC | KAISER PERMANENTE // INS PREM
claim: // CLAIM PMT
mortgage: NEWREZ-SHELLPOIN~ACH PMT | WF HOME MTG~AUTO PAY | CENLAR~LOAN PAYMT | FREEDOM~MTG PYMTS |
  {last} SAVINGS BK~MORTGAGE
landlord: Greystar | Equity Residential | {last} Realty Co // Rent
tax: IRS~USATAXPYMT | US TREASURY IRS~USATAXPYMT
tax_refund: IRS TREAS 310 // TAX REF
charity: St Jude Childrens Hospital | Nature Conservancy | {last} Food Pantry // Donation | Annual fund
club: LIFE TIME | {last} Yacht Club | University Club // MBR DUES
school: {last} Country Day School | BLACKBAUD TUITION // TUITION
car_loan: MBFS.COM~AUTO PAY | AUDI FINCL INC~AUTO DEBIT | HONDA PMT~8004579929 | GM FINANCIAL~GMF PYMT
student_loan: AIDVANTAGE~STUDNTLOAN | SALLIE MAE BANK~SLMLOANPMT | EARNEST~STUDENT LN
card_issuer: AMEX EPAYMENT~ACH PMT | DISCOVER~E-PAYMENT | ELAN CARD SVCS~AUTOPAY | BK OF AMER MC~ONLINE PMT
employer: MEDTRONIC INC | DELOITTE LLP | ABBVIE INC | {last} Logistics | INSPERITY // PAYROLL | DIR DEP | REG SALARY
bonus: // PAYROLL | INCENTIVE
drawings: {last} Law PLLC | {last} Orthopedics PA | {last} Supply Co // MBR DRAW | GUAR PMT | OWNER PAY
dividend: // DIVIDEND | SHRHLDR DIV
state_pension: SSA TREAS 310 // XXSOC SEC
pension: OPM1 TREAS 310~XXCIV SERV | DFAS-CLEVELAND~RET NET | NYSTRS~RET BENEFT | BOEING RET PLAN~PENSION |
  NEW YORK LIFE~ANNUITY
tenant: // Rent | condo rent | {d:%b} rent
portfolio: RAYMOND JAMES~BROKERAGE | EDWARD JONES~INVESTMENT | LPL FINANCIAL~ACH | MORGAN STANLEY~ACH TRNSFR |
  {last} TRUST CO~INV MGMT
drawdown: // ACH | REMITTANCE | PORTFOLIO INCOME
platform: INTERACTIVE BROK~ACH TRANSF | WEALTHFRONT~EDI PYMNTS | ROBINHOOD~FUNDS | TREASURY DIRECT~TREAS DRCT |
  DODGE & COX~FUNDS | {last} SECURITIES~BROKERAGE
retirement: EMPOWER | VOYA | ASCENSUS TRUST | PRINCIPAL // IRA CONTR | SEP IRA
retirement_out: // IRA DIST | RMD
deposit: // Opening Deposit Certificate {id:.6} | TIME DEPOSIT PURCHASE {id:.6}
deposit_back: // Matured Certificate {id:.6} | TIME DEPOSIT MATURITY {id:.6}
fund: Blackstone Capital Partners IX | iCapital KKR Access Fund | {last} Ventures III LP //
  Capital contribution | Drawdown notice {invoice:.2} | Capital call
distribution: // Dist proceeds | Return of capital | LP distribution
rival: Glenmede Trust Co | Brown Advisory | Creative Planning | {last} Capital Advisors // FFC {ME} | Initial funding
other_bank: CAPITAL ONE | CIT BANK | DISCOVER BANK | PNC BANK | USAA FSB
wallet: VENMO // PAYMENT
cash_out: // CASHOUT
self:
cash:
interest: // INTEREST EARNED | Interest Paid | Interest Credit
overdraft_fee: // Overdraft Interest | OD INTEREST CHARGE
return_fee: // Insufficient Funds Fee | Returned ACH Fee
gift: // Graduation | Merry Christmas | annual gift | -
allowance: // monthly | spending money | -
spouse: // house acct | bills | -
cleaner: // house cleaning | Tuesday
friend: // lunch | my half | - | ski house | thanks!
stranger: // - | - | personal | for travel | fees
maintenance: // alimony | support per order
repairs: {last} Electric | {last} Pool Service | {last} Tree Care // Invoice {invoice}
trader: {last} Roofing & Gutter | {last} Chimney Repair // - | materials | balance
builder: {last} General Contracting | {last} Custom Homes // Pay app {invoice:.1} | Addition deposit
car: Porsche of {last} Park | {last} Volvo Cars // Stock {invoice}
art: Christies Inc | Heritage Auctions | {last} Gallery // Lot {invoice:.3}
wedding: {last} Vineyard Weddings | {last} Floral & Event Design // reception deposit
funeral: Dignity Memorial | {last} Funeral Chapel | {last} Cremation Svc // Contract {invoice}
probate: {last} Trusts & Estates Law | {last} Probate Group // probate fees
birth: {last} OB/GYN Associates | {last} Newborn Care // maternity
family_law: {last} Matrimonial Law | {last} Divorce Mediation // IOLTA retainer
care: ATRIA SENIOR LIVING | HOME INSTEAD | {last} Memory Care // MONTHLY FEE
inheritance: Est of Harold {last} | Mildred {last} Rev Trust // Bequest | Final distribution to heir
sale: First American Title | Chicago Title Co // Net proceeds {street}
unknown_firm: Kestrano Partners LLC | Ardmere International Ltd // - | Per agreement
costly_lender: NETCREDIT | RISE CREDIT | ACE CASH EXPRESS | {last} PAYDAY LOAN // PAYMENT
loan_paid_out: // FUNDING | LOAN DISB
collector: LVNV FUNDING | TRANSWORLD SYSTEMS | {last} COLLECTIONS // PAYMENT
"""

FIDELITY = """
card: DEBIT CARD PURCHASE {NAME:.22} {TOWN} {bought:%m%d%y}{CODE:.10} (Cash)
refund: DEBIT CARD RETURN {NAME:.22} {TOWN} {bought:%m%d%y}{CODE:.10} (Cash)
atm: CASH ADVANCE ATM {STREET} {TOWN} {d:%m%d%y}{ref:.6} (Cash)
debit: DIRECT DEBIT {NAME:.16}[ {MEMO:.10}] (Cash)
credit: DIRECT DEPOSIT {NAME:16.16}{MEMO:.10} (Cash)
order: BILL PAYMENT {NAME:.32} (Cash)
cheque: Check Paid # {serial} (Cash)
wire_out: WIRE TRANSFER TO BANK {NAME:.30}[ {MEMO:.24}] (Cash)
wire_in: WIRE TRANSFER FROM BANK {NAME:.30}[ {MEMO:.24}] (Cash)
app_out: DIRECT DEBIT PAYPAL INST XFER {NAME:.20} (Cash)
app_in: DIRECT DEPOSIT {NAME:16.16}[{MEMO:.10}] (Cash)
away_out: Electronic Funds Transfer Paid (Cash)
away_in: Electronic Funds Transfer Received (Cash)
to_own: TRANSFERRED TO VS Z{card:.2}-{card:.2}{last4}-1 (Cash)
from_own: TRANSFERRED FROM VS Z{card:.2}-{card:.2}{last4}-1 (Cash)
returned: DIRECT DEBIT RETURN {NAME:.16} {MEMO:.10} (Cash)
card_paid: PAYMENT THANK YOU
plain: {MEMO} (Cash)
"""

SCHWAB = """
card: Visa Debit Card Point of Sale Purchase {NAME:.25} {TOWN}, US
refund: Visa Debit Card Credit {NAME:.25} {TOWN}, US
atm: ATM Withdrawal P{ref:.6} {STREET} {TOWN}
debit: Electronic Withdrawal {NAME:.16} {MEMO:.10} {d:%y%m%d}
credit: Electronic Deposit {NAME:.16} {MEMO:.10} {d:%y%m%d}~ Tran: ACHDD
order: Bill Pay {NAME:.32}
cheque: Check Paid #{serial}
app_out: ZELLE TO {NAME}
app_in: ZELLE FROM {NAME}[ {MEMO}]
wire_out: Outgoing Wire {NAME:.35}[ {memo}]
wire_in: Incoming Wire {NAME:.35}[ {memo}]
away_out: Electronic Withdrawal {VIA:.16} EXT TRNSFR {d:%y%m%d} {ME}
away_in: Electronic Deposit {VIA:.16} EXT TRNSFR {d:%y%m%d} {ME}~ Tran: ACHDD
to_own: Transfer to {account} -{last4}
from_own: Transfer from {account} -{last4}
returned: Returned Item {NAME:.16} {MEMO:.10}
card_paid: AUTOPAY PAYMENT - THANK YOU
"""

UNION = """
card: Withdrawal Debit Card {NAME:.24} {TOWN} Date {bought:%m/%d/%y} {ref:.12} Card {card} |
  Withdrawal POS #{ref:.12} {NAME:.24} {STREET} {TOWN} Card {card}
refund: Withdrawal Adjustment Debit Card Credit Voucher {NAME:.24} {TOWN} Date {bought:%m/%d/%y}
atm: Withdrawal at ATM #{ref:.6} CO-OP NETWORK {STREET} {TOWN}
debit: Withdrawal ACH {NAME:.16} TYPE: {MEMO:.10} ID: {id} CO: {NAME:.16} |
  Withdrawal ACH {NAME:.16} TYPE: {MEMO:.10} ID: {id} CO: {NAME:.16} NAME: {ME:.22}
credit: Deposit ACH {NAME:.16} TYPE: {MEMO:.10} ID: {id} CO: {NAME:.16}
order: Withdrawal Bill Payment #{ref:.6} {name:.30}
cheque: Draft {serial} Tracer {ref:.10}
app_out: Withdrawal Zelle To {name} {phone}[ {memo}]
app_in: Deposit Zelle From {name} {phone}[ {memo}]
wire_out: Withdrawal Wire Outgoing Domestic {NAME:.35}[ {memo}]
wire_in: Deposit Wire Incoming {NAME:.35}[ {memo}]
away_out: Withdrawal ACH {VIA:.16} TYPE: TRANSFER ID: {id} CO: {VIA:.16} NAME: {ME:.22}
away_in: Deposit ACH {VIA:.16} TYPE: TRANSFER ID: {id} CO: {VIA:.16} NAME: {ME:.22}
to_own: Withdrawal Home Banking Transfer To Share {last4}
from_own: Deposit Home Banking Transfer From Share {last4}
returned: Withdrawal Adjustment ACH Returned NSF {NAME:.16} TYPE: {MEMO:.10}
card_paid: Payment Received - Thank You
"""

PRIVATE = """
card: Debit Card Purchase {bought:%m/%d} {time} #{card} {NAME:.22} {TOWN} {d:%y%j}
refund: Debit Card Credit {bought:%m/%d} #{card} {NAME:.22} {TOWN} {d:%y%j}
atm: Cash Withdrawal {d:%m/%d} {time} #{card} Citibank ATM {STREET} {TOWN}
debit: ACH Electronic Debit - {NAME:.16} {MEMO:.10} {ref:.10}
credit: ACH Electronic Credit - {NAME:.16} {MEMO:.10}
order: Bill Payment {NAME:.30} {ref:.6} CBOL
cheque: Check # {serial}
app_out: Zelle Debit PAY ID:CTI{code:.9} ORG ID:JPM NAME:{NAME:.20}
app_in: Zelle Credit PAY ID:BAC{code:.9} ORG ID:BAC NAME:{NAME:.20}[ {MEMO}]
wire_out: Domestic Funds Transfer CBOL WIRE TO {name:.35} #{ref:.6}[ {memo}]
wire_in: Incoming Wire Transfer WIRE FROM {NAME:.35}[ {MEMO}]
away_out: Inter Institution Transfer To {VIA} {ME} #{ref:.6}
away_in: Inter Institution Transfer From {VIA} {ME} #{ref:.6}
to_own: Transfer to {account} {time} #{card} ONLINE Reference # {ref:.6}
from_own: Transfer From {account} {time} #{card} ONLINE Reference # {ref:.6}
returned: Returned Insufficient Funds - ACH Txn {NAME:.16}
card_paid: AUTOPAY {ref:.12} AUTO-PMT
"""

TRUST = """
card: POS PURCHASE TERMINAL {ref:.8} {NAME:.22} {TOWN} XXXXXXXXXXXX{card}
refund: POS REFUND TERMINAL {ref:.8} {NAME:.22} {TOWN} XXXXXXXXXXXX{card}
atm: ATM CASH WITHDRAWAL TERMINAL {CODE:.6} {STREET} {TOWN}
debit: PREAUTHORIZED DEBIT {NAME:.16}/{MEMO:.10} {ref:.9} {ME:.22}
credit: PREAUTHORIZED CREDIT {NAME:.16}/{MEMO:.10} {ref:.9} {ME:.22}
order: CASH DISBURSEMENT PAID TO {NAME}[ FOR {MEMO}]
person_in: CASH RECEIPT RECEIVED FROM {NAME}[ {MEMO}]
app_in: CASH RECEIPT RECEIVED FROM {NAME}[ {MEMO}]
cheque: CHECK PAID {serial}
wire_out: CASH DISBURSEMENT VIA WIRE PAID TO {NAME}[ {MEMO}] PER CLIENT REQUEST DTD {bought:%m/%d/%Y}
wire_in: CASH RECEIPT VIA WIRE RECEIVED FROM {NAME}[ {MEMO}]
away_out: CASH DISBURSEMENT VIA ACH PAID TO {VIA} FBO {ME}
away_in: CASH RECEIPT VIA ACH RECEIVED FROM {VIA} A/C {ME}
to_own: TRANSFER TO ACCOUNT XXXXXX{last4} {ME}
from_own: TRANSFER FROM ACCOUNT XXXXXX{last4} {ME}
returned: REVERSAL PREAUTHORIZED DEBIT {NAME:.16}/{MEMO:.10} NSF
card_paid: PAYMENT RECEIVED THANK YOU
plain: {MEMO}
"""

BANKS = [
    Bank("Fidelity", FIDELITY),
    Bank("Schwab Bank", SCHWAB),
    Bank("Lakeshore Federal Credit Union", UNION, mcc=True),
    Bank("Citi Private Bank", PRIVATE),
    Bank("Harbor Point Trust Company", TRUST),
]
HABITS = {"bill": "debit", "person_out": "app_out", "person_in": "app_in"}
REGIONS = [Region(WORDS, ROLES, BANKS, HABITS, twice_monthly=0.6)]
