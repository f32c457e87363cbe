"""The United States, a fourth time: five banks' styles. Simulated and model-written; all people are invented.

Seen in public importers' tests and notes: Fifth Third's card, ACH, Zelle and own-transfer rows, Citizens' card
rows, Truist's own transfers and wire prefix, and USAA's transaction types. The rest is from memory, as is all
of Morgan Stanley.
"""

from ..wording import Bank, Region

CURRENCY, SCALE = "USD", 1.0

WORDS = """
first: Alan | Alice | Andrew | Anita | Barbara | Bradley | Bruce | Carol | Charles | Claire | Deborah | Dennis |
  Douglas | Frances | Frederick | Gail | Gregory | Helen | Howard | Marcus | Margaret | Meredith | Nancy |
  Neil | Rajiv | Rebecca | Theresa | Thomas | Victor | Virginia
last: Abernathy | Abelson | Caldwell | Calloway | Delgado | Delaney | Fitzgerald | Fitzpatrick | Hollis |
  Holcomb | Kaplan | Kapoor | Kowalski | Kowalczyk | McAllister | McAdams | Nguyen | Nakamura | Nakashima |
  Prescott | Presley | Rutledge | Rutkowski | Schaefer | Schatz | Thornton | Thorsen | Winslow | Winters |
  Yoon | DiMarco | Dimitriou
town: Charlotte NC | Alpharetta GA | Dublin OH | Carmel IN | Wellesley MA | Sewickley PA | McLean VA |
  Sarasota FL | Franklin TN | San Antonio TX | Scottsdale AZ | Rye NY
street: Magnolia Dr | Orchard Ln | Providence Rd | Highland Ave
person: {first} {last}
iban: ##########
phone: ##########
wallet: PAYPAL *{name}
current: Checking
savings: Money Market
card: World Elite Mastercard
"""

ROLES = """
grocer: PUBLIX #1287 | HARRIS TEETER #0342 | KROGER #917 | WEGMANS #084 | THE FRESH MARKET 061 | H-E-B #623 |
  SPROUTS FARMERS MAR | SAMSCLUB #6418 | {last} Farm Stand
dining: CHICK-FIL-A #02291 | PANERA BREAD #601177 P | TST*{last}S BISTRO | RUTH'S CHRIS STEAK HO | CAVA 0213 |
  SQ *{last} BAKEHOUSE | FIRST WATCH - 0412 | UBER *EATS | SEASONS 52 0074519
fuel: BP#9531047 | SUNOCO 0417732800 | QT 1093 | WAWA 8624 | MARATHON PETRO71233
pharmacy: CVS/PHARMACY #07153 | WALGREENS #10388 | {last} Apothecary
clothes: DILLARDS 0471 | TALBOTS 0288 | PETER MILLAR | BLOOMINGDALES #14 | VUORI INC | RALPH LAUREN 0817
online: AMAZON MKTPL*RT4K81 | Amazon.com*ZP27M5 | TARGET.COM * | ZAPPOS.COM | SP BOMBAS | LL BEAN INC
transport: UBER *TRIP HELP.UBER.C | E-ZPASS REBILL | SPOTHERO 844-356 | LAZ PARKING 590214 | LYFT *1 RIDE
home: LOWES #01873* | WILLIAMS-SONOMA 0392 | HOMEGOODS #0655 | {last} ACE HARDWARE | ARHAUS 041
luxury: SAKS FIFTH AVENUE 630 | HERMES OF PARIS | CARTIER 0231 | DAVID YURMAN | GUCCI AMERICA 23
airline: SOUTHWES 5262318 | JETBLUE 2792104 | DELTA AIR 0062277 | ALASKA AIR 0272
hotel: RITZ CARLTON AMELIA | OMNI GROVE PARK INN | VRBO HA4B7T | HILTON HOTELS | THE BROADMOOR
streaming: DISNEY PLUS | GOOGLE *YouTubePremium | Netflix.com | SXM*SIRIUSXM.COM
baby: CARTER'S #0912 | UPPABABY | HAPPIEST BABY SNOO | ALBEE BABY
gift_cards: GIFTCARDMALL.COM | BHN*GIFTCARDS | CASHSTAR EGIFT CARD | TARGET GIFTCARD
gambling: CAESARS SPORTSBOOK | BET365 | HARD ROCK BET | DK*DRAFTKINGS | BETRIVERS
lottery: LOTTO.COM | VA LOTTERY ONLINE
races: CHURCHILL DOWNS | GULFSTREAM PARK RACING
remittance: RIA MONEY TRANSFER | XOOM.COM | WORLDREMIT | WU *WESTERNUNION
crypto: COINBASE.COM~{{CODE:.8}} | CRYPTO.COM~ACH | PAYWARD KRAKEN~TRANSFER | BITSTAMP USA~ACH
cfd: TASTYFX LLC | GAIN CAPITAL FOREX | NINJATRADER CLEARING // ACH | FUNDING
energy: DOMINION ENERGY~BILLPAY | GPC~GPC EFT | FPL DIRECT DEBIT~ELEC PYMT | NATIONAL GRID~UTILITYPAY |
  PIEDMONT N. G.~DRAFT
phone: T-MOBILE~PCS SVC | SPECTRUM~SPECTRUM | VZ WIRELESS VW~VZW WEBPAY | COX COMM~BANKDRAFT
insurer: PURE INSURANCE~PREMIUM | TRAVELERS~PER INSUR | AMICA MUTUAL~INS PREM | MASSMUTUAL LIFE~INS. PREM |
  CINCINNATI INS~INSURANCE
health: HUMANA INC | CIGNA HEALTH | ANTHEM BLUE // INS PYMT | PREMIUM
claim: // CLAIM PMT | HCCLAIMPMT
mortgage: NEWREZ-SHELLPOIN~ACH PMT | FREEDOM~MTG PYMTS | CENLAR~LOAN PAYMT | LOANCARE~MTG PYMT |
  WF HOME MTG~AUTO PAY | {last} Savings Bank~MORTGAGE
landlord: Greystar | Camden Property Trust | {last} Realty Group // Rent
tax: IRS~USATAXPYMT | IRS~USATAXPYMT | STATE DEPT OF REVENUE~EST TAX
tax_refund: IRS TREAS 310~TAX REF | STATE DEPT OF REVENUE~TAXRFD
charity: St Jude Childrens Research | United Way | Habitat for Humanity // Gift
club: LTF*LIFE TIME~MO DUES | {last} Creek Golf Club~MEMBER DUE | YMCA~MEMBERSHIP
school: BLACKBAUD TUITION~SCHOOL PMT | {last} Day School~TUITION | GODDARD SCHOOL~TUITION
car_loan: MBFS.COM~AUTO PAY | HONDA PMT~{{id}} | AUDI FINCL INC~AUTO DEBIT | VOLVO CAR FIN~AUTO FINAN |
  FORD CREDIT~AUTO PYMT
student_loan: AIDVANTAGE~STUDENT LN | SALLIE MAE BANK~SLMLOANPMT | EARNEST~LOAN PMT
card_issuer: AMEX EPAYMENT~ACH PMT | DISCOVER~E-PAYMENT | APPLECARD GSBANK~PAYMENT | CHASE CREDIT CRD~EPAY |
  CITI CARD ONLINE~PAYMENT | BK OF AMER VISA~ONLINE PMT
employer: DELOITTE LLP~PAYRLL DEP | HONEYWELL INTL~PAYROLL | ELI LILLY AND CO~DIR DEP | LEIDOS INC~REG.SALARY |
  {last} Orthopedic Assoc~PAYROLL | INSPERITY~PAYROLL | {last} Engineering~DIRECT DEP
bonus: // PAYROLL | INCENTIVE | BONUS
drawings: {last} Consulting LLC | {last} Dermatology PA | {last} Supply Co // MEMBER DRAW | OWNER PAY | DRAW
dividend: // SHAREHOLDER DIST | DIVIDEND
state_pension: SSA TREAS 310 // XXSOC SEC
pension: DFAS-CLEVELAND~RET NET | OPM1 TREAS 310~XXCIV SERV | STRS OHIO~BENEFITS | PRUDENTIAL~ANNTY PYMT |
  GE PENSION TRUST~PENSION | ATHENE ANNUITY~BENEFIT
tenant: // {d:%B} rent | condo rent | Rent
portfolio: RAYMOND JAMES~BROKERAGE | LPL FINANCIAL~ACH | EDWARD JONES~INVESTMENT | STIFEL NICOLAUS~TRANSFER |
  RW BAIRD & CO~ACH
drawdown: // ACH | TRANSFER | PERIODIC DIST
platform: ROBINHOOD~FUNDS | WEALTHFRONT~EDI PYMNTS | INTERACTIVE BROK~ACH TRANSF | SCHWAB BROKERAGE~MONEYLINK |
  MERRILL EDGE~FUNDS TRFR | {last} Securities~BROKERAGE
retirement: FIDELITY INVESTM~IRA CONTR | EMPOWER~IRA | VANGUARD BUY~INVESTMENT | PRINCIPAL FUNDS~ROTH IRA
retirement_out: // RMD | IRA DIST
deposit: // NEW CD PURCHASE {id} | TRANSFER TO TIME DEPOSIT {id}
deposit_back: // CD CLOSEOUT {id} | MATURED TIME DEPOSIT {id}
fund: Blackstone Real Estate Partners X | iCapital KKR Access Fund LP | {last} Ventures III LP |
  {last} Equity Partners LP // CAPITAL CALL NO {invoice:.1} | CAPITAL CONTRIBUTION {ME}
distribution: // Q DISTRIBUTION | RETURN OF CAPITAL
rival: Glenmede Trust Co | Creative Planning | Rockefeller Capital Mgmt | {last} Private Wealth LLC //
  FFC {ME} | INITIAL FUNDING
other_bank: DISCOVER BANK | CAPITAL ONE | CIT BANK | BARCLAYS BANK DE | SOFI BANK
wallet: VENMO~PAYMENT | PAYPAL~INST XFER
cash_out: // TRANSFER | CASHOUT
self:
cash:
interest: // INTEREST PAID | INTEREST | Interest Credit
overdraft_fee: // OVERDRAFT FEE | OD INTEREST CHARGE
return_fee: // RETURNED ITEM FEE | INSUFFICIENT FUNDS FEE
gift: // Congrats! | bday | - | Merry Christmas
allowance: // monthly | groceries and books | -
spouse: // bills | -
cleaner: // house cleaning | - | thank you
friend: // - | - | lunch | pickleball | lake weekend | my half
stranger: // - | - | - | per our call | fees | for you
maintenance: // alimony | support {d:%b}
repairs: {last} Electric | {last} Pool Service | {last} Tree Care | Roto-Rooter // Invoice {invoice}
trader: {last} Roofing & Gutters | {last} Handyman Svc // - | materials
builder: {last} Custom Homes | {last} Remodeling Inc // Addition draw | Pay app {invoice:.1}
car: Hendrick Porsche | {last} Mercedes-Benz | CarMax // Stock {invoice}
art: Christies Inc | Heritage Auctions | {last} Gallery // Lot {invoice:.3}
wedding: {last} Floral & Events | {last} Vineyard Weddings | Kleinfeld Bridal // reception deposit | balance
funeral: Dignity Memorial | {last} Funeral & Cremation // Contract {invoice}
probate: {last} Trusts & Estates PLLC | {last} Law Office // Probate matter {invoice}
birth: {last} OB/GYN Associates | Womens Hospital Maternity // Acct {invoice}
family_law: Cordell & Cordell | {last} Matrimonial Law | {last} Family Law PLLC // divorce retainer | Retainer
care: ATRIA SENIOR LIVING~RENT | HOME INSTEAD~HOME CARE | {last} Memory Care~RESIDENT
inheritance: Estate of Harold {last} | Lois {last} Rev Trust // FINAL ESTATE DISTRIBUTION | BEQUEST
sale: First American Title Ins Co | Chicago Title Escrow | {last} Law IOLTA // SALE PROCEEDS {STREET}
unknown_firm: Corvanta Partners LLC | Brightmoor Intl Ltd | KLT Ventana Inc // - | INV {invoice}
costly_lender: NETCREDIT | ADVANCE AMERICA | RISE CREDIT | CHECK N GO // PAYMENT | LOAN PYMT
loan_paid_out: // LOAN FUND | LOAN DISB
collector: LVNV Funding | Cavalry Portfolio Svcs | {last} Collection Bureau // File {invoice}
"""

FIFTH_THIRD = """
card: DEBIT CARD PURCHASE AT {NAME:.22}, {TOWN} ON {bought:%m%d%y} FROM CARD#: XXXXXXXXXXXX{card} |
  MERCHANT PAYMENT {NAME:.22} - {id:.6} {TOWN} ON {d:%m%d%y} FROM CARD#: XXXXXXXXXXXX{card}
refund: DEBIT CARD RETURN AT {NAME:.22}, {TOWN} ON {bought:%m%d%y} TO CARD#: XXXXXXXXXXXX{card}
atm: JEANIE WITHDRAWAL AT {id:.6} {TOWN} ON {d:%m%d%y} FROM CARD#: XXXXXXXXXXXX{card}
debit: WEB INITIATED PAYMENT AT {NAME:.16} {MEMO:.10} {ref:.10} {d:%m%d%y} |
  {NAME:.16} {MEMO:.10} {ref:.12} {ME:.22} {d:%m%d%y}
credit: {NAME:.16} {MEMO:.10} XXXXX{id:.4} {ME:.22} {d:%m%d%y}
payroll: EARLY PAY: {NAME:.16} {MEMO:.10} XXXXX{id:.4} {d:%m%d%y} |
  {NAME:.16} {MEMO:.10} {ref:.12} {ME:.22} {d:%m%d%y}
order: 5/3 ONLINE PYMT TO {NAME:.24}- ACCT XXXXXX{id:.4}
cheque: CHECK PAID {serial}
app_out: SENT ZELLE PMT ID {CODE} TO {NAME}
app_in: RECEIVED ZELLE PMT ID {CODE} FROM {NAME}
wire_out: OUTGOING WIRE TRANS {d:%m%d%y} TRN {d:%Y%m%d}{ref:.6} BNF {NAME:.35}[ {MEMO}]
wire_in: INCOMING WIRE TRANS {d:%m%d%y} TRN {d:%Y%m%d}{ref:.6} ORG {NAME:.35}[ {MEMO}]
away_out: WEB INITIATED PAYMENT AT {VIA:.16} TRANSFER {ref:.10} {ME:.22} {d:%m%d%y}
away_in: {VIA:.16} TRANSFER {ref:.10} {ME:.22} {d:%m%d%y}
to_own: 5/3 ONLINE TRANSFER TO {ACCOUNT}: XXXXXX{last4} REF # 0{ref:.10}
from_own: 5/3 ONLINE TRANSFER FROM {ACCOUNT}: XXXXXX{last4} REF # 0{ref:.10}
returned: RETURNED ITEM {NAME:.16} {MEMO:.10} {d:%m%d%y}
card_paid: PAYMENT RECEIVED - THANK YOU
"""

TRUIST = """
card: {NAME:.22} {bought:%m-%d} {TOWN} {card} DEBIT CARD PURCHASE
refund: {NAME:.22} {bought:%m-%d} {TOWN} {card} DEBIT CARD RETURN
atm: {d:%m-%d-%y} {card} {TOWN} TRUIST ATM CASH WITHDRAWAL |
  {d:%m-%d-%y} {card} {TOWN} ATM NETWORK CASH WITHDRAWAL
debit: {MEMO:.10} {NAME:.16} {id:.4} {ME:.22} ACH DEBIT | {MEMO:.10} {NAME:.16} {ref:.12} INTERNET PAYMENT
credit: {MEMO:.10} {NAME:.16} {id:.4} {ME:.22} ACH CREDIT
order: ONLINE PMT {NAME:.24} CKF{ref:.9}POS TRUIST ONLINE BILL PAYMENT
cheque: CHECK #{serial}
app_out: {name} PAYMENT ID BBT{ref:.9} ZELLE PAYMENT TO
app_in: {NAME} PAYMENT ID {CODE} ZELLE PAYMENT FROM
wire_out: WIRE REF# {d:%Y%m%d}-000{ref:.5} CDT: {NAME:.35}[ {MEMO}] OUTGOING WIRE TRANSFER
wire_in: WIRE REF# {d:%Y%m%d}-000{ref:.5} DBT: {NAME:.35}[ {MEMO}] INCOMING WIRE TRANSFER
away_out: TRANSFER {VIA:.16} {id:.4} {ME:.22} ACH DEBIT
away_in: TRANSFER {VIA:.16} {id:.4} {ME:.22} ACH CREDIT
to_own: ONLINE TO ****{last4} - TRUIST ONLINE TRANSFER | MOBILE TO ****{last4} - TRUIST ONLINE TRANSFER
from_own: ONLINE FROM ****{last4} - TRUIST ONLINE TRANSFER | MOBILE FROM ****{last4} - TRUIST ONLINE TRANSFER
returned: {MEMO:.10} {NAME:.16} {id:.4} RETURNED ITEM
card_paid: PAYMENTS - THANK YOU
"""

CITIZENS = """
card: {card} DBT PURCHASE - {ref:.6} {NAME:.18} {TOWN} | {card} POS DEBIT - {ref:.6} {NAME:.18} {TOWN}
refund: {card} DBT RETURN - {ref:.6} {NAME:.18} {TOWN}
atm: {card} ATM CASH - MW{id:.4} CITIZENS {TOWN}
debit: {NAME:.16} {MEMO:.10} {d:%y%m%d} {ref:.12}
credit: {NAME:.16} {MEMO:.10} {d:%y%m%d} {id}
order: {NAME:.16} ONLINE PMT {d:%y%m%d} CKF{ref:.9}POS
cheque: Check {serial}
app_out: ZELLE PAYMENT TO {NAME} {CODE}
app_in: ZELLE PAYMENT FROM {NAME} {CODE}
wire_out: OUTGOING WIRE TRANSFER (MTS NO.{d:%y%m%d}{ref:.6}) {NAME:.35}[ {MEMO}]
wire_in: INCOMING WIRE TRANSFER (MTS NO.{d:%y%m%d}{ref:.6}) {NAME:.35}[ {MEMO}]
away_out: {VIA:.16} EXT TRNSFR {d:%y%m%d} {ME:.15}
away_in: {VIA:.16} EXT TRNSFR {d:%y%m%d} {ME:.15}
to_own: ONLINE TRANSFER TO {ACCOUNT} XXXXXX{last4}
from_own: ONLINE TRANSFER FROM {ACCOUNT} XXXXXX{last4}
returned: RETURNED ITEM {NAME:.16} {MEMO:.10} {d:%y%m%d}
card_paid: PAYMENT THANK YOU
on_card: {NAME:.22} {TOWN}
"""

USAA = """
card: DEBIT CARD PURCHASE {bought:%m%d%y} {ref:.10} {NAME:.25} {TOWN} |
  POS DEBIT {d:%m%d%y} {ref:.10} {NAME:.25} {TOWN}
refund: DEBIT CARD REFUND {bought:%m%d%y} {ref:.10} {NAME:.25} {TOWN}
atm: ATM DB NONLOCAL {d:%m%d%y} {ref:.10} {STREET} {TOWN}
debit: ACH DEBIT {d:%m%d%y} {NAME:.16} {MEMO:.10} ***********{id:.4}
credit: ACH CREDIT {d:%m%d%y} {NAME:.16} {MEMO:.10} ***********{id:.4}
order: USAA BILL PAY {NAME:.28} ***********{id:.4}
cheque: CHECK # 000000{serial}
app_out: USAA DEBIT Zelle: {name} {ref:.10}
app_in: USAA CREDIT Zelle: {name} {ref:.10}
wire_out: WIRE TRANSFER DEBIT {d:%m%d%y} {NAME:.35}[ {MEMO}]
wire_in: WIRE TRANSFER CREDIT {d:%m%d%y} {NAME:.35}[ {MEMO}]
away_out: USAA FUNDS TRANSFER DB TO {me} {VIA} CHECKING #{id:.4}, CONF# {ref:.10}
away_in: USAA FUNDS TRANSFER CR FROM {me} {VIA} CHECKING #{id:.4}, CONF# {ref:.10}
to_own: TO ******{last4} - USAA FUNDS TRANSFER DB
from_own: FROM ******{last4} - USAA FUNDS TRANSFER CR
returned: ACH RETURN NSF {d:%m%d%y} {NAME:.16} {MEMO:.10}
card_paid: AUTOMATIC PAYMENT - THANK YOU
"""

MORGAN_STANLEY = """
card: Debit Card {NAME:.25} {TOWN}
refund: Debit Card Credit {NAME:.25} {TOWN}
atm: ATM Withdrawal {STREET} {TOWN}
debit: Automated Payment {NAME:.16} {MEMO:.10} AUTOMATIC BILL PAYMENT
credit: Funds Received {NAME:.16} {MEMO:.10} DIRECT DEP FUNDS RECVD
order: Bill Payment {NAME:.32} ONLINE BILL PAY[ {MEMO}]
cheque: Check {serial}
app_out: Zelle Payment TO {NAME} CONFIRMATION # {ref:.9}[ {MEMO}]
app_in: Zelle Payment FROM {NAME} CONFIRMATION # {ref:.9}[ {MEMO}]
wire_out: Withdrawal WIRED FUNDS SENT BENE: {NAME:.35} ACCT: XXXXXX{id:.4}[ {MEMO}]
wire_in: Funds Received WIRED FUNDS RECEIVED {NAME:.35}[ {MEMO}]
away_out: Online Transfer FUNDS PAID ACH TO {VIA} {ME} XXXX{id:.4}
away_in: Online Transfer FUNDS RECEIVED ACH FROM {VIA} {ME} XXXX{id:.4}
to_own: Cash Transfer FUNDS TRANSFERRED CONFIRMATION # {ref:.9} TO XXX-XX{last4}
from_own: Cash Transfer FUNDS TRANSFERRED CONFIRMATION # {ref:.9} FROM XXX-XX{last4}
returned: Automated Payment RETURNED INSUFFICIENT FUNDS {NAME:.16} {MEMO:.10}
card_paid: AUTOPAY PAYMENT - THANK YOU
"""

BANKS = [
    Bank("Fifth Third Bank", FIFTH_THIRD),
    Bank("Truist", TRUIST),
    Bank("Citizens Bank", CITIZENS),
    Bank("USAA Federal Savings Bank", USAA, mcc=True),
    Bank("Morgan Stanley Private Bank", MORGAN_STANLEY),
]
HABITS = {"bill": "debit", "person_out": "app_out", "person_standing": "app_out", "person_in": "app_in"}
REGIONS = [Region(WORDS, ROLES, BANKS, HABITS, twice_monthly=0.65)]
