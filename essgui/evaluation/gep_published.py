"""The figures that Zhong et al. 2013 (BMC Genomics 14(Suppl 4):S7) print for yeast DIP."""

FIGURE_1 = "The paper: mean 0.773, from 0.698 to 0.821."

# With the top 1,167 called essential. The text gives the AUC of two methods only.
MEASURES = ("sn", "sp", "fpr", "ppv", "npv", "f", "acc", "mcc", "auc")
TABLE_1 = {
    "gep": (0.5467, 0.8653, 0.1347, 0.5467, 0.8653, 0.5467, 0.7927, 0.4120, 0.7761),
    "dc": (0.4002, 0.8217, 0.1783, 0.4002, 0.8217, 0.4002, 0.7251, 0.2219),
    "bc": (0.3505, 0.8069, 0.1931, 0.3505, 0.8069, 0.3505, 0.7023, 0.1574),
    "cc": (0.3548, 0.8082, 0.1918, 0.3548, 0.8082, 0.3548, 0.7043, 0.1630),
    "sc": (0.3676, 0.8120, 0.1880, 0.3676, 0.8120, 0.3676, 0.7102, 0.1796),
    "ec": (0.3676, 0.8120, 0.1880, 0.3676, 0.8120, 0.3676, 0.7102, 0.1796),
    "ic": (0.4010, 0.8220, 0.1780, 0.4010, 0.8220, 0.4010, 0.7255, 0.2230),
    "nc": (0.4353, 0.8321, 0.1679, 0.4353, 0.8321, 0.4353, 0.7412, 0.2674),
    "pec": (0.4036, 0.8227, 0.1773, 0.4036, 0.8227, 0.4036, 0.7267, 0.2263),
    "ion": (0.5124, 0.8551, 0.1449, 0.5124, 0.8551, 0.5124, 0.7766, 0.3675, 0.7524),
    "wdc": (0.4576, 0.8390, 0.1610, 0.4580, 0.8388, 0.4578, 0.7516, 0.2967),
}
# Our counterpart, the paper's learner, and its mean AUC.
TABLE_2 = (
    ("gep", "GEP", 0.773),
    ("svm", "SVM", 0.577),
    ("linear-svm", "SMO", 0.608),
    ("naive-bayes", "NaiveBayes", 0.744),
    ("", "Bayes Network", 0.731),
    ("rbf-network", "RBF Network", 0.669),
    ("decision-tree", "J48", 0.687),
    ("random-tree", "Random Tree", 0.612),
    ("random-forest", "Random Forest", 0.721),
    ("", "NaiveBayes Tree", 0.746),
    ("tree-vote", "Acencio", 0.778),
)
# Those that it names in its best formula.
FEATURES = ("ion", "wdc", "sc", "nucleus", "endoplasmic_reticulum", "er", "cytoplasm", "vacuole")
