"""Switzerland again, in German and French: cantonal and private banks, and German and French banks' layouts.

Simulated and model-written. All people and local firms are invented. A book has one currency, so the clients
of the German and French banks also live in Switzerland and pay in francs. The Sparkasse's booking types, BNP
Paribas's credits and debits and Société Générale's transfers and card rows follow public importers' test data.
The rest is from the model's memory.
"""

from ..wording import Bank, Region

CURRENCY, SCALE = "CHF", 1.1

GERMAN_WORDS = """
first: Adrian | Annemarie | Beat | Brigitte | Christoph | Corinne | Dieter | Esther | Florian | Franziska |
  Hanspeter | Heidi | Jürg | Katrin | Lukas | Margrit | Matthias | Regula | Reto | Sabine | Urs | Verena
last: Achermann | Amrein | Bachmann | Bühler | Bucher | Egli | Fankhauser | Gerber | Häfliger | Hofstetter |
  Imhof | Kaufmann | Krüger | Lüthi | Odermatt | Portmann | Rüegg | Schürmann | Stalder | Vogel | von Arx | Wyss
town: Luzern | Meggen | Zug | Riehen | Küsnacht | Schaffhausen | Kreuzlingen | Sursee
street: Seestrasse | Pilatusstrasse | Rebbergweg | Kirchgasse
person: {first} {last} | {last} {first} | {initial}. {last}
iban: CH###################
phone: +4179#######
wallet: PAYPAL *{name}
current: Privatkonto
savings: Sparkonto
card: Mastercard Gold
"""

GERMAN_ROLES = """
grocer: Migros MM | Coop-2417 | Denner Discount | Volg | EDEKA | Metzgerei {last}
dining: Wirtschaft zum Hirschen | Confiserie Sprüngli | Tibits | Ristorante Da Enzo | Bäckerei {last}
fuel: Avia Tankstelle | Agrola | Socar | Migrol Service
pharmacy: TopPharm Apotheke | Amavita | Drogerie {last}
clothes: PKZ | Globus | Breuninger | Mode {last}
online: Digitec Galaxus | BRACK.CH | Zalando | AMZN Mktp DE
transport: SBB CFF FFS | Parkingpay | DB Vertrieb GmbH | Taxi {last}
home: Hornbach | Möbel Pfister | Jumbo | Fust
luxury: Gübelin | Bucherer | Beyer Chronometrie | Goldschmied {last}
airline: Swiss Intl Air Lines | Edelweiss Air | Lufthansa
hotel: Hotel Waldhaus Sils | Booking.com | Kulm Hotel | Steigenberger
streaming: Netflix.com | Spotify AB | Zattoo
baby: baby-walz | Babycenter {last}
gift_cards: Geschenkkarten.ch | paysafecard | Startselect Gutscheine
gambling: mycasino.ch | jackpots.ch | Swiss Casinos Online | Interwetten
lottery: Swisslos
races: White Turf St. Moritz | Pferderennbahn Dielsdorf
remittance: Western Union | Ria Money Transfer | MoneyGram
crypto: Bitcoin Suisse AG | Bitpanda GmbH | Relai AG | Payward Ltd Kraken // Ref. {id:.8} | -
cfd: IG Bank SA | CMC Markets | Dukascopy Bank SA // Konto {id:.7} | Margin {id:.6}
energy: CKW AG | IWB | WWZ Energie AG | Elektrizitätswerk {town} // Akonto Strom | Abschlag Kd-Nr. {id:.7}
phone: Swisscom (Schweiz) AG | Sunrise GmbH | Quickline AG // Rechnung {invoice}
insurer: Die Mobiliar | Helvetia Versicherungen | Allianz Suisse | Baloise // Police {id:.8}
health: Concordia | CSS Kranken-Versicherung AG | Sanitas | KPT // Prämie {d:%m.%Y}
claim: // Leistungsabrechnung {invoice}
mortgage: Valiant Bank AG~Hypothekarzins | Hypothekarbank Lenzburg~Zins und Amortisation |
  Swiss Life AG~Festhypothek | Münchener Hypothekenbank eG~Darlehensrate
landlord: Livit AG | Wincasa AG | {last} Immobilien AG // Mietzins | Miete inkl. NK
tax: Steueramt {town} | Kantonale Steuerverwaltung // Akonto {d:%Y} | Staats- und Gemeindesteuern
tax_refund: Steueramt {town} // Rückerstattung Guthaben | Verrechnungssteuer
charity: Schweizer Berghilfe | Rega | Caritas Schweiz // Spende | Gönnerbeitrag
club: Golfclub {town} | Activ Fitness | Tennisclub {town} // Mitgliederbeitrag
school: Institut Montana | Lyceum Alpinum Zuoz | Privatschule {last} // Schulgeld
car_loan: AMAG Leasing AG | Mercedes-Benz Financial Services | Multilease AG // Rate Vertrag {id:.7}
card_issuer: Viseca Card Services SA | Swisscard AECS GmbH | Cornèrcard // Monatsrechnung | Abrechnung {d:%m/%y}
employer: Schindler Aufzüge AG | Roche Diagnostics | Pilatus Flugzeugwerke AG | {last} Maschinenbau AG //
  Salär {d:%m.%Y} | Lohn/Gehalt {d:%m/%Y} | Lohnzahlung
bonus: // Gratifikation | Variable Vergütung | Tantieme
drawings: Praxis Dr. {last} | {last} Architekten GmbH // Privatbezug | Privatentnahme
dividend: // Dividende netto | Gewinnausschüttung
state_pension: Ausgleichskasse Luzern | SVA Zürich | Ausgleichskasse Swissmem // AHV-Rente | Altersrente
pension: Publica | BVK | Asga Pensionskasse | Vorsorgestiftung der {last} AG // Rente {d:%m.%Y} | Altersrente BVG
benefit: Familienausgleichskasse // Kinderzulage
tenant: // Miete 2. OG | Mietzins Whg | Miete + NK
portfolio: Bank Vontobel AG | Reichmuth & Co | LGT Bank (Schweiz) AG | {last} Vermögensverwaltung AG //
  Depot {id:.7} | Einlage Mandat
drawdown: // Entnahme Depot | Erträge Portfolio | Auszahlplan
platform: Swissquote Bank AG | True Wealth AG | Saxo Bank (Schweiz) AG | findependent AG | flatexDEGIRO //
  Depot {id:.7} | -
retirement: Terzo Vorsorgestiftung VIAC | finpension 3a Vorsorgestiftung | Sparen 3 frankly // Säule 3a | -
retirement_out: // Kapitalbezug | Teilauszahlung Vorsorgeguthaben
deposit: // Festgeldanlage {id:.7} | Zeichnung Kassenobligation {id:.7}
deposit_back: // Rückzahlung Festgeld {id:.7} | Fälligkeit Termingeld {id:.7}
fund: Partners Group Direct Equity V | {last} Beteiligungen II KmGK // Kapitalabruf Nr. {invoice:.1} | Capital Call
distribution: // Ausschüttung | Kapitalrückführung
rival: Rahn+Bodmer Co. | VZ Depotbank AG | Berenberg | {last} & Partner Asset Management // Ersteinlage {me}
other_bank: Raiffeisenbank | Migros Bank | PostFinance | Bank Cler
wallet: Revolut Bank UAB // Aufladung
cash_out: // Auszahlung
self:
cash:
interest: // Habenzins | Zinsabschluss | Zinsgutschrift
overdraft_fee: // Sollzins | Überziehungszinsen
return_fee: // Spesen Rücklastschrift | Gebühr mangels Deckung
gift: // Zum Geburtstag | Göttibatzen | Schenkung | -
allowance: // Studium | Sackgeld | -
spouse: // Haushaltsgeld | -
cleaner: // Reinigung | Haushalthilfe
friend: // Znacht | Billette | - | Merci
stranger: // - | - | Darlehen | wie besprochen | dringend
maintenance: // Alimente | Unterhaltsbeitrag
repairs: {last} Haustechnik AG | Gartenbau {last} | Elektro {last} GmbH // Rg. {invoice}
trader: {last} Dach- und Fassadenservice | Allround-Handwerk {last} // - | Anzahlung | Zusatzarbeiten
builder: {last} Bau AG | {last} Holzbau AG // Akonto Umbau | Teilrechnung {invoice}
car: Emil Frey AG | Garage {last} AG // Kaufvertrag Fahrzeug {invoice}
art: Koller Auktionen AG | Galerie {last} // Rechnung {invoice}
wedding: {last} Catering AG | Brautmode {last} | Seehotel {last} // Hochzeit
funeral: {last} Bestattungen AG | Bestattungsdienst {town} // Rg. {invoice}
probate: Teilungsamt {town} | Notariat {last} // Erbschein | Nachlass
birth: Hebammenpraxis {last} | Geburtshaus {town} // Wochenbett
family_law: Kanzlei {last} Familienrecht | Advokatur {last} // Kostenvorschuss Scheidung
care: Tertianum AG | Betagtenzentrum {town} | Senevita AG // Pension und Pflege | Heimtaxe
inheritance: Erbengemeinschaft {last} | Nachlass Hedwig {last} // Erbteil | Erbteilung
sale: Notariat {last} // Kaufpreis Liegenschaft {street}
unknown_firm: Orvanta AG | Keldris Trading Ltd // - | gem. Vereinbarung
costly_lender: Cembra Money Bank AG | BANK-now AG | {last} Sofortkredit GmbH // Rate {id:.7}
loan_paid_out: // Auszahlung Privatkredit
collector: Intrum AG | EOS Schweiz AG | Betreibungsamt {town} // Forderung {id:.7}
"""

FRENCH_WORDS = """
first: Alain | Anne-Laure | Bertrand | Camille | Chantal | Didier | Élodie | François | Geneviève | Hélène |
  Isabelle | Jean-Marc | Laurent | Mathilde | Monique | Nicolas | Olivier | Pascale | Sylvie | Thierry | Yves
last: Aubert | Besson | Bonvin | Chappuis | Chevalley | Cuendet | de Preux | Dufour | Duvoisin | Fontanet |
  Gaillard | Girardet | Jaquet | Lefèvre | Maillard | Mercier | Monnier | Perrin | Rochat | Vuilleumier
town: Genève | Carouge | Cologny | Nyon | Morges | Pully | Vevey | Neuchâtel
street: Route de Chêne | Chemin des Vignes | Rue du Lac | Avenue de la Gare
person: {first} {last} | {last} {first} | {initial}. {last}
iban: CH###################
phone: +4178#######
wallet: PAYPAL *{name}
current: Compte courant
savings: Compte épargne
card: Visa Premier
"""

FRENCH_ROLES = """
grocer: Migros M | Coop-3310 | Manor Food | Aligro | Carrefour Market | Fromagerie {last}
dining: Café du Commerce | Brasserie Lipp | Auberge Communale | Boulangerie {last} | Smood
fuel: Tamoil | Eni Station | TotalEnergies
pharmacy: Pharmacie Principale | Sun Store | Pharmacie {last}
clothes: Bongénie | Sézane | Massimo Dutti | Boutique {last}
online: Galaxus | Amazon.fr | Fnac.ch | La Redoute
transport: CFF Mobile | TPG | SNCF Connect | Fondation des Parkings
home: IKEA | Hornbach | Roche Bobois | Quincaillerie {last}
luxury: Hermès | Chopard | Les Ambassadeurs | Bijouterie {last}
airline: easyJet | Air France | Swiss Intl Air Lines
hotel: Beau-Rivage Palace | Club Med | Sofitel | Airbnb
streaming: Canal+ | Deezer | Netflix.com
baby: Orchestra | Vertbaudet | Aubert Puériculture
gift_cards: Recharge.com | Cartes cadeaux Illicado | Transcash Recharge
gambling: Pasino.ch | JouezSport | Winamax | Gamrfirst Casino
lottery: Loterie Romande
races: Hippodrome de Divonne | IENA Avenches Courses
remittance: Western Union | WorldRemit | Ria Money Transfer
crypto: SwissBorg | Mt Pelerin | Coinhouse | Binance // Réf. {id:.8} | -
cfd: IG Bank SA | XTB | Plus500 // Compte {id:.7} | -
energy: SIG Services Industriels | Romande Energie SA | Groupe E SA // Acompte électricité
phone: Salt Mobile SA | Swisscom (Suisse) SA | net+ // Facture {invoice}
insurer: Vaudoise Assurances | Generali Assurances | AXA // Prime police {id:.7}
health: Groupe Mutuel | Assura-Basis SA | Helsana // Primes LAMal LCA
claim: // Décompte de prestations {invoice}
mortgage: Crédit Agricole next bank~Échéance prêt immobilier | Retraites Populaires~Intérêts hypothécaires |
  Caisse d'Epargne Riviera~Annuité hypothèque
landlord: Naef Immobilier | Gérance {last} SA | Régie du Rhône // Loyer et charges
tax: Administration fiscale cantonale | Administration cantonale des impôts // Acompte ICC {d:%Y} | Acompte IFD
tax_refund: Administration fiscale cantonale // Remboursement impôts | Restitution trop-perçu
charity: Médecins Sans Frontières | Terre des hommes | Chaîne du Bonheur // Don
club: Société Nautique | Golf Club de {town} | Let's Go Fitness // Cotisation
school: Institut Florimont | Collège Champittet | École Moser // Écolage
car_loan: BMW Services Financiers | AMAG Leasing SA | CA Auto Finance // Mensualité {id:.7}
card_issuer: Viseca Card Services SA | Cornèrcard | American Express // Relevé carte | Facture mensuelle
employer: Nestlé Suisse SA | Givaudan SA | Rolex SA | {last} Ingénieurs SA // Salaire {d:%m.%Y} | Paie {d:%m/%y}
bonus: // Prime annuelle | Gratification | Part variable
drawings: Cabinet Dr {last} | {last} Conseil Sàrl // Prélèvement privé | Rémunération gérant
dividend: // Dividende | Dividendes exercice écoulé
state_pension: OCAS Genève | Caisse cantonale de compensation | FER CIAM // Rente AVS
pension: CPEG | Caisse de pensions {last} SA | CIEPP | Agirc-Arrco // Rente LPP | Pension de retraite
benefit: Caisse d'allocations familiales // Allocations {d:%m.%Y}
tenant: // Loyer | Loyer studio | Loyer appt 3e
portfolio: Banque Pictet & Cie SA | Lombard Odier | Mirabaud & Cie SA | {last} Gestion de Fortune SA //
  Apport portefeuille | Dossier titres {id:.6}
drawdown: // Retrait portefeuille | Revenus du portefeuille | Rachat partiel
platform: Swissquote Bank SA | Interactive Brokers | Bourse Direct | Selma Finance // Compte-titres {id:.6} | -
retirement: Fondation Épargne 3 | Fondation Lemania | Rentes Genevoises // Pilier 3a | Versement 3e pilier
retirement_out: // Retrait en capital | Versement avoir de prévoyance
deposit: // Souscription dépôt à terme {id:.7} | Placement fiduciaire {id:.7}
deposit_back: // Remboursement dépôt à terme {id:.7} | Échéance placement à terme {id:.7}
fund: Ardian Secondary Fund IX | FPCI {last} Croissance III // Appel de fonds n° {invoice:.1} | Appel de capital
distribution: // Distribution | Répartition d'actifs
rival: Union Bancaire Privée | Edmond de Rothschild | Bordier & Cie | {last} Patrimoine SA // Apport initial {me}
other_bank: Banque Raiffeisen | Banque Migros | PostFinance | BCV
wallet: Revolut Bank UAB // Recharge
cash_out: // Retrait solde
self:
cash:
interest: // Intérêts créanciers | Intérêts créditeurs
overdraft_fee: // Intérêts débiteurs | Agios
return_fee: // Frais de rejet prélèvement | Frais pour défaut de provision
gift: // Joyeux anniversaire | Cadeau | Étrennes | -
allowance: // Études | Argent de poche | -
spouse: // Frais du ménage | -
cleaner: // Heures de ménage | Ménage
friend: // Resto | Ma part | - | Chalet
stranger: // - | - | Prêt | Comme convenu | Aide
maintenance: // Pension alimentaire | Contribution d'entretien
repairs: {last} Sanitaire SA | {last} Paysagiste | {last} Électricité Sàrl // Fact. {invoice}
trader: {last} Toiture Rénovation | {last} Dépannage // - | Acompte | Travaux suppl.
builder: {last} Construction SA | Menuiserie {last} // Situation travaux {invoice:.1} | Acompte rénovation
car: Garage {last} SA | Centre Porsche {town} // Achat véhicule
art: Piguet Hôtel des Ventes | Artcurial | Galerie {last} // Bordereau {invoice}
wedding: {last} Traiteur | Domaine {last} Réceptions // Mariage
funeral: Pompes Funèbres {last} | Pompes Funèbres Générales // Obsèques
probate: Étude {last} Notaires | Justice de paix // Succession | Certificat d'héritier
birth: Maison de naissance {town} | {last} Sage-femme // Accouchement
family_law: Me {last} Avocate | Étude {last} Avocats // Provision divorce
care: EMS Les Tilleuls | Résidence médicalisée {last} | Tertianum Romandie // Frais de séjour
inheritance: Hoirie {last} | Succession Odette {last} // Part successorale | Partage
sale: Me {last} Notaire // Solde prix de vente {street}
unknown_firm: Veldora SA | Aurinex Holding Ltd // - | Selon contrat
costly_lender: Cembra Money Bank | Cofidis | {last} Crédit Express // Mensualité {id:.7}
loan_paid_out: // Versement crédit privé
collector: Intrum SA | Office des poursuites | {last} Recouvrement // Dossier {id:.7}
"""

LUCERNE = """
card: Warenbezug/Dienstleistung {name:.25} {town} {bought:%d.%m.%Y} {time} Karten-Nr. ****{card}
refund: Gutschrift Debitkarte {name:.25} {town} {bought:%d.%m.%Y} Karten-Nr. ****{card}
atm: Bancomat-Bezug LUKB {town} {d:%d.%m.%Y} {time} Karten-Nr. ****{card}
debit: LSV-Belastung {name}[ / {memo}] | eBill-Zahlung {name}[ / {memo}]
order: E-Banking-Auftrag {name}, {street}, {town}[ / {memo}]
standing: Dauerauftrag {name}, {town}[ / {memo}]
credit: Gutschrift {name}, {town}[ / {memo}]
app_out: TWINT Geld senden {name} {phone}[ {memo}]
app_in: TWINT Geld erhalten {name} {phone}[ {memo}]
away_out: E-Banking-Auftrag {me}, {via}
away_in: Gutschrift {me}, {via}
to_own: Kontoübertrag an {iban}
from_own: Kontoübertrag von {iban}
returned: Storno LSV-Belastung {name} / Deckung ungenügend
card_paid: Ihre Zahlung - Danke
"""

SPARKASSE = """
card: KARTENZAHLUNG {bought:%Y-%m-%d}T{time} Debitk.1 2028-12 {name:.22}//{town}/CH
refund: GUTSCHRIFT KARTE {bought:%Y-%m-%d}T{time} Debitk.1 2028-12 {name:.22}//{town}/CH
atm: BARGELDAUSZAHLUNG {d:%d.%m}/{time}UHR {TOWN} GA NR{ref:.8} BLZ69050001 0
debit: FOLGELASTSCHRIFT EREF+{ref:.12} MREF+{id:.8} CRED+CH51ZZZ{id}[ SVWZ+{memo}] {name}
order: ONLINE-UEBERWEISUNG[ {memo}] DATUM {d:%d.%m.%Y}, {time} UHR {name} {iban}
standing: DAUERAUFTRAG[ {memo}] {name} {iban}
credit: GUTSCHR. UEBERWEISUNG[ {memo}] {NAME} {iban}
payroll: LOHN GEHALT[ {memo}] {NAME} {iban}
app_out: ECHTZEIT-UEBERWEISUNG[ {memo}] {name} {iban}
app_in: ECHTZEIT-GUTSCHRIFT[ {memo}] {name} {iban}
away_out: ONLINE-UEBERWEISUNG Umbuchung DATUM {d:%d.%m.%Y}, {time} UHR {me} {iban}
away_in: GUTSCHR. UEBERWEISUNG {ME} {iban}
to_own: UMBUCHUNG DATUM {d:%d.%m.%Y}, {time} UHR {me} {iban}
from_own: UEBERTRAG {me} {iban}
returned: LS WIEDERGUTSCHRIFT Rueckgabe mangels Deckung[ {memo}] {name}
card_paid: Ausgleich Kartenkonto
plain: {MEMO}
"""

BAER = """
card: Debitkarte {card} Einkauf vom {bought:%d.%m.%y} {NAME:.25} {TOWN}
refund: Debitkarte {card} Rückvergütung {NAME:.25} {TOWN}
atm: Barbezug Geldautomat {TOWN} {d:%d.%m.%y}
debit: Lastschrift z.G. {NAME:.35}[ Zahlungsgrund: {memo:.35}] Ref. {ref:.9}
order: Vergütung z.G. {NAME:.35}[ Zahlungsgrund: {memo:.35}] Ref. {ref:.9}
standing: Vergütung gem. Dauerauftrag {id:.4} z.G. {NAME:.35}[ Zahlungsgrund: {memo:.35}]
credit: Zahlungseingang i.A. {NAME:.35} {TOWN}[ Zahlungsgrund: {memo:.35}] Ref. {ref:.9}
away_out: Vergütung z.G. {ME} bei {VIA} Ref. {ref:.9}
away_in: Zahlungseingang i.A. {ME} {TOWN} Ref. {ref:.9}
to_own: Interner Übertrag z.G. {card}.{last4} {account}
from_own: Interner Übertrag z.L. {card}.{last4} {account}
returned: Rückbuchung Lastschrift {NAME:.35} Ref. {ref:.9}
card_paid: Zahlung LSV
"""

GENEVA = """
card: Paiement carte de débit {bought:%d.%m.%Y} {time} {name:.25} {town} Numéro de carte: ****{card}
refund: Remboursement carte de débit {bought:%d.%m.%Y} {name:.25} {town}
atm: Retrait Bancomat {d:%d.%m.%Y} {time} BCGE {town} Numéro de carte: ****{card}
debit: Recouvrement direct LSV {name}[ Communication: {memo}]
order: Ordre Netbanking {name} {street} {town}[ Communication: {memo}]
standing: Ordre permanent {name} {town}[ Communication: {memo}]
credit: Bonification {NAME} {TOWN}[ Communication: {memo}]
app_out: Débit TWINT {name} {phone}[ {memo}]
app_in: Crédit TWINT {name} {phone}[ {memo}]
away_out: Ordre Netbanking {me} {via}
away_in: Bonification {ME} {TOWN}
to_own: Transfert de compte à compte vers {iban}
from_own: Transfert de compte à compte de {iban}
returned: Extourne recouvrement direct {name} Couverture insuffisante
card_paid: Votre paiement - merci
"""

BNP = """
card: FACTURE CARTE DU {bought:%d%m%y} {NAME:.20} {TOWN:.10} CARTE 4974XXXXXXXX{card}
refund: AVOIR FACTURE CARTE DU {bought:%d%m%y} {NAME:.20} CARTE 4974XXXXXXXX{card}
atm: RETRAIT DAB {d:%d/%m/%y} {time} {ref:.6} {TOWN} 4974XXXXXXXX{card}
debit: PRLV SEPA {NAME:.32} ECH/{d:%d%m%y} ID EMETTEUR/CH27ZZZ{id:.6} MDT/{id} REF/{ref:.12}[ LIB/{MEMO}]
order: VIR SEPA EMIS[ /MOTIF {MEMO}] /BEN {NAME:.32} /REFDO {CODE} /REFBEN NOTPROVIDED
standing: VIR PERMANENT SEPA EMIS[ /MOTIF {MEMO}] /BEN {NAME:.32}
credit: VIR SEPA RECU /DE {NAME:.32}[ /MOTIF {MEMO}] /REF {ref:.12}
app_out: VIR SEPA INSTANT EMIS[ /MOTIF {MEMO}] /BEN {NAME:.32} /REFDO {CODE}
app_in: VIR SEPA INSTANT RECU /DE {NAME:.32}[ /MOTIF {MEMO}] /REF NOTPROVIDED
away_out: VIR SEPA EMIS /MOTIF VIREMENT /BEN {ME} {VIA} /REFDO {CODE}
away_in: VIR SEPA RECU /DE {ME} /MOTIF VIREMENT /REF NOTPROVIDED
to_own: VIR CPTE A CPTE EMIS /MOTIF VERS {ACCOUNT} /BEN {ME} /REFDO {CODE}
from_own: VIR CPTE A CPTE RECU /DE {ME} /REF {ref:.12}
returned: REJET PRLV SEPA {NAME:.32} MOTIF/PROVISION INSUFFISANTE
card_paid: REGLEMENT RELEVE CARTE
plain: {MEMO}
"""

GENERALE = """
card: CARTE X{card} {bought:%d/%m} {NAME:.22}
refund: CARTE X{card} REMBT {bought:%d/%m} {NAME:.22}
atm: CARTE X{card} RETRAIT DAB {d:%d/%m} {time} {TOWN} {ref:.8}
debit: PRELEVEMENT EUROPEEN {ref:.10} DE: {NAME:.32} ID: CH27ZZZ{id:.6}[ MOTIF: {MEMO}]
order: 000001 VIR EUROPEEN EMIS LOGITEL POUR: {NAME:.32} REF: {ref:.13}[ MOTIF: {MEMO}]
standing: 000001 VIR PERM POUR: {NAME:.32} REF: {ref:.13}[ MOTIF: {MEMO}]
credit: VIR RECU {ref:.10}S DE: {NAME:.32}[ MOTIF: {MEMO}]
app_out: 000001 VIR INSTANTANE EMIS LOGITEL POUR: {NAME:.32} DATE: {d:%d/%m/%Y} {time}[ MOTIF: {memo}]
app_in: VIR INST RE {ref:.12} DE: {NAME:.32} DATE: {d:%d/%m/%Y} {time}[ MOTIF: {memo}]
away_out: 000001 VIR EUROPEEN EMIS LOGITEL POUR: {ME} REF: {ref:.13} CHEZ: {VIA}
away_in: VIR RECU {ref:.10}S DE: {ME}
to_own: VIREMENT LOGITEL POUR: {ME} CPT {card}{last4} REF: {ref:.13}
from_own: VIR RECU {ref:.10} DE: {ME} CPT {card}{last4}
returned: REJET PRELEVEMENT EUROPEEN DE: {NAME:.32} MOTIF: PROVISION INSUFFISANTE
card_paid: PRELEVEMENT MENSUEL CARTE
plain: {MEMO}
"""

GERMAN_BANKS = [
    Bank("Luzerner Kantonalbank", LUCERNE),
    Bank("Sparkasse Bodensee", SPARKASSE),
    Bank("Julius Bär", BAER, mcc=True),
]
FRENCH_BANKS = [Bank("BCGE", GENEVA), Bank("BNP Paribas", BNP), Bank("Société Générale", GENERALE)]
HABITS = {"cheque": "order"}
REGIONS = [
    Region(GERMAN_WORDS, GERMAN_ROLES, GERMAN_BANKS, HABITS),
    Region(FRENCH_WORDS, FRENCH_ROLES, FRENCH_BANKS, HABITS),
]
