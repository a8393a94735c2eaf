"""The numerical work behind the estimators, as functions from arrays to arrays."""
