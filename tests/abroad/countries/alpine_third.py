"""German- and French-speaking Switzerland, a third time: six more banks' styles.

Simulated and model-written, without sight of the product. All people and local firms are invented.
The clients live in Switzerland and count in francs; three of the banks lend only their foreign layouts.
The main rows of Raiffeisen, comdirect, BAWAG and Crédit Agricole follow the shapes seen in public importers
and their tests. Their other rows, and all of BCV's and Pictet's, are from the model's memory.
"""

from ..wording import Bank, Region

CURRENCY, SCALE = "CHF", 1.05

GERMAN_WORDS = """
first: Adrian | Annemarie | Beat | Brigitte | Christoph | Corinne | Doris | Dominik | Esther | Florian |
  Franziska | Hansjörg | Heidi | Jürg | Katharina | Konrad | Margrit | Matthias | Regula | Reto | Silvia |
  Stefan | Ursula | Ueli | Verena
last: Aebischer | Ammann | Bärtschi | Bischof | Caduff | Dürr | Eugster | Egger | Fässler | Forster |
  Gächter |
  Grünenfelder | Hug | Imhof | Kägi | Kuster | Lüthi | Niederer | Oberholzer | Rüegg | Schläpfer | Stäheli |
  Tobler | von Arx | Wüthrich | Zünd
town: St. Gallen | Teufen | Rapperswil | Kreuzlingen | Chur | Riehen | Meilen | Schaffhausen
street: Rosenbergstrasse | Höhenweg | Rebhalde | Marktgasse | Im Baumgarten
person: {first} {last} | {last} {first} | {first} {last} | {initial}. {last}
iban: CH###################
phone: +4179#######
wallet: PAYPAL *{name}
current: Privatkonto
savings: Sparkonto
card: Mastercard Gold
"""

GERMAN_ROLES = """
grocer: Migros MM Neumarkt | Coop-2417 | Denner Discount 731 | Volg Laden | Alnatura Bio | Metzgerei {last} |
  EDEKA Center
dining: Gasthaus Ochsen | Confiserie Sprüngli | Wirtschaft zur Traube | Ristorante Da Enzo | Café {last} |
  tibits
fuel: Avia Tankstelle | Agrola | Socar | Migrol Service
pharmacy: Amavita Apotheke | TopPharm Apotheke {last} | Drogerie {last}
clothes: PKZ Men | Globus | Mode {last} | Breuninger | Bächli Bergsport
online: Digitec Galaxus AG | BRACK.CH | Zalando | Orell Füssli | AMZN Mktp DE
transport: SBB CFF FFS Mobile | Parkingpay | Mobility Genossenschaft | Taxi {last}
home: Pfister | Hornbach | Jumbo-6043 | Fust | Gartencenter {last}
luxury: Bucherer AG | Gübelin | Beyer Chronometrie | Goldschmied {last}
airline: Swiss Intl Air Lines | Edelweiss Air | Austrian Airlines | Lufthansa
hotel: Grand Resort Bad Ragaz | Hotel Waldhaus Sils | Booking.com Hotel | Castello del Sole
streaming: Netflix.com | Spotify AB | DAZN | Zattoo
baby: baby-walz | Babyhaus {last} | Stokke
gift_cards: paysafecard.com | Startselect Gutscheine | Geschenkkarten-Shop
gambling: jackpots.ch | mycasino.ch | Swiss Casinos Online | Interwetten | bwin
lottery: Swisslos
races: Pferderennen Frauenfeld | White Turf St. Moritz
remittance: Western Union | Ria Money Transfer | MoneyGram
crypto: Bitcoin Suisse AG | Relai AG | Bitpanda GmbH | Payward Ltd Kraken // Einzahlung {CODE:.8} | {CODE:.10}
cfd: IG Bank S.A. | CMC Markets | Dukascopy Bank SA | Plus500 // Einzahlung Konto {id:.7} | Margin {id:.7}
energy: SAK AG~Strom Akonto | Repower AG~Stromrechnung {{invoice}} | Stadtwerke {town}~Akonto Strom/Wasser
phone: Swisscom (Schweiz) AG | Sunrise GmbH | Quickline AG // Rechnung {d:%m.%Y} | Kundennr. {id:.8}
insurer: Die Mobiliar | Helvetia Versicherungen | Baloise Versicherung AG | Allianz Suisse // Police {id:.8}
health: SWICA | Sanitas | CONCORDIA | Visana AG | ÖKK // Prämie {d:%m.%Y} | Prämienrechnung KVG/VVG
claim: // Leistungsabrechnung {invoice} | Rückerstattung Arztkosten
mortgage: St.Galler Kantonalbank~Hypothekarzins | Swiss Life AG~Hypothek {{id:.7}} Zins |
  Valiant Bank AG~Festhypothek Zins/Amortisation | Ersparniskasse {town}~Hypozins
landlord: Wincasa AG | Livit AG | {last} Liegenschaften AG // Mietzins | Miete inkl. NK
tax: Steueramt {town} | Kantonale Steuerverwaltung // Vorläufige Rechnung {d:%Y} |
  Kantons- und Gemeindesteuern
tax_refund: Steueramt {town} // Guthaben Schlussrechnung | Rückzahlung Verrechnungssteuer
charity: Schweizer Berghilfe | Rega | Pro Natura | Glückskette // Spende | Gönnerbeitrag
club: Golfclub {town} | update Fitness AG | Tennisclub {town} // Mitgliederbeitrag | Abo
school: Institut auf dem Rosenberg | Privatschule {last} | Lyceum Alpinum Zuoz // Schulgeld
car_loan: AMAG Leasing AG | Porsche Financial Services | Multilease AG // Rate Vertrag {id:.7}
card_issuer: Viseca Card Services SA | Swisscard AECS GmbH | Cornèrcard //
  Monatsrechnung | Kartenkonto {id:.8}
employer: Bühler AG | Stadler Rail AG | Hilti AG | Geberit International AG | {last} Präzisionstechnik AG //
  Lohn {d:%m/%Y} | Salärzahlung | Gehalt {d:%m.%Y}
bonus: // Erfolgsbeteiligung | Gratifikation | Variable Vergütung {d:%Y}
drawings: Praxis Dr. {last} | {last} Architekten GmbH | {last} Treuhand // Privatbezug | Privatentnahme
dividend: // Dividende gem. GV-Beschluss | Gewinnausschüttung
state_pension: SVA St.Gallen | Ausgleichskasse Swissmem | Ausgleichskasse medisuisse //
  AHV-Rente | Altersrente
pension: PUBLICA | Asga Pensionskasse | BVK | Personalvorsorgestiftung {last} AG //
  Rente {d:%m.%Y} | BVG-Rente
benefit: Familienausgleichskasse // Kinderzulage
tenant: // Miete Einliegerwohnung | Mietzins {d:%m/%y} | Wohnungsmiete
portfolio: Bank Vontobel AG | LGT Bank (Schweiz) AG | Rahn+Bodmer Co. | {last} Vermögensverwaltung AG //
  Depot {id:.7} | Einlage Portfolio {id:.6} | Mandat {id:.6}
drawdown: // Entnahmeplan | Auszahlung Depot {id:.7} | Bezug aus Portfolio
platform: Swissquote Bank AG | True Wealth AG | Saxo Bank (Schweiz) AG | findependent AG |
  flatexDEGIRO Bank //
  Konto {id:.7} | {me} | -
retirement: Terzo Vorsorgestiftung VIAC | finpension 3a Vorsorgestiftung | Vorsorgestiftung Sparen 3 //
  Säule 3a | Beitrag {d:%Y} | -
retirement_out: // Kapitalbezug | Auszahlung Vorsorgeguthaben
deposit: // Eröffnung Termingeld {id:.8} | Zeichnung Kassenobligation {id:.8} | Festgeldanlage {id:.8}
deposit_back: // Rückzahlung Termingeld {id:.8} | Rückzahlung Kassenobligation {id:.8} |
  Fälligkeit Festgeld {id:.8}
fund: Partners Group Direct Equity V | {last} Private Equity II KmGK | Moonfare Feeder SCSp //
  Kapitalabruf Nr. {invoice:.1} | Capital Call
distribution: // Ausschüttung | Kapitalrückzahlung
rival: Reichmuth & Co Privatbankiers | VZ Depotbank AG | {last} & Partner Asset Management AG //
  Ersteinlage Mandat | z.G. {me}
other_bank: Migros Bank AG | Bank Cler AG | Thurgauer Kantonalbank | Bank WIR
wallet: PayPal Europe S.a.r.l. et Cie S.C.A // PP.{id:.4}.PP Ihr Einkauf
cash_out: // Abbuchung vom PayPal-Konto
self:
cash:
interest: // Habenzins | Zinsgutschrift | Abschluss Zinsen
overdraft_fee: // Sollzins | Überziehungszinsen
return_fee: // Spesen Rücklastschrift
gift: // Alles Gute | Göttibatzen | Geschenk | -
allowance: // Studium | Unterstützung | Sackgeld
spouse: // Haushaltsgeld | Anteil Ferien | -
cleaner: // Reinigung | Lohn Haushalthilfe
friend: // Znacht | Merci! | Skitag | Konzert | - | -
stranger: // - | - | wie besprochen | Darlehen | dringend
maintenance: // Alimente | Unterhaltsbeitrag
repairs: {last} Haustechnik AG | Elektro {last} | {last} Gartenbau GmbH // Rechnung {invoice}
trader: {last} Dachservice | Allround Handwerk {last} // Anzahlung | Zusatzarbeiten | -
builder: {last} Holzbau AG | {last} Bauunternehmung AG // Akonto Umbau | Teilrechnung {invoice} Sanierung
car: Emil Frey AG | Garage {last} AG // Kaufvertrag Fahrzeug {invoice}
art: Koller Auktionen AG | Galerie {last} // Rechnung {invoice}
wedding: {last} Catering | Brautmode {last} | Schloss Wartegg // Hochzeit | Hochzeitsfeier Anzahlung
funeral: {last} Bestattungen | Bestattungsdienst {last} AG // Rechnung {invoice}
probate: Amtsnotariat {town} | Advokatur {last} // Erbbescheinigung | Nachlass Erbteilung
birth: Hebammenpraxis {last} | Geburtshaus {town} // Wochenbett | Rechnung {invoice}
family_law: {last} Rechtsanwälte | Kanzlei {last} // Kostenvorschuss Scheidung | Honorar Eheschutz
care: Tertianum AG | Pflegeheim {town} | Senevita AG // Pensions- und Pflegetaxe
inheritance: Erbengemeinschaft {last} | Nachlass Hedwig {last} // Erbanteil | Auszahlung gem. Teilungsvertrag
sale: Notariat {town} // Kaufpreis Liegenschaft {street} | Verkaufserlös Grundstück {invoice:.4}
unknown_firm: Veltrana AG | Orbisan Trading GmbH // - | Ref. {invoice}
costly_lender: Cembra Money Bank AG | BANK-now AG | bob Finance | Cashper //
  Rate Privatkredit | Vertrag {id:.8}
loan_paid_out: // Kreditauszahlung | Auszahlung Darlehen {id:.7}
collector: Intrum AG | Betreibungsamt {town} | EOS Schweiz AG | {last} Inkasso GmbH // Forderung {id:.8}
"""

RAIFFEISEN = """
card: Einkauf {name} {bought:%d.%m.%Y}, {time}, Debit Mastercard-Nr. 557452xxxxxx{card}
refund: Gutschrift {name} {bought:%d.%m.%Y}, {time}, Debit Mastercard-Nr. 557452xxxxxx{card}
atm: Bancomat Bezug RB {town} {d:%d.%m.%Y}, {time}, Debit Mastercard-Nr. 557452xxxxxx{card}
debit: LSV {name}[ {memo}] | E-Banking Auftrag (eBill) {name}[ {memo}]
order: Zahlung {name} {street}, {town}[ {memo}] | E-Banking Auftrag an {name}[ {memo}]
standing: Dauerauftrag {name}[ {memo}]
credit: Gutschrift {name}[ {memo}] | Gutschrift {name} {street}, {town}[ {memo}]
app_out: Zahlung TWINT {NAME}[ {memo}]
app_in: Gutschrift TWINT {NAME}[ {memo}]
away_out: Zahlung {me} {via}
away_in: Gutschrift {me} {street}, {town}
to_own: Übertrag auf Mitglieder {account} {iban}
from_own: Übertrag von Mitglieder {account} {iban}
returned: Rückbuchung LSV {name} mangels Deckung
card_paid: Ihre Zahlung - Danke
on_card: {name:.25}, {town}
"""

COMDIRECT = """
card: Auftraggeber: {name} Buchungstext: {name:.22}, {town} CH Karte Nr. 4871 78XX XXXX {card} Kartenzahlung
  comdirect Visa-Debitkarte {bought:%Y-%m-%d} 00:00:00 Ref. {CODE}/{ref:.5}
refund: Auftraggeber: {name} Buchungstext: Gutschrift {name:.22} Karte Nr. 4871 78XX XXXX {card} Ref.
  {CODE}/{ref:.5}
atm: Auftraggeber: Geldautomat Buchungstext: Bargeldauszahlung {town} CH {d:%Y-%m-%d}T{time}:00 KFN 0 VJ 2812
  Ref. {CODE}/{ref:.5}
debit: Auftraggeber: {name}[ Buchungstext: {memo}] Ref. {CODE}/{ref:.5}
order: Empfänger: {name}Kto/IBAN: {iban} BLZ/BIC: KBSGCH22XXX[ Buchungstext: {memo}] Ref. {CODE}/{ref:.1}
credit: Auftraggeber: {name}[ Buchungstext: {memo}] Ref. {CODE}/{ref:.5}
away_out: Empfänger: {me}Kto/IBAN: {iban} BLZ/BIC: MIGRCHZZXXX Buchungstext: Rücklage Ref. {CODE}/{ref:.1}
away_in: Auftraggeber: {me} Buchungstext: Umbuchung Ref. {CODE}/{ref:.5}
to_own: Empfänger: {me}Kto/IBAN: {iban} Buchungstext: Übertrag auf {account} Ref. {CODE}/{ref:.1}
from_own: Auftraggeber: {me} Buchungstext: Übertrag von {account} Ref. {CODE}/{ref:.1}
returned: Auftraggeber: {name} Buchungstext: Rückgabe Lastschrift mangels Deckung[ {memo}]
  Ref. {CODE}/{ref:.5}
plain: Buchungstext: {memo} Ref. {CODE}/{ref:.1}
card_paid: SUMME MONATSABRECHNUNG
"""

BAWAG = r"""
card: Bezahlung Karte MC/0000{ref:.5} POS {card} K001 {bought:%d.%m.} {time} {NAME:.22}\\{TOWN:.13}
refund: Gutschrift Karte MC/0000{ref:.5} POS {card} K001 {bought:%d.%m.} {time} {NAME:.22}\\{TOWN:.13}
atm: Auszahlung Karte MC/0000{ref:.5} AUTOMAT {id:.8} K001 {d:%d.%m.} {time}
debit: {memo:45.45}OG/0000{ref:.5} UBSWCHZH80A {iban} {name} |
  Abbuchung Einzugsermächtigung                OG/0000{ref:.5} {iban} {NAME}[ {memo}]
order: {memo:45.45}FE/0000{ref:.5} POFICHBEXXX {iban} {name} |
  Abbuchung Onlinebanking                      FE/0000{ref:.5} {iban} {name}[ {memo}]
standing: Abbuchung Dauerauftrag                       BG/0000{ref:.5} {iban} {name}[ {memo}]
credit: Gutschrift Überweisung                       VD/0000{ref:.5} {iban} {name}[ {memo}] |
  {memo:45.45}VD/0000{ref:.5} ZKBKCHZZ80A {iban} {name}
away_out: Abbuchung Onlinebanking                      FE/0000{ref:.5} {iban} {me}
away_in: Gutschrift Überweisung                       VD/0000{ref:.5} {iban} {me}
to_own: Eigenübertrag                                FE/0000{ref:.5} BAWAATWWXXX {iban} {me}
from_own: Eigenübertrag                                BG/0000{ref:.5} BAWAATWWXXX {iban} {me}
returned: Rückleitung mangels Deckung                  OG/0000{ref:.5} {iban} {name}
plain: BG/0000{ref:.5} {memo}
card_paid: Einzug Kreditkartenabrechnung
"""

FRENCH_WORDS = """
first: Alain | Anne-Laure | Bertrand | Béatrice | Cédric | Chantal | Didier | Delphine | Étienne | Fabienne |
  François | Geneviève | Gilles | Isabelle | Jean-Marc | Josiane | Laurent | Mireille | Maxime | Olivier |
  Odile | Sylvie | Serge | Thierry | Véronique
last: Aubert | Berthoud | Bovay | Chappuis | Cornaz | Décosterd | de Montmollin | Dufaux | Fontannaz |
  Gaillard |
  Golay | Grandjean | Jaquier | Jeanneret | Maillefer | Mercier | Monnier | Pasche | Perrenoud | Pittet |
  Reymond | Rossier | Thévenaz | Vuille | Zufferey
town: Lausanne | Pully | Morges | Nyon | Vevey | Lutry | Neuchâtel | Cologny
street: Chemin des Vignes | Avenue du Léman | Route du Signal | Rue du Temple
person: {first} {last} | {last} {first} | {first} {last} | {initial}. {last}
iban: CH###################
phone: +4178#######
wallet: PAYPAL *{name}
current: Compte courant
savings: Compte épargne
card: Visa Gold
"""

FRENCH_ROLES = """
grocer: Migros MMM | Coop-1983 | Manor Food | Aligro | Boucherie {last} | Fromagerie {last} | Grand Frais
dining: Auberge de l'Onde | Brasserie du Port | Boulangerie {last} | Café du Marché | Smood.ch | Le Raisin
fuel: Tamoil | Eni Station | Coop Pronto Station | TotalEnergies
pharmacy: Sun Store | Pharmacie BENU | Pharmacie {last}
clothes: Bongénie Grieder | Massimo Dutti | Boutique {last} | Ochsner Sport | Sézane
online: Galaxus | La Redoute | Payot Libraire | QoQa Services SA | Amazon.fr
transport: CFF Mobile Tickets | CGN SA | Parking Riponne | PayByPhone | TGV Lyria
home: IKEA Aubonne | Schilliger Garden Centre | Roche Bobois | Interdiscount | Quincaillerie {last}
luxury: Les Ambassadeurs | Hermès | Chopard Boutique | Bijouterie {last}
airline: easyJet | Air France | Swiss Intl Air Lines
hotel: Club Med | Hôtel Le Crans | Relais & Châteaux | Airbnb
streaming: Canal+ Suisse | Deezer | Netflix.com
baby: Aubert Puériculture | Vertbaudet | Orchestra Prémaman
gift_cards: Recharge.com | Cartes Cadeaux Online | paysafecard
gambling: Casino Barrière Montreux | Casino777.ch | Pasino.ch | JouezSport | Winamax
lottery: Loterie Romande
races: Hippodrome IENA Avenches | Hippodrome de Divonne
remittance: Western Union | WorldRemit | Remitly
crypto: SwissBorg | Mt Pelerin | Bity SA | Coinhouse // Achat crypto | Dépôt {CODE:.8}
cfd: IG Bank SA | FlowBank CFD | XTB | eToro (Europe) Ltd // Approvisionnement {id:.7} |
  Compte trading {id:.7}
energy: Romande Energie SA | Groupe E SA | Services industriels {town} //
  Acompte électricité | Facture {invoice}
phone: Salt Mobile SA | Swisscom (Suisse) SA | net+ Léman // Facture {d:%m.%Y} | Abonnement {id:.8}
insurer: Vaudoise Assurances | La Mobilière | Generali Assurances | ECA Vaud // Prime police {id:.7}
health: Groupe Mutuel | Assura-Basis SA | CSS Assurance | Helsana // Primes LAMal/LCA | Prime {d:%m.%Y}
claim: // Décompte de prestations | Remb. frais médicaux
mortgage: Banque Cantonale de Fribourg~Intérêts hypothécaires |
  Crédit Agricole next bank~Échéance prêt immobilier |
  Caisse d'Epargne Riviera~Prêt hypothécaire {{id:.6}}
landlord: Bernard Nicod SA | Naef Immobilier | Gérance {last} SA // Loyer | Loyer et charges
tax: Etat de Vaud ACI | Administration cantonale des impôts // Acompte ICC {d:%Y} | Acomptes impôts
tax_refund: Administration cantonale des impôts // Restitution impôt | Remboursement trop-perçu
charity: Terre des hommes | Chaîne du Bonheur | Ligue vaudoise contre le cancer // Don
club: Golf Club de {town} | Let's Go Fitness | Société Nautique {town} // Cotisation
school: Collège Champittet | Ecole Nouvelle de la Suisse Romande | Ecole Moser // Écolage
car_loan: BMW Services Financiers | CA Auto Finance Suisse | AMAG Leasing SA // Mensualité contrat {id:.7}
card_issuer: Cornèr Banque SA Cornèrcard | Viseca Card Services SA | Swisscard AECS //
  Facture carte de crédit | Relevé {d:%m.%Y}
employer: Société des Produits Nestlé SA | Logitech Europe SA | CHUV | Bobst Mex SA |
  {last} Microtechnique SA //
  Salaire {d:%m.%Y} | Paie {d:%m/%Y} | Traitement mensuel
bonus: // Prime annuelle | Gratification | Part variable
drawings: Cabinet Dr {last} | Etude {last} | {last} Conseils Sàrl // Prélèvement privé | Rémunération gérant
dividend: // Dividende exercice | Dividendes selon AG
state_pension: Caisse cantonale vaudoise de compensation | Caisse AVS FER CIAM //
  Rente AVS | Rente de vieillesse
pension: Retraites Populaires | CPEV | Fonds de Pensions Nestlé | CIEPP // Rente LPP | Pension de retraite
benefit: Caisse d'allocations familiales // Allocations {d:%m.%Y}
tenant: // Loyer studio | Loyer {d:%m.%Y} | loyer appartement
portfolio: Banque Lombard Odier & Cie SA | Mirabaud & Cie SA | Piguet Galland & Cie SA |
  {last} Gestion de Fortune SA // Apport portefeuille {id:.6} | Dépôt titres {id:.6} | Mandat {id:.6}
drawdown: // Retrait portefeuille | Rachat partiel | Retrait programmé
platform: Swissquote Bank SA | Selma Finance | Interactive Brokers | Bourse Direct //
  Compte {id:.7} | {me} | -
retirement: Fondation de prévoyance Epargne 3 | Fondation Lemania 3a | finpension 3a // Pilier 3a | 3e pilier
retirement_out: // Prestation en capital | Retrait avoir de prévoyance
deposit: // Souscription dépôt à terme {id:.8} | Placement fiduciaire {id:.8}
deposit_back: // Remboursement dépôt à terme {id:.8} | Échéance placement fiduciaire {id:.8}
fund: Ardian Secondary Fund IX | Unigestion Direct III SCS | {last} Capital Investissement SCPC //
  Appel de fonds no {invoice:.1} | Appel de capital
distribution: // Distribution no {invoice:.1} | Distribution aux porteurs de parts
rival: Union Bancaire Privée | Edmond de Rothschild (Suisse) SA | {last} & Associés Gérants de Fortune //
  Apport initial | Ouverture mandat {me}
other_bank: Banque Migros | Banque Cler | Banque Cantonale du Valais | PostFinance
wallet: PayPal Europe S.a.r.l. // Paiement {id}
cash_out: // Virement solde PayPal
self:
cash:
interest: // Intérêts créanciers | Intérêts créditeurs
overdraft_fee: // Intérêts débiteurs
return_fee: // Frais de rejet de prélèvement
gift: // Joyeux anniversaire | Cadeau | Bisous | -
allowance: // Études | Argent de poche | -
spouse: // Ménage | Frais communs | -
cleaner: // Heures de ménage | Nettoyage
friend: // Souper | Resto | Merci | Ski | - | -
stranger: // - | - | comme convenu | prêt | dépannage
maintenance: // Pension alimentaire | Contribution d'entretien
repairs: {last} Sanitaire SA | {last} Paysagiste Sàrl | Électricité {last} // Facture {invoice}
trader: {last} Toitures | Multiservices {last} // Acompte | Travaux supplémentaires | -
builder: {last} Constructions SA | Menuiserie {last} SA // Situation {invoice:.1} rénovation | Acompte travaux
car: Garage {last} SA | Centre Porsche Lausanne // Achat véhicule
art: Piguet Hôtel des Ventes | Galerie {last} // Bordereau {invoice}
wedding: {last} Traiteur | Château d'Oron | Fleurs {last} // Mariage | Acompte réception mariage
funeral: Pompes funèbres {last} | Cassar Pompes Funèbres SA // Obsèques | Facture {invoice}
probate: Me {last} notaire | Justice de paix // Succession | Certificat d'héritier
birth: {last} sage-femme | Clinique Cecil Maternité // Accouchement | Suivi post-partum
family_law: Etude {last} Avocats | Me {last} avocate // Provision divorce | Honoraires séparation
care: EMS Les Tilleuls | Tertianum Romandie | Fondation EMS {last} // Hébergement et soins
inheritance: Hoirie {last} | Succession Marguerite {last} // Part successorale | Partage
sale: Etude de notaires {last} // Solde prix de vente immeuble | Produit vente parcelle {invoice:.4}
unknown_firm: Solvaris SA | Kerlane Holding Sàrl // - | Réf. {invoice}
costly_lender: Cembra Money Bank | Cofidis | BANK-now SA | Crédit Express {last} // Mensualité crédit {id:.7}
loan_paid_out: // Versement crédit | Déblocage prêt {id:.7}
collector: Office des poursuites | Intrum SA | {last} Recouvrement SA // Dossier {id:.8}
"""

BCV = """
card: VISA DEBIT {bought:%d.%m.%Y} {time} {name:.25} {town} No carte {card}
refund: REMB. VISA DEBIT {bought:%d.%m.%Y} {name:.25} {town} No carte {card}
atm: BANCOMAT {d:%d.%m.%Y} {time} BCV {TOWN} No carte {card}
debit: RECOUVREMENT LSV {name}[ {memo}] | E-FACTURE {name}[ {memo}]
order: BCV-NET {name}[ {memo}]
standing: ORDRE PERMANENT {name}[ {memo}]
credit: VIRT BANC {NAME}[ {memo}] | VIRT CPTE {NAME}[ {memo}]
app_out: TWINT ENVOI A {name} {phone}[ {memo}]
app_in: TWINT RECU DE {name} {phone}[ {memo}]
away_out: BCV-NET {me} {via}
away_in: VIRT BANC {ME}
to_own: BCV-NET TRANSFERT A {ACCOUNT} {iban}
from_own: BCV-NET TRANSFERT DE {ACCOUNT} {iban}
returned: EXTOURNE LSV {name} couverture insuffisante
card_paid: Votre paiement - Merci
"""

PICTET = """
card: Paiement par carte {name}, {town}, du {bought:%d.%m.%Y}
refund: Crédit carte {name}, {town}, du {bought:%d.%m.%Y}
atm: Retrait d'espèces distributeur {town}, du {d:%d.%m.%Y}
debit: Débit direct en faveur de {name}[ / {memo}]
order: Paiement en faveur de {name}[ / {memo}] / No de transaction {ref:.9}
standing: Ordre permanent en faveur de {name}[ / {memo}]
credit: Bonification d'ordre de {NAME}[ / {memo}] / No de transaction {ref:.9}
away_out: Paiement en faveur de {me} auprès de {via} / No de transaction {ref:.9}
away_in: Bonification d'ordre de {ME} / {via} / No de transaction {ref:.9}
to_own: Transfert interne vers {account} {last4}
from_own: Transfert interne de {account} {last4}
returned: Extourne débit direct {name} / Provision insuffisante
card_paid: Paiement reçu par LSV
"""

CREDIT_AGRICOLE = """
card: PAIEMENT PAR CARTE X{card} {NAME:.20} {TOWN:.10} {bought:%d/%m}
refund: AVOIR CARTE X{card} {NAME:.20} {bought:%d/%m}
atm: RETRAIT AU DISTRIBUTEUR X{card} {TOWN} {d:%d/%m} {time}
debit: PRELEVEMENT {name}[ {MEMO}] {CODE} CH{id:.2}ZZZ{id:.6}
order: VIREMENT EMIS WEB {name:.24}[ {memo}]
standing: VIREMENT EMIS VR.PERMANENT {NAME:.24}[ {MEMO}]
credit: VIREMENT EN VOTRE FAVEUR {NAME:.32}[ {MEMO}] {ref:.12}
person_in: VIREMENT EN VOTRE FAVEUR DE {NAME}[ {memo}]
app_out: VIREMENT EMIS VIR INST vers {name}[ {memo}]
app_in: VIREMENT EN VOTRE FAVEUR VIR INST de {NAME}[ {memo}]
away_out: VIREMENT EMIS WEB {ME} {via}
away_in: VIREMENT EN VOTRE FAVEUR DE {ME}
to_own: VIREMENT EMIS WEB {ME}
from_own: VIREMENT EN VOTRE FAVEUR DE {ME}
returned: REJET PRELEVEMENT {name} PROVISION INSUFFISANTE
card_paid: REGLEMENT RELEVE CARTE
"""

GERMAN_BANKS = [Bank("Raiffeisen", RAIFFEISEN, mcc=True), Bank("comdirect", COMDIRECT), Bank("BAWAG", BAWAG)]
FRENCH_BANKS = [Bank("BCV", BCV), Bank("Pictet", PICTET), Bank("Crédit Agricole", CREDIT_AGRICOLE)]
HABITS = {"cheque": "order"}
REGIONS = [
    Region(GERMAN_WORDS, GERMAN_ROLES, GERMAN_BANKS, HABITS),
    Region(FRENCH_WORDS, FRENCH_ROLES, FRENCH_BANKS, HABITS),
]
