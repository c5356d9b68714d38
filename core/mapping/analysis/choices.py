"""What users choose between, with labels. Light, for dialogs. Scripts choose by position: only ever append."""

from ...translation import tr

STEPS = {
    "correlation": tr("Correlation filter"),
    "vif": tr("Variance inflation (VIF)"),
    "stepwise": tr("Stepwise linear regression"),
    "forward": tr("Forward selection from the best pair"),
    "importance": tr("Permutation importance"),
}
CRITERIA = {"aic": tr("AIC"), "bic": tr("BIC")}
