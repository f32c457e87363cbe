"""Reads tables of activity and holdings from custodians and brokers."""
