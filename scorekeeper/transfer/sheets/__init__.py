"""Score sheets in (CSV, TSV and xlsx), and spreadsheets out (CSV)."""
