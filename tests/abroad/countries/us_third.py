"""The United States, a third time: five more banks' styles.

Simulated and model-written, without sight of the product. All people and local firms are invented.
The card and ACH rows of PNC, U.S. Bank and Capital One, and TD's card rows, follow the shapes seen in public
importers and their tests. Their other rows, and all of Northern Trust's, are from the model's memory.
"""

from ..wording import Bank, Region

CURRENCY, SCALE = "USD", 1.15

WORDS = """
first: Alan | Alice | Andrew | Anita | Barbara | Bruce | Carol | Charles | Deborah | Douglas | Elizabeth |
  Edward | Frances | Gregory | Grace | Helen | Howard | Judith | Jonathan | Margaret | Miguel | Nancy | Neil |
  Rebecca | Raj | Theodore | Teresa | Virginia | William
last: Abernathy | Albright | Banerjee | Bancroft | Calloway | Caruso | Delgado | DiNapoli | Ellsworth |
  Feldman | Fitzgerald | Gallagher | Hollis | Huang | Kaplan | Kowalski | Langford | McAllister | McBride |
  Nakamura | Nguyen | O'Connell | Prescott | Quinlan | Rutledge | Schaefer | Thornton | Weiss | Winslow | Yoon
town: Bryn Mawr PA | Sewickley PA | Winnetka IL | Edina MN | Summit NJ | McLean VA | Scottsdale AZ |
  Vero Beach FL | Rye NY | Bethesda MD
street: Orchard Ln | Prospect Ave | Old Mill Rd | Linden Dr
person: {first} {last}
iban: ############
phone: ###-###-####
wallet: PAYPAL *{name}
current: Checking
savings: Money Market
card: Credit Card
"""

ROLES = """
grocer: WEGMANS #047 | PUBLIX #1264 | HARRIS TEETER #0338 | THE FRESH MARKET 091 | SPROUTS FARMERS MKT |
  IC* INSTACART | {last} Butcher Shop
dining: TST* {last}'s Bistro | SQ *{last} Bakehouse | RUTH'S CHRIS STEAK | SWEETGREEN | PANERA BREAD #20418 |
  SEASONS 52 0074 | GRUBHUB*THAI ORCHID | PEET'S #11804
fuel: SUNOCO 0364728100 | BP#9538172 | WAWA 8117 | MARATHON PETRO14622 | TESLA SUPERCHARGER US
pharmacy: WALGREENS STORE 7741 | CVS/PHARM 09127 | {last} Apothecary
clothes: BLOOMINGDALES #022 | TALBOTS 0183 | SP VUORI | RALPH LAUREN 814 | PETER MILLAR | L.L.BEAN INC
online: AMAZON MKTPL*R74KD2 | Amazon.com*ZP0Q81 | TARGET.COM | ZAPPOS.COM | WILLIAMS-SONOMA.COM
transport: E-Z PASS REBILL | UBER TRIP HELP.UBER.COM | SPOTHERO 844-356-8054 | LAZ PARKING 590212
home: LOWES #01873 | RH 128 GALLERY | {last} Ace Hardware | ROOM & BOARD | THE CONTAINER STORE
luxury: CARTIER BOUTIQUE | HERMES OF PARIS | SAKS FIFTH AVENUE 601 | DAVID YURMAN | BERGDORF GOODMAN
airline: JETBLUE 27921 | SOUTHWES 52624 | ALASKA AIR 02721 | BRITISH A 12521
hotel: RITZ-CARLTON | THE BROADMOOR | VRBO HA7K2M | WALDORF ASTORIA | ROSEWOOD HOTELS
streaming: Disney Plus | GOOGLE *YouTubePremium | SXM*SIRIUSXM.COM/ACCT | PARAMOUNT+
baby: CARTER'S #0915 | SP UPPABABY | HAPPIEST BABY SNOO
gift_cards: GIFT CARD MALL | TARGET GIFTCARDS | BHN*GIFTCARDS
gambling: CAESARS SPORTSBOOK | FANATICS SPORTSBOOK | BETRIVERS | HARD ROCK BET | BET365
lottery: PA ILOTTERY | LOTTO.COM
races: CHURCHILL DOWNS TICKETS | MONMOUTH PARK RACETRACK
remittance: XOOM.COM | RIA MONEY TRANSFER | WORLDREMIT | WU*WESTERNUNION
crypto: COINBASE.COM~{{CODE:.8}} | CRYPTO.COM~PURCHASE | SWAN BITCOIN~ACH | BINANCE.US~DEPOSIT
cfd: TASTYFX LLC~FOREX | NINJATRADER CLR~FUTURES | FOREX.COM GAIN~MARGIN
energy: PECO ENERGY~BILLPAY | DOMINION ENERGY~BILLPAY | COMED~PAYMENTS | FPL DIRECT DEBIT~ELEC PYMT |
  PUBLIC SERVICE~PSEG
phone: T-MOBILE~PCS SVC | SPECTRUM~SPECTRUM | COX COMM~BANKDRAFT | VZ WIRELESS VE~VZW WEBPAY
insurer: PURE INSURANCE~PREMIUM | TRAVELERS~PER INSUR | AMICA MUTUAL~INS PAYMNT | CINCINNATI INSUR~INS.PREM |
  MASSMUTUAL LIFE~INS PREM
health: CIGNA HEALTH | HIGHMARK INC | HUMANA, INC. | CAREFIRST BCBS // INS PYMT | PREMIUM
claim: // CLAIM PMT | MED REIMB
mortgage: NEWREZ-SHELLPOIN~ACH PMT | FREEDOM~MTG PYMTS | CENLAR~MTGE PYMT | TRUIST MORTG~OLB MTGPMT |
  WF HOME MTG~AUTO PAY | {last} Svgs Bank~MORTGAGE
landlord: Bozzuto Management | Equity Residential | {last} Realty Rentals // RENT
tax: IRS~USATAXPYMT | US TREASURY IRS~USATAXPYMT | ST DEPT REVENUE~EST TAX
tax_refund: IRS TREAS 310~TAX REF | ST DEPT REVENUE~TAXREFUND
charity: St Jude Childrens Hospital | Doctors Without Borders | The Nature Conservancy | United Way // GIFT
club: LIFE TIME~MO DUES | {last} Yacht Club~MEMBER DUE | {last} Golf Club~CLUB DUES
school: BLACKBAUD TUITION | {last} Day School | {last} Prep School // TUITION
car_loan: MBFS.COM~AUTO PAY | PORSCHE FINCL~LOAN PYMT | HONDA PMT~AUTO LOAN | AUDI FINCL, INC.~AUTO DEBIT |
  VOLVO CAR FIN~AUTO FINAN
student_loan: AIDVANTAGE~STUDNTLOAN | SALLIE MAE BANK~SLMLOANPMT | EARNEST~STUDENT LN | EDFINANCIAL~STUDNTLOAN
card_issuer: AMEX EPAYMENT~ACH PMT | DISCOVER~E-PAYMENT | APPLECARD GSBANK~PAYMENT |
  CITI CARD ONLINE~PAYMENT |
  BK OF AMER VISA~ONLINE PMT | CHASE CREDIT CRD~EPAY
employer: MEDTRONIC INC~PAYROLL | DELOITTE LLP~PAYRLL DEP | MERCK SHARP DOHME~DIR DEP |
  LOCKHEED MARTIN~PAYROLL |
  {last} Robotics~GUSTO PAY | {last} Logistics~SALARY | UPMC~REG SALARY
bonus: // PAYROLL | INCENTIVE | BONUS PAY
drawings: {last} Ortho PLLC | {last} Law LLP | {last} Supply Co // MBR DRAW | OWNER PAY | DRAW
dividend: // SHRHLD DIV | DIVIDEND
state_pension: SSA TREAS 310 // XXSOC SEC
pension: OPM1 TREAS 310~XXCIV SERV | DFAS-CLEVELAND~RET NET | NYSLRS~PENSION | PRUDENTIAL~ANNTY PYMT |
  IBM PENSION PLAN~BENEFIT | NEW YORK LIFE~ANNUITY
tenant: // {d:%B} rent | carriage house rent | RENT
portfolio: RAYMOND JAMES~BROKERAGE | MORGAN STANLEY~ACH | LPL FINANCIAL~TRANSFER | UBS FINSVC~EFT |
  EDWARD JONES~INVESTMENT | {last} Securities~BROKERAGE
drawdown: // TRANSFER | PERIODIC | INVESTMENT | CLIENT REQ
platform: WEALTHFRONT~EDI PYMNTS | ROBINHOOD~FUNDS | INTERACTIVE BROK~ACH TRANSF | MERRILL EDGE~FUNDS TRFR |
  SCHWAB BROKERAGE~MONEYLINK | DODGE & COX~INVESTMENT
retirement: FIDELITY INVESTM~IRA CONTR | EMPOWER~IRA | VOYA~ROTH IRA | ASCENSUS TRUST~SEP IRA |
  PRINCIPAL~IRA CONTR
retirement_out: // RMD | IRA DIST
deposit: // NEW CD OPENING DEPOSIT {id} | TIME DEPOSIT PURCHASE {id}
deposit_back: // CD CLOSING WITHDRAWAL PROCEEDS {id} | TIME DEPOSIT MATURED {id}
fund: Blackstone Capital Partners IX LP | iCapital KKR Access Fund LP | {last} Ventures III LP |
  {last} Real Estate Fund II // CAPITAL CALL {d:%b %Y} | DRAWDOWN NOTICE {invoice:.2} | CAPITAL CONTRIBUTION
distribution: // DISTRIBUTION {d:%b %Y} | RETURN OF CAPITAL | LP DISTRIBUTION
rival: Glenmede Trust Co | Brown Brothers Harriman | Rockefeller Capital Mgmt | {last} Investment Counsel //
  FFC {ME} | INITIAL FUNDING | FURTHER CREDIT ACCT {id:.8}
other_bank: DISCOVER BANK | BARCLAYS US | CIT BANK | USAA FSB | SOFI BANK
wallet: VENMO~PAYMENT | PAYPAL~INST XFER
cash_out: // CASHOUT | TRANSFER
self:
cash:
interest: // INTEREST PAID | Interest Credit | Monthly Interest Paid
overdraft_fee: // OVERDRAFT FEE | OD INTEREST CHARGE
return_fee: // RETURNED ITEM FEE (NSF)
gift: // congrats! | for the kids | with love | -
allowance: // monthly | spending money | -
spouse: // bills | house acct | -
cleaner: // house cleaning | thank you | -
friend: // lunch | pickleball | my half | wine | - | -
stranger: // - | - | - | personal | per our call | for the fees
maintenance: // alimony | {d:%b} child support
repairs: {last} Electric | {last} Tree Service | {last} Pool Care // Invoice {invoice}
trader: {last} Roofing & Gutter | {last} Chimney Repair // - | balance due | materials
builder: {last} Custom Homes | {last} Contracting Inc // addition pay app {invoice:.1} |
  master bath renovation
car: {last} Porsche | Mercedes-Benz of {town} | {last} Volvo Cars // stock no {invoice}
art: Christies Inc | Heritage Auctions | {last} Galleries // sale {invoice} lot {id:.3}
wedding: {last} Floral & Events | {last} Wedding Photo | {last} Farm Weddings // wedding deposit | reception
funeral: {last} Funeral Chapel | Dignity Memorial | {last} Cremation Svc // contract {invoice}
probate: {last} Trusts & Estates Law | Register of Wills // probate fees
birth: {last} OB-GYN Assoc | {last} Maternity Center // labor and delivery
family_law: {last} Matrimonial Law | {last} Divorce Mediation // retainer | matter {invoice}
care: ATRIA SENIOR LIVING~RESIDENT | HOME INSTEAD~HOME CARE | {last} Memory Care~ASSTD LIV
inheritance: Estate of Harold {last} | Lois {last} Trust // BEQUEST | FINAL ESTATE DISTRIBUTION
sale: First American Title Ins Co | Chicago Title Company | {last} Abstract LLC //
  NET PROCEEDS SALE OF {STREET}
unknown_firm: Brelmont Enterprises LLC | Oxalane International Ltd | KVT Associates Inc // - | INV {invoice}
costly_lender: NETCREDIT | RISE CREDIT | ADVANCE AMERICA | ACE CASH EXPRESS | {last} Payday Loan // PAYMENT
loan_paid_out: // LOAN FUND | LOAN DISB
collector: LVNV Funding LLC | Transworld Systems | Jefferson Capital Systems | {last} Collection Agency //
  FILE {id:.8}
"""

PNC = """
card: {NAME:.22} {TOWN} DEBIT CARD PURCHASE xxxxxxxxxxxxxxxx{card} |
  {NAME:.15} {TOWN} POS PURCHASE POSxxxx{id:.4} xxx{ref:.4}
refund: {NAME:.22} {TOWN} DEBIT CARD CREDIT xxxxxxxxxxxxxxxx{card}
atm: {STREET} {TOWN} ATM WITHDRAWAL PNCPX{id:.4} xxx{ref:.4}
debit: {NAME:.16} {MEMO:.10} ACH DEBIT xxxxxxxxxxx{ref:.4} |
  {NAME:.16} {MEMO:.10} ACH WEB-RECUR xxxxxx{ref:.4}
credit: {NAME:.16} {MEMO:.10} ACH CREDIT xxxxxxxxxxx{ref:.4}
order: ONLINE PAYMENT TO {NAME:.32} xxxxx{id:.4}
cheque: CHECK {serial} xxxxx{ref:.4}
app_out: ZEL TO {name}
app_in: ZEL FROM {NAME}
wire_out: DOMESTIC WIRE OUT {d:%y}{CODE:.10} {NAME:.35}[ {MEMO}]
wire_in: DOMESTIC INCOMING WIRE {d:%y}{CODE:.10} {NAME:.35}[ {MEMO}]
away_out: {VIA:.16} TRANSFER ACH WEB {ME:.15}
away_in: {VIA:.16} TRANSFER ACH CREDIT {ME:.15}
to_own: ONLINE TRANSFER TO XXXXX{last4}
from_own: ONLINE TRANSFER FROM XXXXX{last4}
returned: REVERSE ACH DEBIT {NAME:.16} EFFECTIVE {d:%m-%d-%y}
card_paid: AUTO PAYMENT - THANK YOU
"""

US_BANK = """
card: Debit Purchase - VISA On {bought:%m%d%y} {TOWN} {NAME:.16} REF # {ref}{id:.7} |
  Debit Purchase {ref:.6} {NAME:.16} {TOWN} On {bought:%m%d%y} ILK1TERM REF {ref:.12}
refund: Debit Purchase Ret - VISA On {bought:%m%d%y} {TOWN} {NAME:.16} REF # {ref}{id:.7}
atm: ATM Withdrawal US BANK {TOWN} Serial No. {ref:.12}SUS4T{id:.3}
debit: Electronic Withdrawal To {NAME:.16} REF={d:%y%j}{ref:.10}N00 {id}{MEMO:10.10}{ref:.8} |
  Web Authorized Pmt {NAME:.16} REF={d:%y%j}{ref:.10}N00 {id}{MEMO:.10}
credit: Electronic Deposit From {NAME:.16} REF={d:%y%j}{ref:.10}N00 {id}{MEMO:10.10}{ref:.6}
order: Internet Banking Payment To {NAME:.32}
cheque: Check {serial}
app_out: Zelle Instant PMT To {name} On {d:%m/%d/%y} PMT ID=USB{code:.9}
app_in: Zelle Instant PMT From {NAME} On {d:%m/%d/%y} PMT ID=WFCT0{CODE:.7}
wire_out: Wire Debit REF{ref:.6} JPMCHASE NYC {d:%y%m%d}B{CODE:.5} BNF={NAME:.35}[ OBI={MEMO}]
wire_in: Wire Credit REF{ref:.6} BK AMER NYC {d:%y%m%d}B{CODE:.5} ORG={NAME:.35}[ OBI={MEMO}]
away_out: Electronic Withdrawal To {VIA:.16} REF={d:%y%j}{ref:.10}N00 {id}TRANSFER {ME:.15}
away_in: Electronic Deposit From {VIA:.16} REF={d:%y%j}{ref:.10}N00 {id}TRANSFER {ME:.15}
to_own: Mobile Banking Transfer To Account {iban}
from_own: Internet Banking Transfer From Account {iban}
returned: Returned Withdrawal {NAME:.16} REF={d:%y%j}{ref:.10}N00
card_paid: PAYMENT THANK YOU
"""

TD = """
card: DBCRD PUR AP, *****3004{card}, AUT {bought:%m%d%y} VISA DDA PUR AP {NAME:.25} {TOWN} |
  DEBIT POS, *****3004{card}, AUT {bought:%m%d%y} DDA PURCHASE {NAME:.22} {TOWN}
refund: DEBIT CARD CREDIT, *****3004{card}, AUT {bought:%m%d%y} VISA DDA REF {NAME:.25} {TOWN}
atm: TD ATM DEBIT, *****3004{card}, AUT {d:%m%d%y} DDA WITHDRAW {STREET} {TOWN}
debit: ACH DEBIT, {NAME:.16} {MEMO:.10} ****{id:.8} | ELECTRONIC PMT-WEB, {NAME:.16} {MEMO:.10} {ref:.10}
credit: ACH DEPOSIT, {NAME:.16} {MEMO:.10} ****{ref:.10}
order: TD BILL PAY SERV, {NAME:.32} ONLINE PMT TDB****{id:.5}POS
cheque: CHECK # {serial}
app_out: TD ZELLE SENT, {ref:.6}P0{CODE:.4} Zelle {NAME}
app_in: TD ZELLE RECEIVED, {ref:.6}L0{CODE:.4} Zelle {NAME}
wire_out: WIRE TRANSFER OUTGOING, {name:.35}
wire_in: WIRE TRANSFER INCOMING, {NAME:.35}
away_out: ELECTRONIC PMT-WEB, {VIA:.16} TRANSFER {ME:.15}
away_in: ACH DEPOSIT, {VIA:.16} TRANSFER {ME:.15}
to_own: eTransfer Debit, Online Xfer Transfer to {ACCOUNT} {id:.6}{last4}
from_own: eTransfer Credit, Online Xfer Transfer from {ACCOUNT} {id:.6}{last4}
returned: ACH RETURNED ITEM, {NAME:.16} {MEMO:.10}
card_paid: PAYMENT RECEIVED - THANK YOU
"""

CAPITAL_ONE = """
card: Debit Card Purchase - {NAME:.25} {TOWN} | Digital Card Purchase - {NAME:.25} {TOWN}
refund: 360 Checking Card Adjustment Signature (Credit) {NAME:.25} {TOWN}
atm: ATM Withdrawal - ALLPOINT {CODE:.8} {TOWN}
debit: Withdrawal from {NAME:.16} {MEMO:.10}
credit: Deposit from {NAME:.16} {MEMO:.10}
order: Bill payment to {name:.32}
cheque: Check #{serial} Cashed
app_out: Zelle money sent to {NAME}
app_in: Zelle money received from {NAME}
wire_out: Wire Withdrawal to {NAME:.35}[ - {memo}]
wire_in: Wire Deposit from {NAME:.35}[ - {memo}]
away_out: Preauthorized Withdrawal to {VIA} savings account XXXXXX{id:.4}
away_in: Preauthorized Deposit from {VIA} savings account XXXXXX{id:.4}
to_own: Withdrawal to {account} XXXXXXX{last4}
from_own: Deposit from {account} XXXXXXX{last4}
returned: Withdrawal from {NAME:.16} {MEMO:.10} was returned - insufficient funds
card_paid: AUTOPAY PYMT
on_card: {NAME:.25}
"""

NORTHERN_TRUST = """
card: POS PURCHASE TERMINAL {id:.8} {NAME:.25} {TOWN} {bought:%m-%d-%y} XXXXXXXXXXXX{card}
refund: POS REFUND TERMINAL {id:.8} {NAME:.25} {TOWN} {bought:%m-%d-%y} XXXXXXXXXXXX{card}
atm: ATM CASH WITHDRAWAL TERMINAL NT{id:.4} {TOWN} {d:%m-%d-%y} {time} XXXXXXXXXXXX{card}
debit: ACH Debit {NAME:.16} {MEMO:.10} {ref:.9} {d:%m/%d} {id} PPD
credit: ACH Deposit {NAME:.16} {MEMO:.10} {ref:.9} {d:%m/%d} {id} PPD
order: Bill Payment {name:.32}[ Memo: {memo}]
cheque: Check Paid #{serial}
app_out: Zelle Debit {NAME}[ {memo}] {ref:.10}
app_in: Zelle Credit {NAME}[ {memo}] {ref:.10}
wire_out: Outgoing Domestic Wire #{ref:.9} To {NAME:.35}[ Ref: {MEMO}]
wire_in: Incoming Domestic Wire #{ref:.9} From {NAME:.35}[ Ref: {MEMO}]
away_out: ACH Debit {VIA:.16} EXT TRNSFR {ME:.22} {d:%m/%d} WEB
away_in: ACH Deposit {VIA:.16} EXT TRNSFR {ME:.22} {d:%m/%d} PPD
to_own: Private Passport Transfer To {account} XXXXXX{last4}
from_own: Private Passport Transfer From {account} XXXXXX{last4}
returned: Returned ACH Debit NSF {NAME:.16} {MEMO:.10}
card_paid: PAYMENT THANK YOU
"""

BANKS = [
    Bank("PNC Bank", PNC),
    Bank("U.S. Bank", US_BANK, mcc=True),
    Bank("TD Bank", TD),
    Bank("Capital One", CAPITAL_ONE),
    Bank("Northern Trust", NORTHERN_TRUST),
]
HABITS = {"bill": "debit", "person_out": "app_out", "person_standing": "app_out", "person_in": "app_in"}
REGIONS = [Region(WORDS, ROLES, BANKS, HABITS, twice_monthly=0.65)]
