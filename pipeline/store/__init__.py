"""The records and the data folder.

A function that takes a `Store` is a whole transaction. One that takes a `Session` is a step within its caller's.
"""
