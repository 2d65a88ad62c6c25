"""Spreadsheets as rows of a ruleset's tables."""
