"""The money that a spree can be made of."""

from pipeline.core.flows import PartyKind

PLANNED = (PartyKind.TRADE, PartyKind.DEALER, PartyKind.BABY, PartyKind.FUNERAL)
