"""How training went, and how each model does on proteins that it has not seen."""

from PySide6.QtWidgets import QWidget

from essgui.evaluation.training import Training
from essgui.evaluation.training_tables import fold_table, summary_table
from essgui.figures.classifier import feature_use_plot, fitness_plot, fold_roc_plot
from essgui.gui.widgets.controls import check_box, column, panel, row, small_button, splitter
from essgui.gui.widgets.plot_view import PlotView
from essgui.gui.widgets.table import Table
from essgui.gui.widgets.text import label
from essgui.methods.learners import GEP, LEARNERS
from essgui.workspace.classifier import ClassifierSection

_CUT = "when the top share that is essential in training is called essential."
_COLUMNS = {
    "model": ("Model", "Click a row to see that model's ROC curves."),
    "fold": ("Fold", ""),
    "folds": ("Folds", "How many folds are finished."),
    "auc": ("AUC", "Area under the ROC curve: 0.5 is chance and 1 is perfect."),
    "auc_lowest": ("Lowest", "The AUC of the worst fold."),
    "auc_highest": ("Highest", "The AUC of the best fold."),
    "aupr": ("AUPR", "Area under the precision-recall curve."),
    "sn": ("SN", f"Sensitivity: the share of essential proteins found, {_CUT}"),
    "sp": ("SP", f"Specificity: the share of other proteins passed over, {_CUT}"),
    "fpr": ("FPR", f"False positive rate, {_CUT}"),
    "ppv": ("PPV", f"Positive predictive value, or precision, {_CUT}"),
    "npv": ("NPV", f"Negative predictive value, {_CUT}"),
    "f": ("F", f"F-measure: the harmonic mean of SN and PPV, {_CUT}"),
    "acc": ("ACC", f"Accuracy, {_CUT}"),
    "mcc": ("MCC", f"Matthews correlation coefficient, {_CUT}"),
    "size": ("Size", "Features, numbers and functions in the formula."),
    "formula": ("Formula", "The formula that evolved without this fold."),
}


class AccuracyPage(QWidget):
    def __init__(self, section: ClassifierSection) -> None:
        super().__init__()
        self.section, workspace = section, section.workspace
        self.fitness = PlotView(workspace, "Fitness during evolution", captioned=False)
        self.roc = PlotView(workspace, "ROC of each fold", captioned=False)
        self.use = PlotView(workspace, "Features in the folds' formulas", captioned=False)
        self.table = Table(
            workspace,
            "Cross-validation",
            "Each model's accuracy on held-out proteins appears here.",
        )
        self.table.chosen.connect(self._choose)
        self.heading = label(bold=True)
        self.each_fold = check_box("Each fold", lambda _: self._show_results())
        self.export = small_button("Export…", self.table.export, "Save this table.")
        plots = splitter("classifier-plots", (self.fitness, 1), (self.roc, 1), (self.use, 1))
        results = panel(column(row((self.heading, 1), self.each_fold, self.export), self.table))
        parts = splitter("classifier-accuracy", (plots, 7), (results, 3), vertical=True)
        self.setLayout(column(parts, margin=4))
        self._learner = GEP.key
        self._row_learners: list[str] = []
        self._shown: Training | None = None
        self._show_results()
        self.fitness.set_plot(fitness_plot(None))

    def refresh(self) -> None:
        training, before = self.section.training, self._shown
        self._shown = training
        if training is not before:
            self.fitness.set_plot(fitness_plot(training))
            if not (training and before and training.scores is before.scores):
                self._show_results()
        unfinished = training and not training.finished
        state = (" (so far)" if self.section.is_training else " (stopped early)") * bool(unfinished)
        self.heading.setText(f"Accuracy on held-out proteins{state}")

    def _show_results(self) -> None:
        training = self._shown
        self.use.set_plot(feature_use_plot(training))
        self.export.setEnabled(bool(training and training.scores))
        if training and training.scores:
            table = fold_table(training)
            table = table if self.each_fold.isChecked() else summary_table(table)
            self._row_learners = list(table["model"])
            table["model"] = [LEARNERS[key].name for key in self._row_learners]
            titles = {name: title for name, (title, _) in _COLUMNS.items()}
            hints = dict(_COLUMNS.values())
            self.table.set_frame(table.rename(columns=titles), {"Size": ".0f"}, hints)
            self.table.fit_columns()
            if self._learner not in training.scores:
                self._learner = self._row_learners[0]
        else:
            self.table.set_columns([])
        self.roc.set_plot(fold_roc_plot(training, self._learner))

    def _choose(self) -> None:
        for chosen in self.table.selected_rows()[:1]:
            self._learner = self._row_learners[chosen]
            self.roc.set_plot(fold_roc_plot(self._shown, self._learner))
