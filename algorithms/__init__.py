"""The Processing provider. Importing it loads nothing heavy: algorithms import the core when they run."""
