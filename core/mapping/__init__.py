"""The first job: from stations to validated maps."""
