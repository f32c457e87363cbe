"""The most that one file may hold. Each is well above what banks export."""

MAX_FILE_BYTES = 8 * 2**30
MAX_UNPACKED_BYTES = 16 * 2**30
# Workbooks and statements are parsed whole, in memory.
MAX_WORKBOOK_BYTES = 2**30
MAX_STATEMENT_BYTES = 64 * 2**20
MAX_COLUMNS = 1_000
MAX_CELL_CHARACTERS = 32_767
