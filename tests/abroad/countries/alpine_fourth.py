"""German- and French-speaking banks, a fourth time. Simulated and model-written; all people are invented.

The clients live in Switzerland, and two of the six banks lend their German or French layout. Seen in public
importers' tests and notes: the Swiss layout with a "Ref.-Nr." (given here to the Aargauische Kantonalbank),
Commerzbank's SEPA rows, and CIC's card rows and transfer and debit prefixes. The rest is from memory, as is all
of Vontobel, BCF and Lombard Odier. Postcodes are any four digits.
"""

from ..wording import Bank, Region

CURRENCY, SCALE = "CHF", 1.1

GERMAN_WORDS = """
first: Adrian | Annemarie | Barbara | Beat | Bettina | Christoph | Corinne | Dieter | Doris | Esther | Ernst |
  Franziska | Felix | Hanspeter | Heidi | Jürg | Judith | Kaspar | Katrin | Markus | Monika | Regula | Roland |
  Silvia | Stefan | Urs | Ursula | Verena
last: Ackermann | Achermann | Bachofner | Bachmann | Brügger | Brüllmann | Eichenberger | Eichholzer |
  Fankhauser | Gloor | Hächler | Häfliger | Hunziker | Hunkeler | Lüscher | Lüthi | Oberholzer | Obrist |
  Rüegg | Rüetschi | Schaffner | Schärer | Siegrist | Siegenthaler | Wernli | Werder | Zehnder | Zimmerli
town: Aarau | Baden | Lenzburg | Rheinfelden | Zofingen | Zürich | Meilen | Zug | Basel | Brugg
street: Rebbergstrasse | Kirchgasse | Laurenzenvorstadt | Höhenweg | Seestrasse | Bahnhofstrasse
person: {first} {last} | {first} {last} | {last} {first} | {initial}. {last}
iban: CH## #### #### #### #### #
phone: +4179#######
wallet: PAYPAL *{name}
current: Privatkonto
savings: Sparkonto
card: Mastercard Gold
"""

GERMAN_ROLES = """
grocer: Migros MM {town} | Coop-2417 {town} | Denner Discount 731 | Volg {town} | Aldi Suisse 48 |
  Metzgerei {last} | Alnatura Bio Super Markt
dining: Restaurant Schützen | Gasthof zum Bären | Confiserie Sprüngli | SumUp *Kafi {last} | tibits |
  Trattoria da Nino | Bäckerei {last}
fuel: Avia Tankstelle | Agrola {town} | Migrol Service | Socar {town}
pharmacy: TopPharm Apotheke | Amavita {town} | Drogerie {last}
clothes: PKZ Men | Globus {town} | Zalando | Ochsner Sport | Modehaus {last}
online: Digitec Galaxus | BRACK.CH AG | Orell Füssli Online | AMZN Mktp DE | Ricardo
transport: SBB CFF FFS Mobile | Parkhaus Kasino | EasyPark Schweiz | Mobility Genossenschaft
home: Jumbo {town} | Möbel Pfister | Hornbach Baumarkt | Fust {town} | Landi {town}
luxury: Gübelin AG | Beyer Chronometrie | Hermès Suisse | Bucherer | Goldschmied {last}
airline: Swiss Intl Air Lines | Edelweiss Air | Lufthansa
hotel: Grand Resort Bad Ragaz | Hotel Waldhaus Sils | Booking.com Hotel | Castello del Sole
streaming: Netflix.com | Spotify | Sky Switzerland
baby: Baby-Walz | Babycenter {last} | Stokke
gift_cards: Geschenkkarten.ch | paysafecard | Startselect Gift Cards
gambling: jackpots.ch | mycasino.ch | Swiss Casinos Online | Interwetten
lottery: Swisslos
races: Pferderennbahn Schachen | White Turf Pferderennen
remittance: Western Union | Ria Money Transfer | MoneyGram
crypto: Bitcoin Suisse AG | Relai AG | Bitpanda GmbH | Payward Trading Kraken // {CODE:.8} | -
cfd: IG Bank S.A. | Dukascopy Bank SA | Plus500 | CMC Markets // Konto {id:.7} | CFD {id:.6}
energy: AEW Energie AG | Eniwa AG | Regionalwerke {town} | IWB // Akonto Strom | Rechnung {invoice}
phone: Swisscom (Schweiz) AG | Sunrise GmbH | Quickline AG // Rechnung {d:%m.%Y} | -
insurer: Die Mobiliar | Baloise Versicherung AG | Helvetia | Allianz Suisse // Police {id:.8} | Prämie
health: Aquilana Versicherungen | Sanitas | SWICA | Concordia | KPT Krankenkasse // Prämie {d:%m.%Y} | KVG/VVG
claim: // Leistungsabrechnung {invoice} | Rückerstattung
mortgage: Hypothekarbank Lenzburg AG~Hypothekarzins | Valiant Bank AG~Zins Hypothek {{id:.7}} |
  Swiss Life AG~Festhypothek {{id:.6}} | Bank Cler AG~Hypothek Zins und Amortisation
landlord: Wincasa AG | Livit AG | {last} Liegenschaften AG // Mietzins | Miete inkl. NK
tax: Finanzverwaltung {town} | Kantonales Steueramt // Provisorische Steuern {d:%Y} | Steuern {d:%Y} Akonto
tax_refund: Kantonales Steueramt | Eidg. Steuerverwaltung // Rückerstattung Verrechnungssteuer | Steuerguthaben
charity: Schweizer Berghilfe | Rega | Pro Natura // Spende | Gönnerbeitrag
club: Golfclub {town} | Activ Fitness | Tennisclub {town} // Mitgliederbeitrag | Abo
school: SIS Swiss International School | Privatschule {last} | Lyceum Alpinum Zuoz // Schulgeld
car_loan: AMAG Leasing AG | BMW Finanzdienstleistungen | Cembra Money Bank AG // Rate Vertrag {id:.7}
card_issuer: Viseca Card Services SA | Swisscard AECS GmbH | Cornercard // Monatsrechnung | Kartenkonto {id:.8}
employer: ABB Schweiz AG | Axpo Services AG | F. Hoffmann-La Roche AG | Kantonsspital {town} |
  {last} Maschinenbau AG // Lohn {d:%m.%Y} | Salär | SALARY {d:%Y%m} | Gehalt {d:%m/%Y}
bonus: // Bonus | Gratifikation | Variable Vergütung
drawings: {last} Architekten GmbH | Praxis Dr. {last} | {last} Treuhand // Privatbezug | Akonto Gewinnanteil
dividend: // Dividende netto | Gewinnausschüttung
state_pension: SVA Aargau | Ausgleichskasse Swissmem | SVA Zürich // AHV-Rente {d:%m.%Y} | Altersrente
pension: Aargauische Pensionskasse | PUBLICA | BVK | Sammelstiftung Vita | Personalvorsorge {last} AG //
  Rente {d:%m.%Y} | Altersrente BVG
benefit: SVA Familienausgleichskasse // Kinderzulagen
tenant: // Miete Wohnung 2. OG | Mietzins {d:%m.%Y}
portfolio: VZ Depotbank AG | LGT Bank (Schweiz) AG | Rahn+Bodmer Co. | {last} Vermögensverwaltung AG //
  Depot {id:.7} | Portfolio {id:.6} {me}
drawdown: // Entnahme Depot | Auszahlung Portfolio {id:.6} | Bezug gemäss Auftrag
platform: Swissquote Bank AG | True Wealth AG | Saxo Bank (Schweiz) AG | findependent | Interactive Brokers //
  {id:.7} {me} | - | Anlagekonto {id:.6}
retirement: Terzo Vorsorgestiftung VIAC | finpension 3a Vorsorgestiftung | Vorsorgestiftung Sparen 3 //
  Säule 3a | - | Vorsorgekonto {id:.7}
retirement_out: // Kapitalauszahlung | Auflösung Vorsorgekonto
deposit: // Eröffnung Festgeld {id:.8} | Zeichnung Kassenobligation {id:.7}
deposit_back: // Rückzahlung Festgeld {id:.8} | Rückzahlung Kassenobligation {id:.7}
fund: Partners Group Direct Equity V | LGT Crown Secondaries VI | {last} Ventures II KmGK //
  Kapitalabruf Nr. {invoice:.1} | Capital Call {invoice:.2}
distribution: // Ausschüttung | Distribution Notice {invoice:.2}
rival: Bank J. Safra Sarasin AG | Maerki Baumann & Co. AG | {last} & Partner Asset Management //
  Einlage Mandat | Neues Depot {me}
other_bank: Migros Bank | Bank WIR | Zuger Kantonalbank | Yuh
wallet: PayPal Europe S.a.r.l. // {ref:.13} PAYPAL
cash_out: // Abbuchung vom PayPal-Konto
self:
cash:
interest: // Habenzins | Zinsgutschrift | Zinsabschluss
overdraft_fee: // Sollzins | Sollzinsen Kontoüberzug
return_fee: // Spesen Rücklastschrift | Gebühr mangels Deckung
gift: // Zum Geburtstag | Göttibatzen | Alles Liebe | -
allowance: // Studium | Sackgeld | -
spouse: // Haushaltsgeld | -
cleaner: // Reinigung | Putzen {d:%m.%Y} | Haushalthilfe
friend: // Znacht | - | - | Merci | Skiweekend | Billette
stranger: // - | - | Darlehen | wie abgemacht | dringend
maintenance: // Alimente | Unterhaltsbeitrag
repairs: {last} Haustechnik AG | Elektro {last} GmbH | {last} Gartenbau // Rechnung {invoice}
trader: {last} Dach- und Fassadenservice | Allround-Service {last} // - | Anzahlung | Zusatzarbeiten
builder: {last} Bau AG | {last} Holzbau AG // Akonto Umbau | Teilrechnung {invoice}
car: Emil Frey AG | Garage {last} AG | Porsche Zentrum // Kaufvertrag Fahrzeug {invoice}
art: Koller Auktionen AG | Galerie {last} // Rechnung {invoice}
wedding: Schloss Hallwyl Events | {last} Catering | Brautmode {last} // Hochzeit | Anzahlung Hochzeitsfeier
funeral: {last} Bestattungen | Bestattungsinstitut {last} AG // Rechnung {invoice}
probate: Notariat {last} | {last} Rechtsanwälte // Nachlass, Honorar | Erbteilung
birth: Geburtshaus {town} | Hebammenpraxis {last} // Rechnung {invoice}
family_law: Advokatur {last}~Kostenvorschuss Scheidung | {last} Kanzlei für Familienrecht~Honorar
care: Tertianum AG | Pflegezentrum {town} | Senevita AG // Pensions- und Pflegetaxe | Heimrechnung
inheritance: Erbengemeinschaft {last} | Notariat {last} // Erbanteil | Auszahlung gemäss Erbteilungsvertrag
sale: Notariat {last} Klientengelder // Kaufpreis Liegenschaft | Verkaufserlös {street}
unknown_firm: Valtrena AG | Ostara Holding GmbH | Kemvia Ltd // - | Ref. {invoice}
costly_lender: BANK-now AG | bob Finance | Cashare AG | {last} Sofortkredit GmbH // Kreditrate {id:.6}
loan_paid_out: // Auszahlung Kredit {id:.7} | Darlehensauszahlung
collector: Intrum AG | EOS Schweiz AG | Betreibungsamt {town} // Dossier {id:.8}
"""

FRENCH_WORDS = """
first: Alain | Anne | Bernard | Brigitte | Cédric | Chantal | Claude | Delphine | Didier | Étienne | Éliane |
  Florence | François | Gilles | Geneviève | Jacques | Josiane | Laurent | Laurence | Mathieu | Mireille |
  Olivier | Odile | Sylvie | Serge | Véronique
last: Aebischer | Berset | Berthoud | Bourquin | Bourqui | Chassot | Chappuis | Ducrest | Ducommun | Gremaud |
  Grenier | Jaquet | Jacot | Maillard | Maire | Monney | Montandon | Pasquier | Pache | Perrenoud | Perroud |
  Rossier | Rosset | Savary | Sauthier | Vuilleumier | Vuille | de Weck
town: Fribourg | Bulle | Neuchâtel | Morges | Nyon | Genève | Vevey | Carouge | Pully | Sion
street: Rue de Romont | Chemin des Vignes | Avenue de la Gare | Route du Lac | Grand-Rue
person: {first} {last} | {first} {last} | {last} {first} | {initial}. {last}
iban: CH## #### #### #### #### #
phone: +4178#######
wallet: PAYPAL *{name}
current: Compte privé
savings: Compte épargne
card: Visa Premier
"""

FRENCH_ROLES = """
grocer: Migros M {town} | Coop-3186 {town} | Manor Food | Aligro | Lidl {town} | Laiterie {last} |
  Boucherie {last}
dining: Café du Midi | Auberge de la Croix-Blanche | Brasserie Le Cardinal | SumUp *Chez {last} |
  Boulangerie {last} | Holy Cow | Uber Eats
fuel: Tamoil {town} | Station Eni | Coop Pronto | Shell {town}
pharmacy: Pharmacie Benu | Sun Store {town} | Pharmacie {last}
clothes: Bongénie Grieder | Massimo Dutti | Zalando | Boutique {last} | Decathlon
online: Galaxus | Fnac.ch | Amazon.fr | QoQa Services | La Redoute
transport: CFF Mobile Ticket | TPF Billetterie | Parking du Centre | PayByPhone
home: Hornbach | IKEA Aubonne | Jumbo | Conforama | Quincaillerie {last}
luxury: Chopard Boutique | Cartier | Louis Vuitton | Bijouterie {last}
airline: easyJet | Air France | Swiss Intl Air Lines
hotel: Club Med | Hôtel Beau-Rivage | Airbnb | Relais & Châteaux
streaming: Canal+ Suisse | Netflix.com | Deezer
baby: Aubert Bébé | Orchestra Prémaman | Vertbaudet
gift_cards: Recharge.com | Carte Cadeau Dundle | Transcash Recharge
gambling: Casino777.ch | Pasino.ch | Winamax | Gamrfirst Casino
lottery: Loterie Romande
races: Hippodrome IENA Avenches
remittance: Western Union | WorldRemit | Ria Money Transfer
crypto: Mt Pelerin Group SA | SwissBorg | Coinbase Ireland | Bity SA // {CODE:.8} | -
cfd: IG Bank SA | FlowBank CFD | XTB | Dukascopy Bank SA // Compte {id:.7}
energy: Groupe E SA | Romande Energie SA | Viteos SA | SIG // Acompte électricité | Facture {invoice}
phone: Salt Mobile SA | Swisscom (Suisse) SA | net+ FR // Facture {d:%m.%Y} | -
insurer: Vaudoise Assurances | La Mobilière | Generali Assurances | AXA // Police {id:.8} | Prime
health: Groupe Mutuel | Assura-Basis SA | CSS Assurance | Visana // Primes LAMal {d:%m.%Y} | Prime mensuelle
claim: // Décompte de prestations {invoice} | Remboursement frais médicaux
mortgage: Crédit Agricole next bank~Echéance prêt hypothécaire | Retraites Populaires~Intérêts hypothécaires |
  Banque Valiant SA~Hypothèque {{id:.7}} | Caisse d'Epargne Riviera~Intérêts et amortissement
landlord: Naef Immobilier | Régie {last} SA | Gerofinance // Loyer | Loyer et charges
tax: Service cantonal des contributions | Administration fiscale cantonale // Acompte impôts {d:%Y} | ICC {d:%Y}
tax_refund: Service cantonal des contributions // Remboursement impôt | Restitution impôt anticipé
charity: Chaîne du Bonheur | Terre des hommes | Médecins Sans Frontières // Don
club: Golf Club de {town} | Let's Go Fitness | Société Nautique // Cotisation | Abonnement
school: Institut Florimont | Collège Champittet | Ecole {last} // Ecolage
car_loan: Multilease SA | Mercedes-Benz Financial Services | CA Auto Finance // Mensualité contrat {id:.7}
card_issuer: Viseca Card Services SA | Cornèrcard | Swisscard AECS // Facture carte {id:.8} | Décompte mensuel
employer: Nestlé Suisse SA | Rolex SA | Liebherr Machines Bulle | Etat de Fribourg | {last} Ingénieurs SA //
  Salaire {d:%m.%Y} | Paie {d:%m/%y} | Traitement
bonus: // Bonus | Prime annuelle | Gratification
drawings: Cabinet Dr {last} | Atelier {last} Sàrl | Fiduciaire {last} // Prélèvement privé | Part au bénéfice
dividend: // Dividende net | Dividende exercice
state_pension: Caisse cantonale de compensation | FER CIAM // Rente AVS {d:%m.%Y} | Rente de vieillesse
pension: CPEF | Fonds de Pensions Nestlé | CIEPP | Caisse de pensions {last} SA // Rente {d:%m.%Y} | Rente LPP
benefit: Caisse d'allocations familiales // Allocations {d:%m.%Y}
tenant: // Loyer studio | Loyer {d:%m.%Y}
portfolio: Mirabaud & Cie SA | Banque Piguet Galland | Bordier & Cie | {last} Gestion de Fortune SA //
  Portefeuille {id:.7} | Dépôt titres {id:.6}
drawdown: // Retrait portefeuille | Versement selon mandat | Rachat partiel
platform: Swissquote Bank SA | DEGIRO | Selma Finance | Saxo Bank (Suisse) SA // {id:.7} {me} | -
retirement: Fondation Epargne 3 | Fondation de prévoyance Terzo | Liberty Prévoyance 3a //
  Pilier 3a | 3e pilier {id:.6}
retirement_out: // Prestation en capital | Retrait avoir de prévoyance
deposit: // Souscription dépôt à terme {id:.8} | Placement fiduciaire {id:.7}
deposit_back: // Remboursement dépôt à terme {id:.8} | Echéance placement fiduciaire {id:.7}
fund: Ardian Secondary Fund IX | Unigestion Direct III SCSp | FPCI {last} Croissance //
  Appel de fonds no {invoice:.1} | Capital call {invoice:.2}
distribution: // Distribution no {invoice:.1} | Distribution aux porteurs
rival: Edmond de Rothschild (Suisse) SA | Union Bancaire Privée | {last} Wealth Partners SA //
  Apport mandat de gestion | Ouverture compte {me}
other_bank: Banque Migros | Banque Cler | Neon | Banque Raiffeisen
wallet: PayPal Europe S.a.r.l. // {ref:.13} PAYPAL
cash_out: // Virement solde PayPal
self:
cash:
interest: // Intérêts créanciers | Intérêts créditeurs | Bouclement intérêts
overdraft_fee: // Intérêts débiteurs | Intérêts sur découvert
return_fee: // Frais de rejet | Frais prélèvement impayé
gift: // Joyeux anniversaire | Cadeau | Bisous | -
allowance: // Argent de poche | Etudes | -
spouse: // Frais communs | -
cleaner: // Ménage | Heures ménage {d:%m.%Y}
friend: // Souper | - | - | Merci | Chalet | Apéro
stranger: // - | - | Prêt | comme convenu | urgent
maintenance: // Pension alimentaire | Contribution d'entretien
repairs: {last} Sanitaire Sàrl | {last} Paysagiste | Electricité {last} SA // Facture {invoice}
trader: {last} Toitures Services | {last} Multiservices // - | Acompte | Travaux supplémentaires
builder: {last} Constructions SA | Menuiserie {last} SA // Acompte rénovation | Situation no {invoice:.1}
car: Garage {last} SA | AMAG {town} // Achat véhicule {invoice}
art: Piguet Hôtel des Ventes | Galerie {last} // Bordereau {invoice}
wedding: Traiteur {last} | Domaine {last} Réceptions // Mariage | Acompte mariage
funeral: Pompes Funèbres Générales SA | {last} Services Funéraires // Facture {invoice}
probate: Etude {last} Notaires | Me {last}, notaire // Honoraires succession | Succession dossier {id:.4}
birth: Maison de naissance {town} | Cabinet de sages-femmes {last} // Facture {invoice}
family_law: Etude {last} Avocats | Me {last}, avocate // Provision divorce | Honoraires séparation
care: EMS Les Marronniers | Home médicalisé {town} | Résidence Tertianum // Pension et soins | Frais de séjour
inheritance: Hoirie {last} | Etude {last} Notaires // Part successorale | Partage succession
sale: Etude {last} Notaires // Solde prix de vente | Vente immeuble {street}
unknown_firm: Solvarex SA | Altimea Holding Sàrl | Dorvia Ltd // - | Réf. {invoice}
costly_lender: Cofidis | BANK-now SA | Crédit Express {last} Sàrl | Cembra Money Bank // Mensualité crédit
loan_paid_out: // Versement crédit {id:.7} | Déblocage prêt
collector: Intrum SA | Office des poursuites | {last} Recouvrement SA // Dossier {id:.8}
"""

AARGAU = """
card: Warenbezug Debitkarte Kartennummer ********{card} {bought:%d.%m.%Y} {time} {name} |
  TWINT-Zahlung {NAME}, {TOWN} {bought:%d.%m.%Y} {time}
refund: Gutschrift Debitkarte Kartennummer ********{card} {bought:%d.%m.%Y} {name}
atm: Bargeldbezug Debitkarte Kartennummer ********{card} {d:%d.%m.%Y} {time} AKB {TOWN}
debit: Belastung: Lastschriftverfahren / Ref.-Nr. {ref:.10} ** {name} {street} {id:.4} {town}[ Mitteilung: {MEMO}]
order: Belastung e-banking / Ref.-Nr. {ref:.10} {name} {street} {id:.4} {town} Schweiz[ Mitteilung: {memo}] |
  Belastung e-banking / Ref.-Nr. {ref:.10} {name} {id:.4} {town}[ Mitteilung: {memo}]
  Ursprünglicher Auftraggeber: {me}
standing: Belastung Dauerauftrag / Ref.-Nr. {ref:.10} {name} {street} {id:.4} {town}[ Mitteilung: {memo}]
credit: Zahlungseingang / Ref.-Nr. {ref:.10} {NAME} {STREET} CH-{id:.4} {TOWN}[ Referenz: {MEMO}]
app_out: TWINT-Belastung Geld gesendet an {name} {phone}[ {memo}] {d:%d.%m.%Y} {time}
app_in: TWINT-Gutschrift Geld erhalten von {name} {phone}[ {memo}] {d:%d.%m.%Y} {time}
to_own: Übertrag auf {card}.{id:.4}.{last4} {me} / Ref.-Nr. {ref:.10}
from_own: Übertrag von {card}.{id:.4}.{last4} {me} / Ref.-Nr. {ref:.10}
returned: Storno Lastschriftverfahren / Ref.-Nr. {ref:.10} {name} Mitteilung: KEINE DECKUNG
card_paid: Ihre Zahlung - Danke
on_card: {name:.25}, {town} CHE
"""

VONTOBEL = """
card: Debitkartenzahlung {bought:%d.%m.%y} {name}, {town}
refund: Rückvergütung Debitkarte {bought:%d.%m.%y} {name}, {town}
atm: Bancomatbezug {d:%d.%m.%y} {time} {town}
debit: LSV-Belastung {name}[, {memo}] (Ref. {ref:.9})
order: Vergütung z.G. {name}, {town}[, {memo}] (Ref. {ref:.9})
standing: Dauerauftrag z.G. {name}[, {memo}] (Ref. {ref:.9})
credit: Vergütungseingang i.A. {name}, {town}[, {memo}] (Ref. {ref:.9})
away_out: Vergütung z.G. {me}, {via} (Ref. {ref:.9})
away_in: Vergütungseingang i.A. {me}, {via} (Ref. {ref:.9})
to_own: Kontoübertrag an {account} {id:.6}.{last4}
from_own: Kontoübertrag von {account} {id:.6}.{last4}
returned: Rückbuchung LSV {name} mangels Deckung (Ref. {ref:.9})
card_paid: LSV-Zahlung - Besten Dank
"""

COMMERZBANK = """
card: Kartenzahlung {NAME:.22}//{TOWN}/CH {bought:%Y-%m-%d}T{time}:{ref:.1}0 KFN 0 VJ 2812 |
  {name:.35} {NAME:.22}//{TOWN}/CH {bought:%Y-%m-%d}T{time}:00 KFN 0 VJ 2812 Kartenzahlung
refund: Gutschrift Kartenzahlung {NAME:.22}//{TOWN}/CH {bought:%Y-%m-%d}T{time}:00 KFN 0 VJ 2812
atm: Bargeldauszahlung Commerzbank {ref:.8}//{TOWN} {d:%Y-%m-%d}T{time}:00 KFN 0 VJ 2812
debit: {name}[ {memo}] End-to-End-Ref.: {ref:.13} Mandatsref: {id} Gläubiger-ID: CH{id:.2}ZZZ0{id}
  SEPA-BASISLASTSCHRIFT wiederholend
order: {name} {iban}[ {memo}] End-to-End-Ref.: NOTPROVIDED Kundenreferenz: {CODE}
standing: {name} {iban}[ {memo}] End-to-End-Ref.: NOTPROVIDED Dauerauftrag
credit: {NAME}[ {memo}] End-to-End-Ref.: {ref:.14} Kundenreferenz: {CODE} |
  {name}[ {memo}] End-to-End-Ref.: NOTPROVIDED
to_own: {me} {iban} Umbuchung End-to-End-Ref.: NOTPROVIDED
from_own: {me} Umbuchung End-to-End-Ref.: NOTPROVIDED
returned: {name} Rückgabe Lastschrift mangels Deckung[ {memo}] End-to-End-Ref.: {ref:.13} Mandatsref: {id}
card_paid: Ausgleich Kreditkartenabrechnung
"""

FRIBOURG = """
card: Achat carte de débit {bought:%d.%m.%Y} {time} {name} No de carte: ********{card} |
  Paiement TWINT {NAME}, {TOWN} {bought:%d.%m.%Y} {time}
refund: Crédit carte de débit {bought:%d.%m.%Y} {name} No de carte: ********{card}
atm: Retrait Bancomat {d:%d.%m.%Y} {time} BCF {town} No de carte: ********{card}
debit: Débit LSV {name} {id:.4} {town}[ Communication: {memo}]
order: Ordre e-banking {name} {street} {id:.4} {town}[ Communication: {memo}]
bill: Ordre e-banking {name} {id:.4} {town}[ Communication: {memo}] | Paiement QR-facture {name}[ {memo}]
standing: Ordre permanent {name} {id:.4} {town}[ Communication: {memo}]
credit: Bonification {NAME} {STREET} {id:.4} {TOWN}[ Communication: {MEMO}]
app_out: Débit TWINT Argent envoyé à {name} {phone}[ {memo}]
app_in: Crédit TWINT Argent reçu de {name} {phone}[ {memo}]
to_own: Transfert sur {iban} {me}
from_own: Transfert de {iban} {me}
returned: Extourne débit LSV {name} Couverture insuffisante
card_paid: Votre paiement - Merci
"""

LOMBARD_ODIER = """
card: PAIEMENT CARTE {NAME:.25} {TOWN} {bought:%d.%m.%y}
refund: REMBOURSEMENT CARTE {NAME:.25} {bought:%d.%m.%y}
atm: RETRAIT ESPECES DISTRIBUTEUR {TOWN} {d:%d.%m.%y}
debit: RECOUVREMENT DIRECT {NAME:.35}[ / {MEMO:.35}]
order: VIREMENT EN FAVEUR DE {NAME:.35}[ / {MEMO:.35}] | PAIEMENT FAV. {NAME:.35}[ / {MEMO:.35}]
standing: ORDRE PERMANENT FAV. {NAME:.35}[ / {MEMO:.35}]
credit: BONIFICATION D'ORDRE DE {NAME:.35}[ / {MEMO:.35}] | ENTREE DE FONDS D/O {NAME:.35}[ / {MEMO:.35}]
away_out: VIREMENT EN FAVEUR DE {ME} AUPRES DE {VIA}
away_in: BONIFICATION D'ORDRE DE {ME} / {VIA}
to_own: TRANSFERT INTERNE A {id:.6}-{last4}
from_own: TRANSFERT INTERNE DE {id:.6}-{last4}
returned: EXTOURNE RECOUVREMENT DIRECT {NAME:.35} / SANS PROVISION
card_paid: PAIEMENT RECU - MERCI
"""

CIC = """
card: PAIEMENT CB {bought:%d%m} {TOWN:.13} {NAME:16.16} CARTE {card} |
  PAIEMENT PSC {bought:%d%m} {TOWN:.13} {NAME:16.16} CARTE {card}
refund: AVOIR CB {bought:%d%m} {TOWN:.13} {NAME:16.16} CARTE {card}
atm: RETRAIT DAB {d:%d%m} {TOWN:.13} REF{ref:.5}A01 CARTE {card}
debit: PRLV SEPA {NAME:.22}[ {MEMO:.32}] {ref:.12}
order: VIR SEPA {NAME:.23}[ {MEMO:.32}] CH3V{d:%y%j}L{ref:.6}
standing: VIR PERM {NAME:.23}[ {MEMO:.32}]
credit: VIR {NAME:.28}[ {MEMO:.32}] {CODE}
cheque: CHEQUE 000{serial}
app_out: VIR INST {NAME:.23}[ {MEMO:.32}] VU{ref:.14}
app_in: VIR INST {NAME:.23}[ {MEMO:.32}] {CODE}
to_own: VIR {ACCOUNT} 000{id:.4}{last4}
from_own: VIR DE {ME} {ACCOUNT}
returned: IMPAYE PRLV SEPA {NAME:.22} PROVISION INSUFFISANTE
card_paid: REGLEMENT RELEVE CARTE
"""

REGIONS = [
    Region(
        GERMAN_WORDS,
        GERMAN_ROLES,
        [
            Bank("Aargauische Kantonalbank", AARGAU),
            Bank("Vontobel", VONTOBEL, mcc=True),
            Bank("Commerzbank", COMMERZBANK),
        ],
    ),
    Region(
        FRENCH_WORDS,
        FRENCH_ROLES,
        [
            Bank("Banque Cantonale de Fribourg", FRIBOURG),
            Bank("Lombard Odier", LOMBARD_ODIER),
            Bank("CIC", CIC),
        ],
    ),
]
