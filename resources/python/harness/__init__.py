"""Runs a user's calls for core/run, which decides what to run and what the results mean."""
