"""The regressors, their tuning, and their fast predictors."""
