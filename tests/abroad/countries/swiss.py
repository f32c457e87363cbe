"""Switzerland, in German and in French: two Swiss banks' styles in each, a German one and a French one."""

from ..wording import Bank, Region

CURRENCY, SCALE = "CHF", 1.0

WORDS = """
iban: CH#######0000########
phone: +4179#######
wallet: PAYPAL *{name}
"""

WORDS_DE = """
first: Urs | Ursula | Beat | Barbara | Markus | Monika | Martin | Regula | Reto | Hans-Peter | Heidi | Jürg |
  Julia | Stefan | Silvia | Andreas | Anna | Christoph | Claudia | Thomas | Tanja
last: Meier | Meierhofer | Schmid | Schmidlin | Keller | Kellenberger | Brunner | Bruderer | Steiner |
  Steinmann | Hofer | Hofstetter | Zürcher | Zürrer | Bachmann | Bachofen | Müller | Müllhaupt | Baumann |
  Baumgartner | Widmer | Widler | Gerber | Germann | Aebi | Aebischer
town: Zürich | Zug | Küsnacht | Basel | Luzern | Bern | Winterthur | St. Gallen
street: Seestrasse | Bahnhofstrasse | Dorfstrasse | Rebweg | Lindenplatz
person: {first} {last} | {last} {first} | {last}, {first} | {initial}. {last}
current: Privatkonto
savings: Sparkonto
card: Kreditkarte
"""

WORDS_FR = """
first: Jean | Jacques | Josiane | Marie | Marc | Michel | Pierre | Pascale | Claude | Céline | François |
  Françoise | Anne-Laure | Alain | Sylvie | Stéphane | Nicolas | Nathalie | Laurent | Lucie
last: Favre | Favrod | Rochat | Roche | Martin | Martinet | Bonvin | Bonnard | Perrin | Perret | Dubois |
  Dubuis | Chappuis | Chapuisat | Girard | Girod | Monnier | Monney | Berthoud | Bernasconi | Décosterd |
  Décaillet | Maillard | Maillefer
town: Genève | Lausanne | Nyon | Vevey | Neuchâtel | Fribourg | Sion | Morges
street: Rue du Lac | Avenue de la Gare | Chemin des Vignes | Route de Chêne
person: {first} {last} | {last} {first} | {last}, {first} | {initial}. {last}
current: Compte privé
savings: Compte épargne
card: Carte de crédit
"""

ROLES = """
fuel: Migrol Service | Shell | Avia | Tamoil
online: Digitec Galaxus | Zalando | Amazon.de | Ricardo | Brack.ch
home: IKEA | Jumbo | Pfister | Interdiscount
luxury: Bucherer | Cartier | Louis Vuitton | Hermès
airline: Swiss Intl Air Lines | Edelweiss Air | easyJet
hotel: Booking.com | Grand Hotel Zermatterhof | Hotel Eden Roc | Airbnb
streaming: Netflix.com | Spotify | Apple.com/bill
remittance: Western Union | MoneyGram | Ria Money Transfer
crypto: Bitcoin Suisse AG | Payward Kraken | Bitpanda GmbH // {id}
cfd: IG Bank SA | Plus500 | Dukascopy Bank SA // CFD {id:.6} | FX Margin {id:.6}
other_bank: Migros Bank | Bank Cler | Valiant
self:
cash:
"""

ROLES_DE = """
grocer: Migros M {town} | Coop-2218 | Denner | Bäckerei {last} | Metzgerei {last}
dining: Restaurant Rössli | Confiserie Sprüngli | SumUp *Café {last} | Ristorante Da Nino |
  Wirtschaft zur Post
pharmacy: Amavita Apotheke | Drogerie {last}
clothes: Globus | PKZ | Manor | Ochsner Sport
transport: SBB CFF FFS | SBB Mobile | Parkhaus Altstadt | Taxi {last}
baby: Baby-Walz | Babycenter {last} | Baby-Rose
gift_cards: Geschenkkarten.ch | Guthaben.ch Gutscheine | Startselect Giftcard
gambling: mycasino.ch | Swiss Casinos Online | jackpots.ch
lottery: Swisslos
races: Pferderennen Frauenfeld | White Turf St. Moritz
energy: EKZ | BKW Energie AG | CKW AG // Strom Akonto | Rechnung {invoice}
phone: Swisscom (Schweiz) AG | Sunrise GmbH | Salt Mobile SA // Rechnung {d:%m.%Y} | -
insurer: Die Mobiliar | AXA Versicherungen AG | Zürich Versicherung // Police {id:.7}
health: CSS Kranken-Versicherung AG | Helsana | SWICA | Sanitas // Prämie {d:%m.%Y} | KVG/VVG
claim: // Rückerstattung Leistungsabrechnung
mortgage: Raiffeisenbank {town} | Swiss Life AG | Hypothekarbank Lenzburg // Hypothekarzins | Hypothek {id:.6}
landlord: Wincasa AG | Livit AG | {last} Immobilien AG // Miete | Mietzins
tax: Steueramt {town} | Kantonale Steuerverwaltung // Staats- und Gemeindesteuern | Akonto {d:%Y}
tax_refund: Kantonale Steuerverwaltung // Steuerrückerstattung
charity: Rega | Schweizer Berghilfe | Caritas Schweiz // Spende
club: Golfclub {town} | Migros Fitnesspark // Mitgliederbeitrag
school: Freies Gymnasium | Privatschule {last} // Schulgeld
car_loan: AMAG Leasing AG | BMW Finanzdienstleistungen | Cembra Money Bank AG //
  Autokredit Rate | Fahrzeug {id:.6}
card_issuer: Viseca Card Services SA | Swisscard AECS GmbH | Cornèrcard | UBS Card Center //
  Monatsrechnung | Kartenabrechnung | -
employer: {last} Pharma AG | {last} Maschinenbau AG | Alpina Rück AG // Lohn {d:%m.%Y} | Salär | Gehalt
bonus: // Bonus | Gratifikation
drawings: Praxis Dr. {last} AG | {last} Architekten GmbH // Privatbezug | Bezug Inhaber
dividend: // Dividende {d:%Y}
state_pension: SVA Ausgleichskasse | Ausgleichskasse {town} // AHV-Rente | Altersrente AHV
pension: Pensionskasse {last} AG | BVK | Publica // Altersrente | Rente {d:%m.%Y}
benefit: Familienausgleichskasse // Kinderzulage
tenant: // Miete Wohnung | Mietzins 2. OG
portfolio: Bank Vontobel AG | Bank Julius Bär & Co. AG // Depot {id:.7} | Einlage Vermögensverwaltung
drawdown: // Entnahme Depot {id:.7} | Ertragsauszahlung Depot
platform: Swissquote Bank AG | True Wealth AG | Saxo Bank | Selma Finance // Depot {id:.6} | ETF-Sparplan | -
retirement: Terzo Vorsorgestiftung VIAC | finpension 3a Vorsorgestiftung | Vorsorgestiftung Sparen 3 //
  Säule 3a | -
retirement_out: // Kapitalbezug Vorsorgekonto
deposit: // Festgeldanlage Nr. {id:.7} | Eröffnung Festgeld {id:.7}
deposit_back: // Rückzahlung Festgeld Nr. {id:.7}
fund: {last} Private Equity IV KmGK | Helvetic Growth Fund II LP // Kapitalabruf | Capital Call {invoice}
distribution: // Ausschüttung
rival: {last} Vermögensverwaltung AG | LGT Bank (Schweiz) AG | VZ Depotbank AG // Neues Mandat Depot {id:.6}
wallet: PayPal Europe S.a.r.l. // Ihr Einkauf {ref:.10}
cash_out: // Abbuchung vom PayPal-Konto
interest: // Habenzins | Zinsgutschrift
overdraft_fee: // Sollzins Kontoüberzug
return_fee: // Gebühr Rücklastschrift
gift: // Geschenk | Geburtstag | Alles Liebe
allowance: // Studium | Sackgeld | -
spouse: // Haushalt | -
cleaner: // Reinigung | Lohn Haushalthilfe
friend: // Znacht | Tickets | - | -
stranger: // - | - | Darlehen | Hilfe | wie besprochen
maintenance: // Alimente | Unterhaltsbeitrag
repairs: {last} Sanitär AG | {last} Gartenbau | Elektro {last} // Rechnung {invoice}
trader: {last} Hausservice | {last} Dach und Hof // - | Zusatzarbeiten
builder: {last} Bau AG | Schreinerei {last} // Akonto Umbau | Teilrechnung Küche {invoice}
car: Garage {last} AG | AMAG {town} // Fahrzeugkauf
art: Galerie {last} | Koller Auktionen AG // Rechnung {invoice}
wedding: {last} Catering | Schloss Hünigen | Brautmode {last} // Hochzeit
funeral: {last} Bestattungen AG | Bestattungsdienst {last} // Rechnung {invoice}
probate: Notariat {town} | Erbschaftsamt {town} // Erbschein Nachlass | Testamentseröffnung
birth: Hebammenpraxis {last} | Geburtshaus {town} // Wochenbett
family_law: {last} Rechtsanwälte | Advokatur {last} // Vorschuss Scheidung | Honorar Familienrecht
care: Pflegezentrum {town} | Tertianum AG | Alters- und Pflegeheim Sonnhalde // Pflege- und Pensionstaxe
inheritance: Erbengemeinschaft {last} // Erbteilung | Erbanteil
sale: Notariat {town} // Kaufpreis Liegenschaft
unknown_firm: Norvex Holding AG | Talvera GmbH // - | Ref. {invoice}
costly_lender: Sofortkredit24 AG | Cashper Minikredit | Blitzkredit GmbH // Rate Kurzkredit
loan_paid_out: // Auszahlung Kredit
collector: Intrum AG | Betreibungsamt {town} | EOS Schweiz Inkasso // Forderung {id:.7}
"""

ROLES_FR = """
grocer: Migros MM {town} | Coop-4410 | Manor Food | Boulangerie {last} | Boucherie {last}
dining: Café du Commerce | Brasserie de la Gare | SumUp *Chez {last} | Auberge du Lac | Tea-room {last}
pharmacy: Pharmacie Benu | Pharmacie {last}
clothes: Bongénie | Globus | Manor | Ochsner Sport
transport: SBB CFF FFS | CFF Mobile | Parking du Centre | Taxi {last}
baby: Aubert Bébé | Orchestra Prémaman | Autour de Bébé
gift_cards: Cartes-cadeaux.ch | Recharge.com carte cadeau | Startselect Giftcard
gambling: Casino777.ch | Pasino.ch | Gamrfirst Casino
lottery: Loterie Romande
races: Hippodrome IENA Avenches | Hippodrome de Divonne
energy: Romande Energie SA | SIG | Groupe E SA // Acompte électricité | Facture {invoice}
phone: Swisscom (Suisse) SA | Sunrise Sàrl | Salt Mobile SA // Facture {d:%m.%Y} | -
insurer: Vaudoise Assurances | La Mobilière | Generali // Police {id:.7}
health: Groupe Mutuel | Assura-Basis SA | Helsana // Prime {d:%m.%Y} | LAMal/LCA
claim: // Remboursement prestations
mortgage: Banque Raiffeisen {town} | BCGE | Crédit Agricole next bank //
  Intérêts hypothécaires | Hypothèque {id:.6}
landlord: Régie {last} SA | Naef Immobilier // Loyer
tax: Administration cantonale des impôts | Administration fiscale cantonale //
  Acompte ICC {d:%Y} | Acompte IFD
tax_refund: Administration cantonale des impôts // Remboursement impôt
charity: Rega | Chaîne du Bonheur | Terre des hommes // Don
club: Golf Club de {town} | Let's Go Fitness // Cotisation
school: Ecole Moser | Collège Champittet // Ecolage
car_loan: AMAG Leasing SA | Multilease SA | Cembra Money Bank SA // Mensualité crédit auto | Véhicule {id:.6}
card_issuer: Viseca Card Services SA | Swisscard AECS GmbH | Cornèrcard | UBS Card Center //
  Facture mensuelle | Décompte carte | -
employer: {last} Horlogerie SA | {last} Négoce SA | Lémantech SA // Salaire {d:%m.%Y} | Salaire | Paie
bonus: // Bonus | Gratification
drawings: Cabinet Dr {last} SA | {last} Architectes Sàrl // Prélèvement privé | Rémunération gérant
dividend: // Dividende {d:%Y}
state_pension: Caisse cantonale de compensation | Caisse AVS FER CIAM // Rente AVS
pension: Retraites Populaires | CPEG | Caisse de pensions {last} SA // Rente de vieillesse | Rente LPP
benefit: Caisse d'allocations familiales // Allocation enfant
tenant: // Loyer appartement | Loyer
portfolio: Banque Pictet & Cie SA | Lombard Odier & Cie SA // Dépôt titres {id:.7} | Apport portefeuille
drawdown: // Retrait portefeuille {id:.7} | Revenus dépôt titres
platform: Swissquote Bank SA | True Wealth AG | Saxo Bank | Selma Finance // Dépôt {id:.6} | Plan ETF | -
retirement: Fondation de prévoyance Epargne 3 | Fondation Terzo VIAC // Pilier 3a | 3e pilier
retirement_out: // Retrait capital prévoyance
deposit: // Placement à terme no {id:.7} | Ouverture dépôt à terme {id:.7}
deposit_back: // Remboursement dépôt à terme {id:.7}
fund: {last} Private Equity IV SCPC | Léman Growth Fund II LP // Appel de fonds | Appel de capital {invoice}
distribution: // Distribution
rival: {last} Gestion de Fortune SA | Mirabaud & Cie SA | Union Bancaire Privée // Nouveau mandat de gestion
wallet: PayPal Europe S.a.r.l. // Votre achat {ref:.10}
cash_out: // Retrait du solde PayPal
interest: // Intérêts créanciers | Bonification d'intérêts
overdraft_fee: // Intérêts débiteurs
return_fee: // Frais de rejet prélèvement
gift: // Cadeau | Anniversaire | Bisous
allowance: // Etudes | Argent de poche | -
spouse: // Dépenses communes | -
cleaner: // Ménage | Heures de ménage
friend: // Souper | Billets | - | -
stranger: // - | - | Prêt | Aide | comme convenu
maintenance: // Pension alimentaire | Contribution d'entretien
repairs: {last} Sanitaire SA | {last} Paysagiste | Electricité {last} // Facture {invoice}
trader: {last} Multiservices | {last} Dépannage Habitat // - | Supplément
builder: {last} Construction SA | Menuiserie {last} // Acompte travaux | Rénovation situation {invoice}
car: Garage {last} SA | AMAG {town} // Achat véhicule
art: Galerie {last} | Piguet Hôtel des Ventes // Facture {invoice}
wedding: {last} Traiteur | Château de Coppet | Robes de mariée {last} // Mariage
funeral: Pompes funèbres {last} SA | Pompes Funèbres Générales // Facture {invoice}
probate: Me {last} notaire | Justice de paix {town} // Frais de succession | Certificat d'héritier
birth: Sage-femme {last} | Maison de naissance {town} // Accouchement
family_law: Etude {last} avocats | Me {last} avocate // Provision divorce | Honoraires droit de la famille
care: EMS Les Tilleuls | Fondation EMS {town} | Tertianum Romandie // Pension et soins
inheritance: Hoirie {last} // Partage succession | Part d'héritage
sale: Etude {last} notaires // Produit vente immeuble
unknown_firm: Norvex Holding SA | Talvera Sàrl // - | Réf. {invoice}
costly_lender: Crédit Express 24 SA | Cashper minicrédit | Prêt Rapide Sàrl // Mensualité minicrédit
loan_paid_out: // Versement du prêt
collector: Intrum SA | Office des poursuites {town} | EOS Suisse Recouvrement // Dossier {id:.7}
"""

CANTONAL = """
card: Einkauf ZKB Visa Debit Card Nr. xxxx {card}, {name:.25} {town}
refund: Gutschrift ZKB Visa Debit Card Nr. xxxx {card}, {name:.25}
atm: Bezug ZKB Visa Debit Card Nr. xxxx {card}, Bancomat {town}
debit: Belastung LSV: {name}, {street}, {town}[, {memo}] | Belastung eBill: {name}, {town}, CH[ {memo}]
order: Belastung eBanking: {name:.35}, {street}, {town}, CH[ {memo}] |
  Belastung Mobile Banking: {name:.35}, {town}[, {memo}] | E-Banking-Auftrag {name:.35}[ {memo}]
standing: Belastung Dauerauftrag: {name:.35}, {street}, {town}[, {memo}]
credit: Gutschrift Auftraggeber: {name:.35}, {street}, {town}, CH[ {memo}]
payroll: Gutschrift Salär: {name:.35}, {town}[, {memo}]
app_out: Belastung TWINT: {NAME} {phone}
app_in: Gutschrift TWINT: {NAME} {phone}
to_own: Belastung Kontoübertrag: {account} {iban}
from_own: Gutschrift Kontoübertrag: {account} {iban}
returned: Rückbuchung LSV mangels Deckung: {name}
card_paid: Ihre Zahlung - Danke
"""

POSTAL_DE = """
card: KAUF/DIENSTLEISTUNG VOM {bought:%d.%m.%Y} KARTEN NR. XXXX{card} {NAME:.25} {TOWN} (CH) |
  APPLE PAY KAUF/DIENSTLEISTUNG VOM {bought:%d.%m.%Y} KARTEN NR. XXXX{card} {NAME:.25} {TOWN} SCHWEIZ |
  TWINT KAUF/DIENSTLEISTUNG VOM {bought:%d.%m.%Y} {NAME:.25} {TOWN} (CH)
refund: GUTSCHRIFT POSTFINANCE CARD VOM {bought:%d.%m.%Y} KARTEN NR. XXXX{card} {NAME:.25} {TOWN}
atm: BARGELDBEZUG VOM {d:%d.%m.%Y} KARTEN NR. XXXX{card} POSTOMAT {TOWN}
debit: AUFTRAG CH-DD-BASISLASTSCHRIFT ZAHLUNGSEMPFAENGER: {NAME}[ MITTEILUNGEN: {MEMO}] ID-NR. {id}
order: LASTSCHRIFT {iban} {NAME:.35} {STREET} {TOWN}[ SENDER REFERENZ: {MEMO}]
standing: LASTSCHRIFT DAUERAUFTRAG: 90-{id:.8} {iban} {NAME:.35} {TOWN}[ {MEMO}]
credit: GUTSCHRIFT AUFTRAGGEBER: {NAME:.35} {STREET} {TOWN}[ MITTEILUNGEN: {MEMO}] REFERENZEN: {ref}
app_out: TWINT GELD SENDEN VOM {d:%d.%m.%Y} AN {NAME} {phone}[ MITTEILUNGEN: {MEMO}]
app_in: TWINT GELD EMPFANGEN VOM {d:%d.%m.%Y} VON {NAME} {phone}[ MITTEILUNGEN: {MEMO}]
to_own: KONTOUEBERTRAG AUF {iban}
from_own: KONTOUEBERTRAG VON {iban}
returned: RUECKLASTSCHRIFT CH-DD UNGENUEGENDE DECKUNG {NAME}
card_paid: CH-DD ZAHLUNG, BESTEN DANK
"""

GERMAN = """
card: KARTENZAHLUNG {NAME:.22}//{TOWN}/CH {bought:%Y-%m-%d}T{time} Debitk.1 2028-12
refund: GUTSCHRIFT KARTENZAHLUNG {NAME:.22}//{TOWN}/CH {bought:%Y-%m-%d}
atm: BARGELDAUSZAHLUNG GA NR0000{card} BLZ{id:.8} {d:%d.%m}/{time}UHR {TOWN}
debit: FOLGELASTSCHRIFT {name:.35} EREF+{ref:.12} MREF+M{id:.7} CRED+CH51ZZZ{id}[ SVWZ+{memo}]
order: ONLINE-UEBERWEISUNG {name:.35}[ {memo}] DATUM {d:%d.%m.%Y}, {time} UHR
standing: DAUERAUFTRAG {name:.35}[ SVWZ+{memo}] {iban}
credit: GUTSCHR. UEBERWEISUNG {name:.35}[ SVWZ+{memo}] EREF+{ref:.10}
payroll: LOHN GEHALT {name:.35}[ {memo}] PERS.NR {id:.5}
app_out: ECHTZEIT-UEBERWEISUNG {name}[ {memo}]
to_own: UEBERTRAG {me} Umbuchung {iban}
from_own: UEBERTRAG {me} Umbuchung {iban}
returned: LS WIEDERGUTSCHRIFT {name:.35} Rückgabe mangels Deckung MREF+M{id:.7}
card_paid: Ausgleich Kreditkartenabrechnung
"""

POSTAL_FR = """
card: ACHAT/SERVICE DU {bought:%d.%m.%Y} CARTE NO XXXX{card} {NAME:.25} {TOWN} (CH) |
  ACHAT/PRESTATION TWINT DU {bought:%d.%m.%Y} {NAME:.25} {TOWN} (CH)
refund: CRÉDIT POSTFINANCE CARD DU {bought:%d.%m.%Y} CARTE NO XXXX{card} {NAME:.25} {TOWN}
atm: RETRAIT D'ESPÈCES DU {d:%d.%m.%Y} CARTE NO XXXX{card} POSTOMAT {TOWN}
debit: ORDRE DE PRÉLÈVEMENT CH-DD DE BASE BÉNÉFICIAIRE: {NAME}[ COMMUNICATIONS: {MEMO}] NO ID {id}
order: DÉBIT {iban} {name:.35} {street} {town}[ RÉFÉRENCE DE L'EXPÉDITEUR: {memo}]
standing: DÉBIT ORDRE PERMANENT: 90-{id:.8} {iban} {name:.35} {town}[ {memo}]
credit: CRÉDIT DONNEUR D'ORDRE: {name:.35} {street} {town}[ COMMUNICATIONS: {MEMO}] RÉFÉRENCES: {ref}
app_out: ENVOI D'ARGENT TWINT DU {d:%d.%m.%Y} POUR {name} {phone}[, {memo}]
app_in: RÉCEPTION D'ARGENT TWINT DU {d:%d.%m.%Y} DE {name} {phone}
to_own: TRANSFERT SUR COMPTE {iban}
from_own: TRANSFERT DU COMPTE {iban}
returned: RETOUR PRÉLÈVEMENT CH-DD COUVERTURE INSUFFISANTE {NAME}
card_paid: PAIEMENT CH-DD, MERCI
"""

ROMAND = """
card: {name:.25} {town}; Paiement carte de débit {card} {bought:%d.%m.%y} {time}
refund: {name:.25} {town}; Remboursement carte de débit {card}
atm: Retrait au Bancomat {town} {d:%d.%m.%y} {time} carte {card}
debit: {name:.35}; Recouvrement direct LSV+[; {memo}] | {name:.35}; eBill[; {memo}]
order: {name:.35}; {town}; Ordre e-banking[; Motif du paiement: {memo}]; No de transaction: {ref:.12}
standing: {name:.35}; {town}; Ordre permanent[; Motif du paiement: {memo}]
credit: {name:.35}; {town}; Bonification[; Motif du paiement: {memo}]; No de transaction: {ref:.12}
app_out: {NAME}; Débit TWINT; {phone}
app_in: {NAME}; Crédit TWINT; {phone}
to_own: {me}; Transfert de compte à compte; {iban}
from_own: {me}; Transfert de compte à compte; {iban}
returned: {name:.35}; Extourne LSV+ faute de provision
card_paid: Votre paiement - merci
"""

FRENCH = """
card: FACTURE CARTE DU {bought:%d%m%y} {NAME:.22} {TOWN:.10} CARTE 4974XXXXXXXX{card} |
  PAIEMENT CB {bought:%d%m} {TOWN:.12} {NAME:.20} CARTE {card}
refund: AVOIR CARTE DU {bought:%d%m%y} {NAME:.22} CARTE 4974XXXXXXXX{card}
atm: RETRAIT DAB {d:%d/%m/%y} {time} {TOWN} CARTE 4974XXXXXXXX{card}
debit: PRLV SEPA {NAME:.32} ECH/{d:%d%m%y} ID EMETTEUR/CH12ZZZ{id:.6} MDT/{id} REF/{ref:.10}[ LIB/{MEMO}]
order: VIR SEPA EMIS[ /MOTIF {MEMO}] /BEN {NAME:.35} /REFDO {CODE}
standing: VIR PERMANENT[ /MOTIF {MEMO}] /BEN {NAME:.35}
credit: VIR SEPA RECU /DE {NAME:.35}[ /MOTIF {MEMO}] /REF {ref:.12}
cheque: CHEQUE N° 000{serial}
app_out: VIR SEPA INST EMIS[ /MOTIF {MEMO}] /BEN {NAME}
to_own: VIR CPTE A CPTE EMIS /BEN {ME} {ACCOUNT} {last4}
from_own: VIR CPTE A CPTE RECU /DE {ME} {ACCOUNT} {last4}
returned: REJET PRLV SEPA {NAME:.32} PROVISION INSUFFISANTE
card_paid: REGLEMENT RELEVE CARTE
"""

BANKS_DE = [Bank("ZKB", CANTONAL, mcc=True), Bank("PostFinance", POSTAL_DE), Bank("Sparkasse", GERMAN)]
BANKS_FR = [Bank("UBS", ROMAND, mcc=True), Bank("PostFinance", POSTAL_FR), Bank("BNP Paribas", FRENCH)]
REGIONS = [
    Region(WORDS + WORDS_DE.lstrip(), ROLES + ROLES_DE.lstrip(), BANKS_DE),
    Region(WORDS + WORDS_FR.lstrip(), ROLES + ROLES_FR.lstrip(), BANKS_FR),
]
