"""The largest inputs that are read. Each lies well above real use."""

FILE_BYTES = 4 * 2**30
DOCUMENT_BYTES = 512 * 2**20  # Excel and graph files, which are held whole
LINE_BYTES = 8 * 2**20
EXPANSION = 250  # the most that a compressed file may grow; real tables grow under 50 times
ROWS = 50_000_000
CELLS = 100_000_000  # of a sheet or a table of numbers
PROTEINS = 200_000
