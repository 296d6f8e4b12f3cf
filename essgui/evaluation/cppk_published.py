"""The figures that Li et al. 2014 (Methods 67:325) print for the yeast DIP network."""

DATASET = "yeast-dip"
TOPS = (100, 200, 300, 400, 500, 600)

# Precision at each of TOPS with the 100 seeds included.
TABLE_1 = {
    "cppk": (1.000, 0.839, 0.756, 0.683, 0.625, 0.623),
    "dc": (0.460, 0.410, 0.390, 0.395, 0.404, 0.418),
    "bc": (0.440, 0.385, 0.373, 0.363, 0.354, 0.367),
    "cc": (0.410, 0.395, 0.390, 0.380, 0.378, 0.380),
    "sc": (0.370, 0.385, 0.397, 0.395, 0.384, 0.368),
    "ec": (0.370, 0.385, 0.397, 0.395, 0.384, 0.368),
    "ic": (0.440, 0.400, 0.393, 0.403, 0.414, 0.418),
    "bn": (0.360, 0.380, 0.347, 0.363, 0.350, 0.338),
    "dmnc": (0.560, 0.445, 0.453, 0.455, 0.450, 0.442),
    "lac": (0.590, 0.605, 0.587, 0.570, 0.532, 0.510),
    "nc": (0.550, 0.630, 0.607, 0.575, 0.558, 0.515),
}
# The same with the seeds excluded.
TABLE_2 = {
    "cppk": (0.678, 0.635, 0.578, 0.532, 0.505, 0.479),
    "dc": (0.420, 0.360, 0.340, 0.350, 0.370, 0.380),
    "bc": (0.410, 0.340, 0.330, 0.320, 0.320, 0.330),
    "cc": (0.320, 0.340, 0.350, 0.350, 0.340, 0.320),
    "sc": (0.370, 0.350, 0.350, 0.340, 0.340, 0.340),
    "ec": (0.320, 0.340, 0.350, 0.350, 0.340, 0.320),
    "ic": (0.390, 0.370, 0.350, 0.360, 0.370, 0.370),
    "bn": (0.310, 0.340, 0.310, 0.320, 0.330, 0.300),
    "dmnc": (0.510, 0.410, 0.400, 0.410, 0.400, 0.410),
    "lac": (0.550, 0.560, 0.540, 0.510, 0.470, 0.460),
    "nc": (0.550, 0.580, 0.550, 0.520, 0.500, 0.460),
}
# What the text states. Its other figures are only plotted.
STATEMENTS = {
    "Proteins": "5093",
    "Interactions": "24743",
    "Essential proteins": "1167",
    "Share of essential proteins with an essential neighbour": "about 0.98",
    "AUC of CPPK, seeds included": "0.710",
    "AUC of CPPK, seeds excluded": "0.682",
    "Lowest precision of CEPPK up to 300, 50 seeds included": "above 0.75",
    "Lowest precision of CEPPK up to 600, 50 seeds included": "above 0.5",
    "Mean precision of EPC from 100 to 600": "about 0.4",
    "Highest precision of ORFL from 100 to 600": "below 0.4",
}
