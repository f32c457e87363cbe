"""The money that a spree can be made of."""

from pipeline.core.flows import PartyKind

# Payments to these are planned outlays, and never part of a spree.
PLANNED = (PartyKind.TRADE, PartyKind.DEALER, PartyKind.BABY, PartyKind.FUNERAL)
